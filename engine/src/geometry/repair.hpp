// Mesh repair: from a triangle soup to welded, consistently oriented components.
#pragma once

#include <sinew/files.hpp>
#include <string>

#include "geometry/components.hpp"

namespace sinew {

/// Where a repaired triangle came from.
struct TriangleOrigin {
    std::uint32_t triangle = 0;
    bool flipped = false;  ///< Its last two corners were swapped.
};

/// Welded and oriented outward, with no degenerate or duplicate triangle and no unreferenced vertex. Repairing it again
/// changes nothing.
struct RepairedMesh {
    Mesh mesh{};
    std::vector<Component> components{};
    std::vector<TriangleOrigin> origins{};
    Aabb bounds{};
    bool closed = false;
    std::size_t welded = 0;               ///< How many vertices lay on others.
    std::vector<std::string> repairs{};   ///< One message for each kind of repair, welding first.
    std::vector<std::string> openings{};  ///< Likewise for holes and sheets, which a static body keeps as they are.
};

/// Throws `Error` for a bad index or coordinate, or if no triangle has any area.
RepairedMesh repaired(Mesh mesh, const Feedback& feedback = {});

}  // namespace sinew
