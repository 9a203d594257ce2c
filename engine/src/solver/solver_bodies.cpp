#include "solver/solver_bodies.hpp"

#include <bit>

#include "tuning.hpp"
#include "wide/prefetch.hpp"

namespace sinew {
namespace {

/// m/s, rad/s or m. Absurd forces could otherwise overflow single precision.
constexpr float kMaxMagnitude = 1e7F;

/// False for NaN too.
bool isInRange(const SpatialVector& vector) {
    const glm::vec3 sizes = magnitudes(vector.linear) + magnitudes(vector.angular);
    return sizes.x + sizes.y + sizes.z < kMaxMagnitude;
}

/// Motion that dies away would end in denormal numbers, which some processors are very slow with.
Vec3 flushDenormals(const glm::vec3& vector) {
    const bool kept = glm::dot(vector, vector) > 1e-24F;
    return {kept ? vector.x : 0, kept ? vector.y : 0, kept ? vector.z : 0};
}

/// `rotation` is in the body's frame.
inline Quat turnedBy(const Quat& orientation, const glm::quat& rotation) {
    const Quat turned = orientation * Quat(rotation);
    return turned * (1 / glm::length(turned));
}

/// See `BodyBatch::frame`.
glm::vec3 frameMaskOf(const Collider& collider) {
    return collider.isSlender() ? glm::vec3(glm::equal(collider.unitInertia, Vec3(smallest(collider.unitInertia))))
                                : glm::vec3{1};
}

/// Calls `visit(lane)` for each bit that is set in `lanes`.
void forEachLaneIn(unsigned lanes, const auto& visit) {
    for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<std::size_t>(std::countr_zero(lanes)));
}

/// ω of a body with locked rotation that has turned since it had `gyration` and the scaled spin y. A lock's torque is
/// along its own axis and does no work, so the angular momentum about the free axes is kept, and so is |y|.
Vec3 lockedSpinAfterTurn(const Body& body, const Mat3& gyration, const Vec3& scaledSpin) {
    const Mat3 inverse = body.lockedInverseGyration();
    return inverse * unitOr(inverse * (gyration * scaledSpin), Vec3{0}) * glm::length(body.freeAngular(scaledSpin));
}

}  // namespace

void SolverBodies::begin(const StepContext& context, const IslandBuilder& islands, const IslandGroup& group,
                         ParallelFor loops) {
    context_ = &context;
    islands_ = &islands;
    loops_ = loops;
    finest_ = group.finestLevel;
    growTo(levels_, finest_ + 1);
    for (LevelBodies& level : levels_) {
        level.batchCount = 0;
        level.nextSlot = 1;
        level.time = context.startTime;
    }
    batchIndices_.clear();
    bodies_.assign(1, kNoIndex);
    renewed_.assign(1, 0);
    growTo(slots_, context.bodies.size());
    for (const std::uint32_t body : islands.bodiesIn(group.bodies)) slots_[body] = addSlot(body, islands.levelOf(body));
}

std::uint32_t SolverBodies::addSlot(std::uint32_t body, Level level) {
    LevelBodies& own = levels_[level];
    if (own.nextSlot % kLanes == 1) {
        own.nextSlot = static_cast<std::uint32_t>(bodies_.size());
        batchIndices_.push_back({level, static_cast<std::uint32_t>(own.batchCount)});
        growTo(own.batches, ++own.batchCount);
        own.batches[own.batchCount - 1].firstSlot = own.nextSlot;
        bodies_.resize(bodies_.size() + kLanes, kNoIndex);
        renewed_.resize(bodies_.size(), 0);
    }
    bodies_[own.nextSlot] = body;
    return own.nextSlot++;
}

SlotPair SolverBodies::slotsFor(std::uint32_t a, std::uint32_t b, Level level, bool renewsJacobians) {
    const auto slotFor = [&](std::uint32_t body) {
        const Level own = islands_->levelOf(body);
        if (own == IslandBuilder::kFixed) return kStaticSlot;
        return own == IslandBuilder::kKinematic ? addSlot(body, level) : slots_[body];
    };
    const SlotPair slots{slotFor(a), slotFor(b)};
    if (renewsJacobians) renewed_[slots.a] = renewed_[slots.b] = 1;
    return slots;
}

template <class Kernel>
void SolverBodies::forEachBatch(Level level, const Kernel& kernel) {
    loops_.blocks(levels_[level].batchCount, 4 * ParallelFor::kGrain, [&](std::size_t first, std::size_t last) {
        kernel(std::span(levels_[level].batches).subspan(first, last - first));
    });
}

void SolverBodies::load(bool keepOrientations) {
    keepOrientations_ = keepOrientations;
    growTo(velocities_, slotCount());
    growTo(displacements_, slotCount());
    growTo(inverseMasses_, slotCount());
    if (keepOrientations) {
        growTo(currentInverseMasses_, slotCount());
        growTo(orientations_, slotCount());
        orientations_[kStaticSlot] = {.w = 1};
    }
    for (Level level = 0; level <= finest_; ++level) {
        const auto time = static_cast<float>(std::ldexp(context_->stepTime / islands_->baseSubsteps(), -level));
        levels_[level].substep = {.velocities = velocities_.data(),
                                  .displacements = displacements_.data(),
                                  .inverseMasses = inverseMasses_.data(),
                                  .currentInverseMasses = currentInverseMasses_.data(),
                                  .orientations = orientations_.data(),
                                  .time = time,
                                  .rate = 1 / time,
                                  .contactSoftness = makeSoftness(kContactFrequency, kContactDampingRatio, time),
                                  .jointSoftness = makeSoftness(kJointFrequency, kJointDampingRatio, time)};
        forEachBatch(level, [&](std::span<BodyBatch> batches) {
            for (BodyBatch& batch : batches) {
                if (&batch != &batches.back()) prefetchBodies((&batch)[1]);
                loadBatch(batch, time);
            }
            prepareBodies(substep(level), batches);
            if (keepOrientations) updateOrientations(substep(level), batches, true);
            for (BodyBatch& batch : batches)
                forEachLaneIn(batch.lockedLanes, [&](std::size_t lane) { prepareLockedRotation(batch, lane); });
        });
    }
}

void SolverBodies::prefetchBodies(const BodyBatch& batch) const {
    for (const std::uint32_t index : std::span(bodies_).subspan(batch.firstSlot, kLanes)) {
        if (index != kNoIndex) prefetch(context_->bodies[index]);
    }
}

void SolverBodies::loadBatch(BodyBatch& batch, float time) const {
    static constexpr Body kSpare;
    const auto gravity = glm::vec3(context_->gravity);
    batch.isotropic = true;
    batch.lockedLanes = batch.tracedLanes = 0;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
        const std::uint32_t index = bodies_[batch.firstSlot + lane];
        const Body& body = index != kNoIndex ? context_->bodies[index] : kSpare;
        const bool dynamic = body.isDynamic();
        batch.initialOrientation.set(lane, glm::quat(body.orientation));
        batch.velocity.set(lane, body.velocity);
        batch.angularVelocity.set(lane, body.angularVelocity);
        const glm::vec3 acceleration = gravity * body.gravityScale + body.force * body.inverseMass;
        batch.acceleration.set(
            lane, dynamic && !body.isAnchor() ? withoutAxes(acceleration, body.locks.translation) : glm::vec3{0});
        batch.angularAcceleration.set(lane, body.torque);
        const auto factorFor = [&](float damping) { return dynamic && damping > 0 ? 1 / (1 + damping * time) : 1; };
        batch.dampingFactor.lane[lane] = factorFor(body.damping);
        batch.angularDampingFactor.lane[lane] = factorFor(body.damping + body.angularDamping);
        batch.inverseMass.lane[lane] = body.inverseMass;
        batch.lockedAxes.lane[lane] = body.locks.translation;
        const bool turnsFreely = dynamic && body.locks.rotation == 0;
        const glm::vec3 inverse = turnsFreely ? body.inverseGyration : glm::vec3{1};
        batch.inverseGyration.set(lane, inverse);
        batch.frameMask.set(
            lane, turnsFreely && renewed_[batch.firstSlot + lane] == 0 ? frameMaskOf(*body.collider) : glm::vec3{1});
        batch.isotropic = batch.isotropic && inverse.x == inverse.y && inverse.x == inverse.z;
        if (body.locks.rotation != 0) batch.lockedLanes |= 1U << lane;
        if (dynamic && !context_->paths.empty() && context_->paths[index].traced) batch.tracedLanes |= 1U << lane;
    }
}

/// Its G is held for the step. That is exact if it turns about one axis only.
void SolverBodies::prepareLockedRotation(BodyBatch& batch, std::size_t lane) {
    const std::uint32_t slot = batch.firstSlot + lane;
    const Body& body = context_->bodies[bodies_[slot]];
    const Mat3 inverse = body.lockedInverseGyration();
    InverseMass& inverseMass = inverseMasses_[slot];
    inverseMass.diagonal = Vec3{inverse[0][0], inverse[1][1], inverse[2][2]};
    inverseMass.offDiagonal = Vec3{inverse[0][1], inverse[1][2], inverse[2][0]};
    batch.angularVelocity.set(lane, body.lockedGyration() * body.angularVelocity);
    batch.angularAcceleration.set(lane, inverseMass.angularResponse(body.torque));
    if (keepOrientations_) currentInverseMasses_[slot] = inverseMass;
}

void SolverBodies::updateLockedOrientation(const BodyBatch& batch, std::size_t lane) {
    const std::uint32_t slot = batch.firstSlot + lane;
    const glm::quat orientation(poseOf(batch, lane).orientation);
    orientations_[slot] = {{orientation.x, orientation.y, orientation.z}, orientation.w};
    currentInverseMasses_[slot] = inverseMasses_[slot];
}

/// Of a dynamic body that has not yet been stored.
Pose SolverBodies::poseOf(const BodyBatch& batch, std::size_t lane) const {
    const std::uint32_t slot = batch.firstSlot + lane;
    const Body& body = context_->bodies[bodies_[slot]];
    const SpatialVector& displacement = displacements_[slot];
    const Vec3 position = body.position + body.freeLinear(displacement.linear);
    if (body.locks.rotation == 0) return {position, turnedBy(body.orientation, batch.rotation.get(lane))};
    const Vec3 turn = inverseMasses_[slot].overGyration(displacement.angular);
    return {position, turn == Vec3{0} ? body.orientation : glm::normalize(rotationBy(turn) * body.orientation)};
}

void SolverBodies::adoptWarmStart(Level level) {
    for (Level own = level; own <= finest_; ++own) {
        forEachBatch(
            own, [&](std::span<BodyBatch> batches) { sinew::adoptWarmStart(substep(level), batches, own == level); });
    }
}

void SolverBodies::updateFinerWarmStarts(Level level) {
    for (Level own = finest_; own > level; --own)
        forEachBatch(own, [&](std::span<BodyBatch> batches) { updateWarmStart(substep(level), batches, nullptr); });
}

void SolverBodies::beginFinerSubsteps(Level level) {
    growTo(levels_[level].held, slotCount());
    SpatialVector* held = levels_[level].held.data();
    for (Level own = finest_; own > level; --own)
        forEachBatch(own, [&](std::span<BodyBatch> batches) { holdBackImpulses(substep(level), batches, held); });
}

void SolverBodies::endFinerSubsteps(Level level, Level finer) {
    const SpatialVector* held = levels_[level].held.data();
    for (Level own = finest_; own > level; --own)
        forEachBatch(own, [&](std::span<BodyBatch> batches) { updateWarmStart(substep(finer), batches, held); });
}

void SolverBodies::integrateVelocities(Level level) {
    forEachBatch(level, [&](std::span<BodyBatch> batches) { sinew::integrateVelocities(substep(level), batches); });
}

void SolverBodies::integratePositions(Level level) {
    const double time = levels_[level].time += substep(level).time;
    forEachBatch(level, [&](std::span<BodyBatch> batches) {
        sinew::integratePositions(substep(level), batches);
        if (keepOrientations_) updateOrientations(substep(level), batches, false);
        if (!keepOrientations_ && context_->paths.empty()) return;
        for (const BodyBatch& batch : batches) {
            forEachLaneIn(keepOrientations_ ? batch.lockedLanes : 0,
                          [&](std::size_t lane) { updateLockedOrientation(batch, lane); });
            forEachLaneIn(batch.tracedLanes, [&](std::size_t lane) {
                context_->paths[bodies_[batch.firstSlot + lane]].add({time, poseOf(batch, lane)});
            });
        }
    });
}

void SolverBodies::store() {
    for (Level level = 0; level <= finest_; ++level) {
        forEachBatch(level, [&](std::span<BodyBatch> batches) {
            finishBodies(substep(level), batches);
            for (const BodyBatch& batch : batches) {
                if (&batch != &batches.back()) prefetchBodies((&batch)[1]);
                for (std::size_t lane = 0; lane < kLanes; ++lane) storeBody(batch, lane);
            }
        });
    }
}

void SolverBodies::storeBody(const BodyBatch& batch, std::size_t lane) const {
    if (batch.inverseMass.lane[lane] == 0) return;
    const std::uint32_t index = bodies_[batch.firstSlot + lane];
    Body& body = context_->bodies[index];
    const SpatialVector velocity{batch.velocity.get(lane), batch.angularVelocity.get(lane)};
    const SpatialVector& displacement = displacements_[batch.firstSlot + lane];
    context_->previousPoses[index].position = body.position;
    context_->previousPoses[index].orientation = body.orientation;
    if (!isInRange(velocity) || !isInRange(displacement)) {
        body.velocity = body.angularVelocity = Vec3{0};
        return;
    }
    body.wasPushedOut = false;
    body.velocity = body.freeLinear(flushDenormals(velocity.linear));
    if (body.locks.rotation == 0) {
        body.position += body.freeLinear(displacement.linear);
        body.orientation = turnedBy(body.orientation, batch.rotation.get(lane));
        body.angularVelocity = flushDenormals(velocity.angular);
    } else {
        const Mat3 gyration = body.lockedGyration();
        const Pose pose = poseOf(batch, lane);
        body.position = pose.position;
        body.orientation = pose.orientation;
        body.angularVelocity =
            lockedSpinAfterTurn(body, gyration, flushDenormals(velocities_[batch.firstSlot + lane].angular));
    }
    // A body that was stopped short may yet have been passed by a moving wall.
    const glm::vec3 deviation = displacement.linear - body.linearMotion;
    const float moved =
        std::sqrt(std::max(glm::dot(displacement.linear, displacement.linear), glm::dot(deviation, deviation)));
    const float turned = body.collider->hasOffsetParts ? body.angularMotionBound : 0;
    body.needsSweep = moved + turned > body.sweepDistance();
}

glm::vec3 SolverBodies::freeFallAcceleration(std::uint32_t slot) const {
    if (slot == kStaticSlot) return glm::vec3{0};
    const auto [level, index] = batchIndices_[(slot - 1) / kLanes];
    const BodyBatch& batch = levels_[level].batches[index];
    const std::size_t lane = (slot - 1) % kLanes;
    const glm::vec3 held =
        batch.warmStart.get(lane) + (velocities_[slot].linear - batch.velocity.get(lane)) * substep(level).rate;
    const glm::vec3 acceleration = batch.acceleration.get(lane);
    // A warm start that has been taken back leaves only rounding.
    return glm::dot(held, held) <= 1e-4F * glm::dot(acceleration, acceleration) ? acceleration : glm::vec3{0};
}

void SolverBodies::setVelocityAfterImpact(std::uint32_t slot, const SpatialVector& velocity, float delay) {
    if (slot == kStaticSlot) return;
    const auto [level, index] = batchIndices_[(slot - 1) / kLanes];
    BodyBatch& batch = levels_[level].batches[index];
    const std::size_t lane = (slot - 1) % kLanes;
    if ((batch.tracedLanes >> lane & 1U) != 0) {
        Pose pose = poseOf(batch, lane);
        pose.position += Vec3(velocities_[slot].linear * delay);
        pose.orientation =
            rotationBy(inverseMasses_[slot].overGyration(velocities_[slot].angular) * delay) * pose.orientation;
        context_->paths[bodies_[slot]].add({levels_[level].time + delay, pose});
    }
    const SpatialVector change = velocity - velocities_[slot];
    batch.velocity.set(lane, batch.velocity.get(lane) + change.linear);
    batch.angularVelocity.set(lane, batch.angularVelocity.get(lane) + change.angular);
    // The whole substep will be integrated at the new velocity, so the part before the impact is taken back.
    displacements_[slot].linear -= change.linear * delay;
    velocities_[slot] = velocity;
}

}  // namespace sinew
