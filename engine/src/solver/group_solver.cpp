#include "solver/group_solver.hpp"

#include "wide/prefetch.hpp"

namespace sinew {
namespace {

/// Batches that a thread takes at a time: a few microseconds of work.
constexpr std::size_t kGrain = 16;
constexpr std::size_t kSoftGrain = 4;
/// Further passes in each substep for soft contacts that close violently.
constexpr int kViolentPasses = 3;

}  // namespace

void GroupSolver::solve(Dynamics& dynamics, const IslandPlan& plan, const Group& group, ThreadPool* pool) {
    dynamics_ = &dynamics;
    plan_ = &plan;
    group_ = &group;
    pool_ = pool;
    prepare();
    for (std::uint32_t substep = 0; substep < group.substeps; ++substep) {
        impacts_.rebound(substep_, bodyBatches_);
        accelerate();
        solveConstraints();
        move();
        relax(substep + 1 == group.substeps);
    }
    finish();
}

template <class Work>
void GroupSolver::forEachBlock(std::size_t count, std::size_t grain, const Work& work) {
    if (pool_ != nullptr) {
        pool_->forEachBlock(count, grain, [&](std::size_t first, std::size_t last, std::size_t) { work(first, last); });
        return;
    }
    for (std::size_t first = 0; first < count; first += grain) work(first, std::min(first + grain, count));
}

template <class Work>
void GroupSolver::forEach(std::size_t count, std::size_t grain, const Work& work) {
    forEachBlock(count, grain, [&](std::size_t first, std::size_t last) {
        for (std::size_t i = first; i < last; ++i) work(i);
    });
}

template <class Batch, class Kernel>
void GroupSolver::forEachColour(const Colouring& colouring, std::vector<Batch>& batches, const Kernel& kernel) {
    for (const Range& colour : colouring.colours()) {
        forEachBlock(colour.count, kGrain, [&](std::size_t first, std::size_t last) {
            kernel(substep_, std::span(batches).subspan(colour.first + first, last - first));
        });
    }
}

template <class Work>
void GroupSolver::forEachSoftContact(const Work& work) {
    for (const Range& colour : softPairs_.colours()) {
        forEach(colour.count, 1, [&](std::size_t index) {
            const Range& batch = softBatches_[colour.first + index];
            for (SoftContact& contact : std::span(softContacts_).subspan(batch.first, batch.count)) work(contact);
        });
    }
}

template <class Kernel>
void GroupSolver::forAllBodies(const Kernel& kernel) {
    forEachBlock(bodyBatchCount_, 2 * kGrain, [&](std::size_t first, std::size_t last) {
        kernel(substep_, std::span(bodyBatches_).subspan(first, last - first));
    });
}

void GroupSolver::prepare() {
    colour();
    const auto time = static_cast<float>(dynamics_->stepTime / group_->substeps);
    substep_ = {.velocities = velocities_.data(),
                .shifts = shifts_.data(),
                .responses = responses_.data(),
                .turnedResponses = turnedResponses_.data(),
                .orientations = orientations_.data(),
                .time = time,
                .rate = 1 / time,
                .contact = springFor(kContactFrequencyShare, kContactDampingRatio, time),
                .joint = springFor(kJointFrequencyShare, kJointDampingRatio, time)};

    forAllBodies([&](const Substep& substep, std::span<BodyBatch> batches) {
        for (const BodyBatch& batch : batches) loadBodies(&batch - bodyBatches_.data());
        prepareBodies(substep, batches);
        if (hasTurningArms()) turnResponses(substep, batches);
    });
    forEachColour(contacts_, contactBatches_, [&](const Substep& substep, std::span<ContactBatch> batches) {
        for (const ContactBatch& batch : batches) loadContacts(&batch - contactBatches_.data());
        prepareContacts(substep, batches);
    });
    forEach(joints_.batchCount(), kGrain, [&](std::size_t index) { loadJoints(index); });
    loadImpacts();
    loadSoftBodies();
    forEachSoftContact([&](SoftContact& contact) {
        const std::size_t index = &contact - softContacts_.data();
        const Touch& ahead = *softOrder_[std::min(index + 2, softOrder_.size() - 1)]->touch;
        prefetch(*ahead.manifold, offsetof(Manifold, anchors));
        prefetch(*ahead.grip);
        const auto& [touch, slots] = *softOrder_[index];
        contact.prepare(substep_, *dynamics_, *touch, slots, softIn(slots.a), softIn(slots.b));
        contact.warmStartParticles();
    });
    anyViolent_ = std::ranges::any_of(std::span(softContacts_).first(softOrder_.size()), &SoftContact::isViolent);
    for (SoftJoint& joint : softJoints_) joint.readParticles();
    forEachColour(joints_, jointBatches_, warmStartJoints);
    forAllBodies(adoptWarmStart);
}

void GroupSolver::accelerate() {
    forAllBodies(accelerateBodies);
    for (SoftJoint& joint : softJoints_) joint.warmStartParticles();
    forEach(softBodies_.size(), kSoftGrain, [&](std::size_t i) { softBodies_[i].body->accelerate(); });
}

/// Contacts come last, since an overlap shows more than a joint's give.
void GroupSolver::solveConstraints() {
    for (SoftJoint& joint : softJoints_) joint.readParticles();
    forEachColour(joints_, jointBatches_, solveJoints);
    for (SoftJoint& joint : softJoints_) joint.pushParticles();
    forEachColour(contacts_, contactBatches_, solveContacts);
    forEachSoftContact([&](SoftContact& contact) { contact.solve(substep_); });
    for (int pass = 0; anyViolent_ && pass < kViolentPasses; ++pass) {
        forEachSoftContact([&](SoftContact& contact) {
            if (contact.isViolent()) contact.solve(substep_);
        });
    }
}

void GroupSolver::move() {
    forAllBodies([&](const Substep& substep, std::span<BodyBatch> batches) {
        moveBodies(substep, batches);
        if (hasTurningArms()) turnResponses(substep, batches);
    });
    forEach(softBodies_.size(), kSoftGrain, [&](std::size_t i) {
        SoftSlot& soft = softBodies_[i];
        const Packed& orientation = orientations_[soft.slot];
        soft.rotation = glm::mat3_cast(glm::quat(orientation.w, orientation.xyz));
        soft.body->advance();
    });
}

/// Joints are not relaxed: the speed that keeps one closed is real, and taking it back would damp every swing.
void GroupSolver::relax(bool last) {
    forEachColour(contacts_, contactBatches_, relaxContacts);
    forEachSoftContact([&](SoftContact& contact) {
        contact.relax(substep_);
        if (!last) contact.warmStartParticles();
    });
}

void GroupSolver::finish() {
    const auto stepRate = static_cast<float>(1 / dynamics_->stepTime);
    forEachBlock(contacts_.batchCount(), kGrain, [&](std::size_t first, std::size_t last) {
        finishContacts(substep_, std::span(contactBatches_).subspan(first, last - first), stepRate);
    });
    forEach(softOrder_.size(), kGrain * kLanes, [&](std::size_t i) { softContacts_[i].finish(substep_, stepRate); });
    impacts_.report(stepRate);
    forEach(joints_.batchCount(), kGrain, [&](std::size_t index) { storeJoints(index); });
    forEach(group_->bodies.count, kGrain * kLanes, [&](std::size_t index) { storeBodies(index); });
    forEach(softBodies_.size(), kSoftGrain, [&](std::size_t i) { softBodies_[i].body->end(); });
}

}  // namespace sinew
