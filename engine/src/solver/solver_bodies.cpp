#include "solver/solver_bodies.hpp"

#include "tuning.hpp"

namespace sinew {
namespace {

/// m/s and rad/s, or m and rad. Absurd forces could otherwise overflow single precision.
constexpr float kMaxMagnitude = 1e7F;

/// False for NaN too.
bool isInRange(const SpatialVector& vector) {
    const glm::vec3 sizes = magnitudes(vector.linear) + magnitudes(vector.angular);
    return sizes.x + sizes.y + sizes.z < kMaxMagnitude;
}

/// Motion that dies away would end in denormal numbers, which some processors are very slow with.
glm::vec3 flushDenormals(const glm::vec3& vector) { return glm::dot(vector, vector) > 1e-24F ? vector : glm::vec3{0}; }

}  // namespace

void SolverBodies::begin(const StepContext& context, const IslandBuilder& islands, const IslandGroup& group,
                         ParallelFor loops) {
    context_ = &context;
    islands_ = &islands;
    loops_ = loops;
    const std::span own = islands.bodiesIn(group.bodies);
    bodies_.assign(own.begin(), own.end());
    dynamicCount_ = own.size();
}

SlotPair SolverBodies::slotsFor(std::uint32_t a, std::uint32_t b) {
    const auto slotFor = [&](std::uint32_t body) {
        const std::uint32_t slot = islands_->slotOf(body);
        if (slot != IslandBuilder::kKinematicSlot) return slot;
        bodies_.push_back(body);
        return static_cast<std::uint32_t>(bodies_.size());
    };
    return {slotFor(a), slotFor(b)};
}

template <class Kernel>
void SolverBodies::forEachBatch(const Kernel& kernel) {
    loops_.blocks(batchesFor(bodies_.size()), 2 * ParallelFor::kGrain, [&](std::size_t first, std::size_t last) {
        kernel(substep_, std::span(batches_).subspan(first, last - first));
    });
}

void SolverBodies::load(std::uint32_t substeps, bool renewInertia) {
    renewInertia_ = renewInertia;
    growTo(batches_, batchesFor(bodies_.size()));
    growTo(velocities_, slotCount());
    growTo(displacements_, slotCount());
    growTo(inverseMasses_, slotCount());
    if (renewInertia) growTo(currentInverseMasses_, slotCount());
    growTo(orientations_, slotCount());
    orientations_[kStaticSlot] = {.w = 1};

    const auto time = static_cast<float>(context_->stepTime / substeps);
    substep_ = {.velocities = velocities_.data(),
                .displacements = displacements_.data(),
                .inverseMasses = inverseMasses_.data(),
                .currentInverseMasses = currentInverseMasses_.data(),
                .orientations = orientations_.data(),
                .time = time,
                .rate = 1 / time,
                .contactSoftness = makeSoftness(kContactFrequency, kContactDampingRatio, time),
                .jointSoftness = makeSoftness(kJointFrequency, kJointDampingRatio, time)};
    forEachBatch([&](const Substep& substep, std::span<BodyBatch> batches) {
        for (const BodyBatch& batch : batches) loadBatch(&batch - batches_.data());
        prepareBodies(substep, batches);
        if (renewInertia)
            std::copy_n(&inverseMasses_[batches[0].firstSlot], batches.size() * kLanes,
                        &currentInverseMasses_[batches[0].firstSlot]);
    });
}

void SolverBodies::loadBatch(std::size_t index) {
    static constexpr Body kSpare;
    BodyBatch& batch = batches_[index];
    batch.firstSlot = static_cast<std::uint32_t>(1 + index * kLanes);
    const float time = substep_.time;
    const auto gravity = glm::vec3(context_->gravity);
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
        const std::size_t i = index * kLanes + lane;
        const Body& body = i < bodies_.size() ? context_->bodies[bodies_[i]] : kSpare;
        const bool dynamic = body.isDynamic();
        const glm::quat orientation(body.orientation);
        orientations_[i + 1] = {{orientation.x, orientation.y, orientation.z}, orientation.w};
        batch.unconstrainedVelocity.set(lane, body.velocity);
        batch.unconstrainedAngularVelocity.set(lane, body.angularVelocity);
        batch.externalVelocity.set(lane, dynamic ? (gravity + body.force * body.inverseMass) * time : glm::vec3{0});
        batch.externalAngularVelocity.set(lane, body.torque * time);
        batch.dampingFactor.lane[lane] = dynamic && body.damping > 0 ? 1 / (1 + body.damping * time) : 1;
        batch.inverseMass.lane[lane] = body.inverseMass;
        batch.inverseInertia.set(lane, body.inverseInertia);
        batch.unitInertia.set(lane, body.inverseInertia.x > 0 ? glm::vec3(body.collider->unitInertia) : glm::vec3{1});
    }
}

void SolverBodies::adoptWarmStart() { forEachBatch(sinew::adoptWarmStart); }

void SolverBodies::integrateVelocities() { forEachBatch(sinew::integrateVelocities); }

void SolverBodies::integratePositions() {
    forEachBatch([&](const Substep& substep, std::span<BodyBatch> batches) {
        sinew::integratePositions(substep, batches);
        if (renewInertia_) updateInverseMasses(substep, batches);
    });
}

void SolverBodies::store() {
    loops_.each(dynamicCount_, ParallelFor::kGrain * kLanes, [&](std::size_t index) { storeBody(index); });
}

void SolverBodies::storeBody(std::size_t index) {
    Body& body = context_->bodies[bodies_[index]];
    const SpatialVector& velocity = velocities_[index + 1];
    const Float4& orientation = orientations_[index + 1];
    context_->previousPoses[bodies_[index]] = body.pose();
    if (!isInRange(velocity) || !isInRange(displacements_[index + 1])) {
        body.velocity = body.angularVelocity = Vec3{0};
        return;
    }
    const glm::vec3 moved = displacements_[index + 1].linear;
    body.position += Vec3(moved);
    body.orientation = glm::normalize(Quat(orientation.w, Vec3(orientation.xyz)));
    body.velocity = flushDenormals(velocity.linear);
    body.angularVelocity = flushDenormals(velocity.angular);
    // The narrow phase looked ahead along `linearMotion`, and not where the body went instead.
    const glm::vec3 deviation = moved - body.linearMotion;
    const float deviationSquared = glm::dot(deviation, deviation);
    const float radiusSquared = body.innerRadius * body.innerRadius;
    body.needsSweep = deviationSquared > kSweepDeviationSquared * radiusSquared &&
                      std::max(glm::dot(moved, moved), deviationSquared) > kSweepDistanceSquared * radiusSquared;
}

glm::vec3 SolverBodies::freeFallVelocity(std::uint32_t slot) const {
    if (slot == kStaticSlot) return glm::vec3{0};
    const BodyBatch& batch = batches_[(slot - 1) / kLanes];
    const std::size_t lane = (slot - 1) % kLanes;
    const bool free = velocities_[slot].linear == batch.unconstrainedVelocity.get(lane);
    return free ? batch.externalVelocity.get(lane) : glm::vec3{0};
}

void SolverBodies::setVelocityAfterImpact(std::uint32_t slot, const SpatialVector& velocity, float delay) {
    if (slot == kStaticSlot) return;
    BodyBatch& batch = batches_[(slot - 1) / kLanes];
    const std::size_t lane = (slot - 1) % kLanes;
    const SpatialVector before = velocities_[slot];
    const SpatialVector warmStart{before.linear - batch.unconstrainedVelocity.get(lane),
                                  before.angular - batch.unconstrainedAngularVelocity.get(lane)};
    batch.unconstrainedVelocity.set(lane, velocity.linear - warmStart.linear);
    batch.unconstrainedAngularVelocity.set(lane, velocity.angular - warmStart.angular);
    // The whole substep will be integrated at the new velocity, so the part before the impact is taken back.
    displacements_[slot].linear -= (velocity.linear - before.linear) * delay;
    velocities_[slot] = velocity;
}

}  // namespace sinew
