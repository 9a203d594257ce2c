#include "world/sleep.hpp"

namespace sinew {
namespace {

/// A cube's outer radius squared over its moment of inertia per unit mass: (3/4) / (1/6).
constexpr double kCubeCornerRatio = 4.5;

/// Whether its surface moves slower than `speed` x √(radius in m).
bool isSlow(const BodySet& bodies, const Body& body, const Island& island, double speed) {
    // With nothing to stop it, the slowest drift goes on for ever.
    if (island.constraintCost == 0) return lengthSquared(body.velocity) + lengthSquared(body.angularVelocity) < 1e-12;
    const double radius = body.collider->outerRadius;
    const double deforming = body.isSoft() ? bodies.softOf(body)->cells().speed : 0;
    const double leftForRotation = speed * speed * radius - lengthSquared(body.velocity) - deforming * deforming;
    if (lengthSquared(body.angularVelocity) * radius * radius < leftForRotation) return true;
    // A rod's spin about its length moves its surface far less than its outer radius suggests, so go by its energy.
    const Vec3 omega = glm::conjugate(body.orientation) * body.angularVelocity;
    return kCubeCornerRatio * glm::dot(omega * omega, body.collider->unitInertia) < leftForRotation;
}

/// Whether the island is one that would be still if its contacts were rigid: it stands on something fixed, and no
/// loaded contact slides, rolls or rocks. A tall stack's soft contacts let it sway for minutes.
bool onlySways(const BodySet& bodies, const IslandBuilder& solved, const Island& island) {
    if (island.jointCount > 0 || island.hasSoftContacts) return false;
    const std::span members = solved.bodiesIn(island.bodies);
    const auto isBelow = [&](double speed) {
        return std::ranges::all_of(members,
                                   [&](std::uint32_t body) { return isSlow(bodies, bodies[body], island, speed); });
    };
    if (!isBelow(kSwaySpeed) || isBelow(kSleepSpeed)) return false;
    bool stands = false;
    for (const ContactConstraint& contact : solved.contactsIn(solved.groups()[island.group])) {
        const Body& a = bodies[contact.a];
        const Body& b = bodies[contact.b];
        if (contact.stress == 0 || !std::ranges::binary_search(members, a.isDynamic() ? contact.a : contact.b))
            continue;
        stands = stands || !a.isDynamic() || !b.isDynamic();
        const double radius = std::min(a.collider->outerRadius, b.collider->outerRadius);
        const Vec3 arm = contact.manifold->points[0].armB;
        const Vec3 sliding = b.velocity + glm::cross(b.angularVelocity, arm) - a.velocity -
                             glm::cross(a.angularVelocity, arm + Vec3(contact.manifold->offset));
        const double turning = lengthSquared(b.angularVelocity - a.angularVelocity) * radius * radius;
        if (lengthSquared(sliding) + turning > kSleepSpeed * kSleepSpeed * radius) return false;
    }
    return stands;
}

/// Advances the jitter timer, and returns whether it has run out.
bool onlyJitters(const BodySet& bodies, const Body& body, const Island& island, SleepTimer& timer, float stepTime) {
    const double radius = body.collider->outerRadius;
    // For a small rotation by θ, |q - q₀| ≈ θ / 2.
    const double drift = glm::distance(body.position, timer.jitterPose.position) +
                         2 * glm::length(body.orientation - timer.jitterPose.orientation) * radius;
    timer.jitterTime += stepTime;
    if (drift * drift > kJitterDistance * kJitterDistance * radius || !isSlow(bodies, body, island, kJitterSpeed)) {
        timer.jitterPose = body.pose();
        timer.jitterTime = 0;
    }
    return timer.jitterTime >= kJitterTime;
}

}  // namespace

void sleepRestingIslands(WorldState& state, const IslandBuilder& solved) {
    if (!state.settings.sleep) return;
    const auto stepTime = static_cast<float>(state.stepTime());
    for (const Island& island : solved.islands()) {
        bool resting = !island.driven;
        const bool sways = !island.driven && onlySways(state.bodies, solved, island);
        for (const std::uint32_t index : solved.bodiesIn(island.bodies)) {
            const Body& body = state.bodies[index];
            SleepTimer& timer = state.islands.timer(index);
            const bool slow =
                !island.driven && !body.wasPushedOut && (sways || isSlow(state.bodies, body, island, kSleepSpeed));
            timer.slowTime = slow ? timer.slowTime + stepTime : 0;
            const bool jitters =
                !island.driven && island.hasSoftContacts && onlyJitters(state.bodies, body, island, timer, stepTime);
            // A body with a new fat AABB may have pairs to lose, and only awake pairs are updated.
            resting = resting && (timer.slowTime >= kTimeToSleep || jitters) && !state.broadPhase.hasMoved(index);
        }
        if (resting) state.islands.sleep(solved.bodiesIn(island.bodies), state.bodies);
    }
}

}  // namespace sinew
