#include "world/broad_phase.hpp"

#include <cassert>

namespace sinew {
namespace {

/// A fat AABB covers this many steps of motion, plus this fraction of the body's outer radius on every side. More room
/// means fewer tree queries but more pairs.
constexpr double kFatAabbSteps = 3;
constexpr double kFatAabbFraction = 0.06;

}  // namespace

AabbTree BroadPhase::* BroadPhase::treeFor(const ProxyFlags& flags) {
    if (flags.isSensor) return &BroadPhase::sensorTree_;
    return flags.isStatic ? &BroadPhase::staticTree_ : &BroadPhase::dynamicTree_;
}

void BroadPhase::insert(std::uint32_t body, BodySet& bodies, const Speculation& speculation) {
    if (body >= flags_.size()) {
        flags_.resize(body + 1);
        fatAabbs_.resize(body + 1);
        pairedAabbs_.resize(body + 1);
    }
    assert(fatAabbs_[body] == FloatAabb{});
    flags_[body].isStatic = bodies[body].isStatic();
    flags_[body].isSensor = bodies.properties(body).isSensor;
    flags_[body].isKinematic = bodies[body].motionType == MotionType::Kinematic && !flags_[body].isSensor;
    sensorCount_ += flags_[body].isSensor ? 1 : 0;
    kinematicCount_ += flags_[body].isKinematic ? 1 : 0;
    refit(body, bodies, speculation);
    treeOf(body).insert(body, fatAabbs_[body]);
    bufferMove(body);
}

void BroadPhase::remove(std::uint32_t body) {
    treeOf(body).remove(body);
    kinematicCount_ -= flags_[body].isKinematic ? 1 : 0;
    sensorCount_ -= flags_[body].isSensor ? 1 : 0;
    fatAabbs_[body] = {};
}

void BroadPhase::update(std::uint32_t body, BodySet& bodies, const Speculation& speculation) {
    if (refit(body, bodies, speculation)) moveProxy(body);
}

void BroadPhase::extend(std::uint32_t body, BodySet& bodies, const Speculation& speculation) {
    const FloatAabb old = fatAabbs_[body];
    if (!refit(body, bodies, speculation)) return;
    fatAabbs_[body] = {.low = glm::min(old.low, fatAabbs_[body].low), .high = glm::max(old.high, fatAabbs_[body].high)};
    if (fatAabbs_[body] != old) moveProxy(body);
}

void BroadPhase::extend(std::uint32_t body, const Aabb& box) {
    const Aabb old = toAabb(fatAabbs_[body]);
    if (encloses(old, box)) return;
    fatAabbs_[body] = toFloatAabb(merged(old, box));
    moveProxy(body);
}

void BroadPhase::updateAll(std::span<const std::uint32_t> moved, BodySet& bodies, const Speculation& speculation,
                           ThreadPool& pool, BlockLists<std::uint32_t>& scratch) {
    scratch.fill(pool, moved.size(), 256, [&](std::size_t i, std::vector<std::uint32_t>& refitted, std::size_t) {
        if (refit(moved[i], bodies, speculation)) refitted.push_back(moved[i]);
    });
    scratch.forEach([&](std::uint32_t body) { moveProxy(body); });
    dynamicTree_.flush();
}

/// Gives the body a new fat AABB if the coming step takes it out of its own, or if its own has become far too large.
/// Returns whether it did. The tree is left to `moveProxy`, so this can run on any thread.
bool BroadPhase::refit(std::uint32_t index, BodySet& bodies, const Speculation& speculation) {
    const PredictedMotion motion = bodies.predictMotion(index, speculation.time);
    const Body& body = bodies[index];
    const Collider& collider = *body.collider;
    if (const Deformable* deformable = bodies.deformableOf(body)) {
        const MovingBox& moving = deformable->surface().boxes.back();
        const Aabb box = grown(deformable->bounds(),
                               speculation.forGravityScales(body.gravityScale).margin(deformable->layout().spacing()));
        const auto sweptOver = [&](double time) {
            return merged(swept(box, Vec3(moving.lowVelocity.xyz) * time),
                          swept(box, Vec3(moving.highVelocity.xyz) * time));
        };
        return replaceAabb(index, sweptOver(speculation.time), sweptOver(kFatAabbSteps * speculation.time),
                           glm::length(sizeOf(box)) / 2);
    }

    // An anchor collides with nothing.
    if (body.isAnchor())
        return replaceAabb(index, {body.position, body.position}, {body.position, body.position}, collider.innerRadius);

    // Under any rotation the body stays within its bounding sphere, which a ball fills.
    const double radius = collider.outerRadius;
    Aabb tight{.low = body.position - radius, .high = body.position + radius};
    if (collider.angularMotionRadius > 0) {
        const Aabb rotating =
            grown(transformed(collider.box, glm::mat3_cast(body.orientation), body.position), motion.angularBound);
        tight = {.low = glm::max(rotating.low, tight.low), .high = glm::min(rotating.high, tight.high)};
    }

    const Aabb box = grown(
        tight, body.isStatic() ? 0 : speculation.forGravityScales(body.gravityScale).margin(collider.innerRadius));
    return replaceAabb(index, swept(box, motion.linear), swept(box, motion.linear * kFatAabbSteps), radius);
}

/// `needed` covers the coming step, and `ahead` several.
inline bool BroadPhase::replaceAabb(std::uint32_t index, const Aabb& needed, const Aabb& ahead, double radius) {
    const Aabb old = toAabb(fatAabbs_[index]);
    const Aabb fat = grown(ahead, flags_[index].isStatic ? 0 : kFatAabbFraction * radius);
    if (encloses(old, needed) && largest(sizeOf(old) - sizeOf(fat)) < radius) return false;
    fatAabbs_[index] = toFloatAabb(fat);
    return true;
}

void BroadPhase::moveProxy(std::uint32_t body) {
    treeOf(body).move(body, fatAabbs_[body]);
    bufferMove(body);
}

void BroadPhase::bufferMove(std::uint32_t body) {
    if (!flags_[body].moved) moveBuffer_.push_back(body);
    flags_[body].moved = true;
}

void BroadPhase::forgetPairs(std::uint32_t body) {
    pairedAabbs_[body] = {};
    bufferMove(body);
}

void BroadPhase::clearMoveBuffer() {
    for (const std::uint32_t body : moveBuffer_) flags_[body].moved = false;
    moveBuffer_.clear();
}

std::size_t BroadPhase::bytes() const {
    return dynamicTree_.bytes() + staticTree_.bytes() + sensorTree_.bytes() +
           flags_.size() * (2 * sizeof(FloatAabb) + sizeof(ProxyFlags));
}

bool BroadPhase::isValid(const BodySet& bodies) const {
    if (flags_.size() != bodies.size()) return false;
    std::size_t moved = 0;
    for (std::uint32_t index = 0; index < bodies.size(); ++index) {
        moved += hasMoved(index) ? 1 : 0;
        if (!hasMoved(index) && fatAabbs_[index] != pairedAabbs_[index]) return false;
        if (bodies[index].collider == nullptr) continue;
        const AabbTree& tree =
            this->*treeFor({.isStatic = bodies[index].isStatic(), .isSensor = bodies.properties(index).isSensor});
        if (!tree.holds(index, fatAabbs_[index])) return false;
    }
    return moved == moveBuffer_.size();
}

}  // namespace sinew
