// What becomes of a rope or cloth when links part.
#pragma once

#include <sinew/body.hpp>
#include <span>

namespace sinew {

/// Opens `particles`, each of whose links has its length, at its `parted` links. In a cloth a particle at the link is
/// split in two, which keeps the faces. Where neither end can be split, as in a rope, the link is removed with any
/// faces on it. No mass is lost. New particles and links follow the old ones.
/// Returns, for each link, the index that it had, or `kNoIndex` if it is new or was one of `parted`.
std::vector<std::uint32_t> tear(BodyDef& particles, std::span<const std::uint32_t> parted);

}  // namespace sinew
