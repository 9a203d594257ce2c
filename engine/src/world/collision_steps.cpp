#include "world/collision_steps.hpp"

#include <bit>
#include <numeric>
#include <utility>

#include "geometry/disjoint_sets.hpp"

namespace sinew {
namespace {

bool isSimulated(const WorldState& state, std::uint32_t body) {
    return body != kNoIndex && state.bodies[body].isDynamic() && state.islands.isAwake(body);
}

/// N
float meanForceOf(std::span<const Manifold> manifolds) {
    float sum = 0;
    for (const Manifold& manifold : manifolds)
        sum = std::accumulate(manifold.meanNormalForces.begin(), manifold.meanNormalForces.end(), sum);
    return sum;
}

/// The most collision steps in a step, a power of two. Each has room for four substeps at the highest rate.
std::uint32_t limitOf(const WorldState& state) {
    const double allowed = state.settings.maxSubstepRate * state.stepTime() / 4 + 1e-6;
    return std::bit_floor(static_cast<std::uint32_t>(std::max(allowed, 1.0)));
}

/// rad in `time` (s). Spin about a round body's axis moves no surface, but it swings any wobble round the angular
/// momentum at |L| / I, where I is across the axis. That counts once the wobble moves it by an eighth of its inner
/// radius.
double precessionOf(const Body& body, double time) {
    if (!body.isDynamic() || body.collider->roundRadius == 0 ||
        body.angularMotionBound <= kMaxTurn / 4 * body.innerRadius)
        return 0;
    const Vec3& inertia = body.collider->unitInertia;
    const Vec3 across = perpendicular(body.collider->roundAxis);
    return glm::length(inertia * (glm::conjugate(body.orientation) * body.angularVelocity)) /
           glm::dot(across, inertia * across) * time;
}

/// The contact's own count stops at what it can hold.
std::uint32_t stepsNeededBy(const WorldState& state, const ContactConstraint& contact) {
    if (contact.collisionSteps < kMaxCollisionSteps) return contact.collisionSteps;
    return collisionStepsFor(*contact.manifold, state.bodies[contact.a], state.bodies[contact.b], state.stepTime());
}

}  // namespace

// A body that is struck turns by about the distance closed over its outer radius.
std::uint32_t collisionStepsFor(const Manifold& manifold, const Body& a, const Body& b, double time) {
    const float closing = closingDistance(manifold, a, b, time, 0);
    double turn = 0;
    for (const Body* body : {&a, &b}) {
        const double motion = std::max(body->angularMotionBound, body->isDynamic() ? closing : 0);
        turn = std::max({turn, motion / body->collider->outerRadius, precessionOf(*body, time)});
    }
    constexpr double kBeyondAnyLimit = 1U << 31U;
    return std::bit_ceil(static_cast<std::uint32_t>(std::min(kBeyondAnyLimit, std::ceil(turn / kMaxTurn))));
}

std::uint32_t CollisionSteps::plan(WorldState& state, std::span<const ContactConstraint> contacts,
                                   std::span<const BodyPair> couplings) {
    const std::uint32_t limit = limitOf(state);
    std::uint32_t most = 1;
    overloaded_.clear();
    for (const ContactConstraint& contact : contacts) {
        const std::uint32_t needed = stepsNeededBy(state, contact);
        most = std::max(most, needed);
        if (needed > limit) overloaded_.insert(overloaded_.end(), {contact.a, contact.b});
    }
    most = std::min(most, limit);
    if (most == 1) return 1;

    parents_.resize(state.bodies.size());
    std::iota(parents_.begin(), parents_.end(), 0U);
    reaches_.assign(state.bodies.size(), 0);
    const auto unite = [&](std::uint32_t a, std::uint32_t b) {
        if (isSimulated(state, a) && isSimulated(state, b)) uniteSets(parents_, a, b);
    };
    for (const ContactConstraint& contact : contacts) {
        unite(contact.a, contact.b);
        if (contact.collisionSteps > 1) uniteWithinReach(state, contact);
    }
    for (const std::uint32_t joint : state.islands.awakeJoints()) unite(state.joints[joint].a, state.joints[joint].b);
    for (const BodyPair& coupling : couplings) unite(coupling.a, coupling.b);
    for (std::uint32_t& parent : parents_) parent = parents_[parent];

    counts_.assign(state.bodies.size(), 0);
    const auto rootOf = [&](const ContactConstraint& contact) {
        return parents_[state.bodies[contact.a].isDynamic() ? contact.a : contact.b];
    };
    for (const ContactConstraint& contact : contacts)
        counts_[rootOf(contact)] = std::max(counts_[rootOf(contact)], stepsNeededBy(state, contact));
    for (const std::uint32_t body : state.islands.awakeBodies()) {
        state.bodies.previousPoses()[body] = state.bodies[body].pose();
        if (isSimulated(state, body)) counts_[body] = std::clamp(counts_[parents_[body]], 1U, limit);
    }
    slowContacts_.clear();
    std::ranges::copy_if(contacts, std::back_inserter(slowContacts_),
                         [&](const ContactConstraint& contact) { return counts_[rootOf(contact)] == 1; });
    kinematicPoses_.clear();
    for (const std::uint32_t body : state.islands.awakeKinematics())
        kinematicPoses_.push_back(state.bodies[body].pose());
    return most;
}

void CollisionSteps::markOverloaded(WorldState& state) const {
    for (const std::uint32_t body : overloaded_) {
        if (state.bodies[body].isDynamic()) state.bodies[body].overloaded = true;
    }
}

/// An impact can throw a body off its path by up to twice the distance that it closes.
void CollisionSteps::uniteWithinReach(const WorldState& state, const ContactConstraint& contact) {
    const float closing =
        closingDistance(*contact.manifold, state.bodies[contact.a], state.bodies[contact.b], state.stepTime(), 0);
    for (const std::uint32_t index : {contact.a, contact.b}) {
        const Body& body = state.bodies[index];
        const auto reach = static_cast<float>(body.collider->outerRadius + 2 * closing);
        if (!body.isDynamic() || reach <= reaches_[index]) continue;
        reaches_[index] = reach;
        const Aabb box = grown(swept({.low = body.position, .high = body.position}, body.linearMotion), reach);
        state.broadPhase.dynamicTree().query(toFloatAabb(box), [&](std::uint32_t other) {
            if (isSimulated(state, other) && state.mayCollide(index, other)) uniteSets(parents_, index, other);
        });
    }
}

bool CollisionSteps::select(WorldState& state, std::uint32_t count) {
    selected_ = count;
    const std::span kinematics = state.islands.awakeKinematics();
    for (std::size_t i = 0; i < kinematics.size(); ++i) {
        state.bodies[kinematics[i]].position = kinematicPoses_[i].position;
        state.bodies[kinematics[i]].orientation = kinematicPoses_[i].orientation;
    }
    updateLists(state);
    return bodies_.size() > kinematics.size();
}

void CollisionSteps::updateLists(const WorldState& state) {
    bodies_.clear();
    for (const std::uint32_t body : state.islands.awakeBodies()) {
        if (isSelected(state, body)) counts_[body] = selected_;
        if (counts_[body] == selected_ || !state.bodies[body].isDynamic()) bodies_.push_back(body);
    }
    joints_.clear();
    for (const std::uint32_t joint : state.islands.awakeJoints()) {
        if (isSelected(state, state.joints[joint].a) || isSelected(state, state.joints[joint].b))
            joints_.push_back(joint);
    }
}

bool CollisionSteps::isSelected(const WorldState& state, std::uint32_t body) const {
    return body != kNoIndex && (counts_[body] == 0 ? isSimulated(state, body) : counts_[body] == selected_);
}

bool CollisionSteps::isSelected(const WorldState& state, const ContactPair& pair) const {
    const auto waits = [&](std::uint32_t body) { return counts_[body] != 0 && counts_[body] != selected_; };
    return !waits(pair.a) && !waits(pair.b) && (isSelected(state, pair.a) || isSelected(state, pair.b));
}

void CollisionSteps::recordForces(WorldState& state) {
    const std::span pairs = state.contacts.awakePairs();
    growTo(records_, pairs.size());
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (pairs[i].cache.manifolds.empty() || !isSelected(state, pairs[i])) continue;
        const float force = meanForceOf(pairs[i].cache.manifolds);
        ForceRecord& record = records_[i];
        record.sum += force;
        if (force <= record.peak) continue;
        record.peak = force;
        record.manifoldsAtPeak = pairs[i].cache.manifolds;
    }
}

void CollisionSteps::finish(WorldState& state) {
    const std::span pairs = state.contacts.awakePairs();
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        ForceRecord& record = records_[i];
        ContactCache& cache = pairs[i].cache;
        const float mean = std::exchange(record.sum, 0.0F) / static_cast<float>(selected_);
        if (std::exchange(record.peak, 0.0F) == 0) continue;
        if (meanForceOf(cache.manifolds) == 0) {
            cache.manifolds = record.manifoldsAtPeak;
            cache.clearance = 0;  // They are only to be reported, and never reused.
            for (Manifold& manifold : cache.manifolds) manifold.clearWarmStart();
        }
        const float reported = meanForceOf(cache.manifolds);
        for (Manifold& manifold : cache.manifolds) {
            for (float& force : manifold.meanNormalForces) force *= reported > 0 ? mean / reported : 0;
        }
    }
    for (const std::uint32_t body : bodies_) state.bodies.previousPoses()[body] = state.bodies[body].pose();
}

}  // namespace sinew
