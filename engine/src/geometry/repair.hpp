// From triangles as they come to a mesh that can be measured.
#pragma once

#include <sinew/files.hpp>
#include <string>

#include "geometry/shells.hpp"

namespace sinew {

/// Where a repaired triangle came from.
struct TriangleOrigin {
    std::uint32_t triangle = 0;
    bool turned = false;  ///< Its last two corners have changed places.
};

/// Welded and wound outward, with no empty or repeated triangle and no unused vertex. Repairing it changes nothing.
struct RepairedMesh {
    Mesh mesh{};
    std::vector<Shell> shells{};
    std::vector<TriangleOrigin> origins{};
    Aabb bounds{};
    bool closed = false;
    std::vector<std::string> repairs{};   ///< One sentence for each kind.
    std::vector<std::string> openings{};  ///< Likewise for holes and sheets, which matter only to a solid.
};

/// Throws `Error` for a bad index or coordinate, or if no triangle has any area.
RepairedMesh repaired(Mesh mesh, const Feedback& feedback = {});

}  // namespace sinew
