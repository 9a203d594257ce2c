#include "world/sleep.hpp"

namespace sinew {
namespace {

bool isSlow(const BodySet& bodies, const Body& body, const Island& island, double speed) {
    // With nothing to stop it, the slowest drift goes on for ever.
    const bool adrift = island.contactCount + island.jointCount + island.couplings.count == 0;
    return !(adrift && bodies.drifts(body)) && bodies.isSlowerThan(body, speed);
}

/// Whether the island is one that would be still if its contacts were rigid: it stands on something fixed, and no
/// loaded contact slides, rolls or rocks. A tall stack's soft contacts let it sway for minutes.
bool onlySways(const BodySet& bodies, const IslandBuilder& solved, const Island& island) {
    if (island.contactCount == 0 || island.jointCount > 0 || island.couplings.count > 0) return false;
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

}  // namespace

void sleepRestingIslands(WorldState& state, const IslandBuilder& solved) {
    if (!state.settings.sleep) return;
    const auto stepTime = static_cast<float>(state.stepTime());
    for (const Island& island : solved.islands()) {
        bool resting = !island.driven;
        const bool sways = !island.driven && onlySways(state.bodies, solved, island);
        for (const std::uint32_t index : solved.bodiesIn(island.bodies)) {
            const Body& body = state.bodies[index];
            float& slowTime = state.islands.slowTime(index);
            const bool slow =
                !island.driven && !body.wasPushedOut && (sways || isSlow(state.bodies, body, island, kSleepSpeed));
            slowTime = slow ? slowTime + stepTime : 0;
            // A body with a new fat AABB may have pairs to lose, and only awake pairs are updated.
            resting = resting && slowTime >= kTimeToSleep && !state.broadPhase.hasMoved(index);
        }
        if (resting) state.islands.sleep(solved.bodiesIn(island.bodies), state.bodies);
    }
}

}  // namespace sinew
