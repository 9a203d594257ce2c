#include "world/couplings.hpp"

#include <sinew/internal/portable_sort.hpp>

namespace sinew {
std::optional<BodyPair> couplingOf(const BodySet& bodies, const ContactPair& pair) {
    const auto [low, high] = std::minmax(pair.a, pair.b);
    if (bodies[low].isDeformable()) return BodyPair{low, high};
    if (bodies[high].isDeformable()) return BodyPair{high, low};
    return std::nullopt;
}

void findCouplings(const WorldState& state, std::vector<BodyPair>& couplings) {
    couplings.clear();
    if (!state.bodies.hasDeformables()) return;
    for (const ContactPair& pair : state.contacts.awakePairs()) {
        if (const std::optional<BodyPair> coupling = couplingOf(state.bodies, pair)) couplings.push_back(*coupling);
    }
    for (const std::uint32_t body : state.islands.awakeBodies()) {
        if (state.bodies[body].isAnchor()) couplings.push_back({state.bodies[body].anchorOf, body});
    }
    portable::sort(couplings, {}, [](const BodyPair& pair) { return std::pair(pair.a, pair.b); });
}

std::span<const SurfaceContact> contactsWith(const Deformable& deformable, const BodySet& bodies, std::uint32_t other) {
    const auto found = std::ranges::equal_range(deformable.contacts, bodies[other].isStatic() ? kNoIndex : other, {},
                                                &SurfaceContact::pair);
    return {found.begin(), found.end()};
}

void WorldSurroundings::findStatics(std::uint32_t body, const Aabb& box, std::vector<std::uint32_t>& found) const {
    found.clear();
    state_.broadPhase.staticTree().query(toFloatAabb(box), [&](std::uint32_t other) {
        if (state_.mayCollide(body, other)) found.push_back(other);
    });
    portable::sort(found);
}

void WorldSurroundings::findExempt(std::uint32_t body, std::uint32_t other, std::vector<std::uint32_t>& nodes) const {
    nodes.clear();
    for (const Anchor& anchor : state_.bodies.deformableOf(state_.bodies[body])->anchors) {
        if (state_.isJoinedTo(anchor.body, other)) nodes.push_back(anchor.nodes[0]);
    }
}

void WorldSurroundings::findHung(std::uint32_t anchor, std::vector<std::uint32_t>& found) const {
    found.clear();
    for (const std::uint32_t index : state_.joints.jointsOn(anchor)) {
        const Joint& joint = state_.joints[index];
        if (joint.a != kNoIndex && joint.holdsPoint()) found.push_back(joint.a + joint.b - anchor);
    }
}

std::span<const RigidSurface> WorldSurroundings::surfacesOf(std::uint32_t body) const {
    return state_.entities[state_.bodies[body].entity].shape->rigidSurfaces();
}

}  // namespace sinew
