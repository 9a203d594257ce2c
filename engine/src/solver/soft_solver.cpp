#include "solver/soft_solver.hpp"

#include "tuning.hpp"
#include "wide/prefetch.hpp"

namespace sinew {
namespace {

/// Soft bodies that a thread takes at a time.
constexpr std::size_t kSoftGrain = 4;

}  // namespace

void SoftSolver::begin(Level level) {
    level_ = level;
    colouring_.clear();
    pairs_.clear();
    added_.clear();
}

void SoftSolver::add(const ContactConstraint& contact, SlotPair slots) {
    if (added_.empty() || added_.back().contact->a != contact.a || added_.back().contact->b != contact.b) {
        colouring_.add({slots.a, slots.b, static_cast<std::uint32_t>(pairs_.size())});
        pairs_.push_back({.first = static_cast<std::uint32_t>(added_.size())});
    }
    ++pairs_.back().count;
    added_.push_back({&contact, slots});
}

template <class Work>
void SoftSolver::forEachContact(const SolverBodies& bodies, const Work& work) {
    for (const IndexRange& colour : colouring_.colours()) {
        bodies.loops().each(colour.count, 1, [&](std::size_t index) {
            const IndexRange& batch = batches_[colour.first + index];
            for (SoftContact& contact : std::span(contacts_).subspan(batch.first, batch.count)) work(contact);
        });
    }
}

void SoftSolver::prepare(const SolverBodies& bodies, JointSolver& joints) {
    orderContacts(bodies.slotCount());
    loadBodies(bodies);
    joints_.clear();
    if (!softBodies_.empty()) {
        joints.forEachLane([&](JointBatch& batch, std::size_t lane) {
            const SoftSlot* a = softIn(batch.a[lane]);
            const SoftSlot* b = softIn(batch.b[lane]);
            if (a != nullptr || b != nullptr) joints_.emplace_back(a, b, batch, lane);
        });
    }
    for (SoftJoint& joint : joints_) joint.splitMass(joints_);

    forEachContact(bodies, [&](SoftContact& contact) {
        const std::size_t index = &contact - contacts_.data();
        const ContactConstraint& ahead = *order_[std::min(index + 2, order_.size() - 1)]->contact;
        prefetch(*ahead.manifold, offsetof(Manifold, localAnchorsB));
        prefetch(*ahead.soft);
        const auto& [constraint, slots] = *order_[index];
        contact.prepare(bodies.substep(level_), bodies.context(), *constraint, slots, softIn(slots.a), softIn(slots.b));
        contact.warmStartParticles();
    });
    anyFast_ = std::ranges::any_of(std::span(contacts_).first(order_.size()), &SoftContact::isFast);
}

void SoftSolver::orderContacts(std::size_t slotCount) {
    colouring_.colour(slotCount, false);
    order_.clear();
    batches_.clear();
    for (std::size_t index = 0; index < colouring_.batchCount(); ++index) {
        const auto first = static_cast<std::uint32_t>(order_.size());
        for (const Colouring::Edge& pair : colouring_.batch(index)) {
            for (const Added& added : pairs_[pair.constraint].of(added_)) order_.push_back(&added);
        }
        batches_.push_back({first, static_cast<std::uint32_t>(order_.size()) - first});
    }
    growTo(contacts_, order_.size());
}

void SoftSolver::loadBodies(const SolverBodies& bodies) {
    const StepContext& context = bodies.context();
    softBodies_.clear();
    if (context.softBodies.empty()) return;
    for (std::uint32_t slot = 0; slot < bodies.slotCount(); ++slot) {
        if (bodies.bodyIn(slot) == kNoIndex) continue;
        const Body& body = context.bodies[bodies.bodyIn(slot)];
        if (!body.isSoft()) continue;
        softBodies_.push_back({&context.softBodies[body.soft], slot, glm::mat3_cast(glm::quat(body.orientation))});
        softBodies_.back().body->begin(bodies.substep(level_).time);
    }
}

const SoftSlot* SoftSolver::softIn(std::uint32_t slot) const {
    const auto found = std::ranges::lower_bound(softBodies_, slot, {}, &SoftSlot::slot);
    return found != softBodies_.end() && found->slot == slot ? &*found : nullptr;
}

void SoftSolver::integrateVelocities(const SolverBodies& bodies) {
    for (SoftJoint& joint : joints_) joint.warmStartParticles();
    bodies.loops().each(softBodies_.size(), kSoftGrain, [&](std::size_t i) { softBodies_[i].body->accelerate(); });
}

void SoftSolver::beforeJoints() {
    for (SoftJoint& joint : joints_) joint.readParticles();
}

void SoftSolver::afterJoints() {
    for (SoftJoint& joint : joints_) joint.pushParticles();
}

void SoftSolver::solveContacts(const SolverBodies& bodies) {
    forEachContact(bodies, [&](SoftContact& contact) { contact.solve(bodies.substep(level_)); });
    for (int pass = 0; anyFast_ && pass < kFastSoftContactPasses; ++pass) {
        forEachContact(bodies, [&](SoftContact& contact) {
            if (contact.isFast()) contact.solve(bodies.substep(level_));
        });
    }
}

void SoftSolver::integratePositions(const SolverBodies& bodies) {
    bodies.loops().each(softBodies_.size(), kSoftGrain, [&](std::size_t i) {
        SoftSlot& soft = softBodies_[i];
        const Float4& orientation = bodies.substep(level_).orientations[soft.slot];
        soft.rotation = glm::mat3_cast(glm::quat(orientation.w, orientation.xyz));
        soft.body->advance();
    });
}

void SoftSolver::relaxContacts(const SolverBodies& bodies, bool lastSubstep) {
    forEachContact(bodies, [&](SoftContact& contact) {
        contact.relax(bodies.substep(level_));
        if (!lastSubstep) contact.warmStartParticles();
    });
}

void SoftSolver::store(const SolverBodies& bodies, float stepRate) {
    bodies.loops().each(order_.size(), ParallelFor::kGrain * kLanes,
                        [&](std::size_t i) { contacts_[i].store(bodies.substep(level_), stepRate); });
    bodies.loops().each(softBodies_.size(), kSoftGrain, [&](std::size_t i) { softBodies_[i].body->end(); });
}

}  // namespace sinew
