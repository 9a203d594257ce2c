// Where joints hold bodies. They hold a deformable one through an anchor, which to them is a rigid body like any other.
#pragma once

#include "world/state.hpp"

namespace sinew {

/// One end of a joint: a solver body, or the world, and a frame on it.
struct JointEnd {
    std::uint32_t body = kNoIndex;
    Pose frame{};
};

/// From a frame in the world, or else from `saved` in the public body's own frame. On a soft solid, that is the frame
/// of its shape at rest.
JointEnd endOn(WorldState& state, const std::optional<BodyId>& id, const Pose& inWorld, const Pose* saved);
Pose savedFrameOf(const WorldState& state, const JointEnd& end);
/// m, of a body that a joint holds. A particle has none to speak of, so it goes by its links.
double thicknessOf(const WorldState& state, std::uint32_t index);
/// The body itself, or the one that it is an anchor of.
std::uint32_t collidingBodyOf(const WorldState& state, std::uint32_t body);

/// The anchor body for one particle of the deformable `body`, made if there is none.
std::uint32_t anchorOnNode(WorldState& state, std::uint32_t body, std::uint32_t node);

/// That of a particle, or `kNoIndex`.
std::uint32_t findAnchorOnNode(const Deformable& deformable, std::uint32_t node);

/// Removes an anchor body that has no joint left. It ignores other bodies, and `kNoIndex`.
void releaseAnchor(WorldState& state, std::uint32_t body);
/// Gives the anchors of the deformable `body` their nodes' present masses and pins.
void updateAnchorMasses(WorldState& state, std::uint32_t body);

}  // namespace sinew
