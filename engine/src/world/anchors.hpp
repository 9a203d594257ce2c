// The rigid bodies through which joints hold deformable ones.
#pragma once

#include "world/state.hpp"

namespace sinew {

/// The anchor body for one particle of the deformable `body`, made if there is none.
std::uint32_t anchorOnNode(WorldState& state, std::uint32_t body, std::uint32_t node);
/// Likewise for the material around a point of a solid at rest, in its frame.
std::uint32_t anchorInSolid(WorldState& state, std::uint32_t body, const Vec3& rest);

/// That of a particle, or `kNoIndex`.
std::uint32_t findAnchorOnNode(const Deformable& deformable, std::uint32_t node);
const Anchor& anchorWithBody(const WorldState& state, std::uint32_t body);

/// Removes an anchor body that has no joint left. It ignores other bodies, and `kNoIndex`.
void releaseAnchor(WorldState& state, std::uint32_t body);
/// Gives the anchors of the deformable `body` their nodes' present masses and pins.
void updateAnchorMasses(WorldState& state, std::uint32_t body);

}  // namespace sinew
