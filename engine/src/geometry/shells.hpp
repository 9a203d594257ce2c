// What each connected piece of a mesh stands for.
#pragma once

#include "geometry/topology.hpp"

namespace sinew {

/// A sheet is as thick as this share of its longest side.
inline constexpr double kSheetThicknessShare = 0.02;

enum class ShellKind : std::uint8_t {
    Solid,
    Cavity,  ///< Faces inward, within a solid.
    Sheet,   ///< Encloses next to nothing, even with its holes closed.
};

/// A run of connected triangles that agree in their winding.
struct Shell {
    ShellKind kind = ShellKind::Solid;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    /// Fans that close its holes, each with the middle of its hole as first corner. A sheet has none.
    std::vector<Triangle> lids{};
    std::size_t holes = 0;
    double area = 0;    ///< m², without the lids
    double volume = 0;  ///< m³, with them; negative if it faces inward
    Aabb bounds{};
};

inline std::span<const TriangleIndices> trianglesOf(const Mesh& mesh, const Shell& shell) {
    return std::span(mesh.triangles).subspan(shell.first, shell.count);
}

/// Visits the closed surface of a solid or a cavity.
template <class Visit>
void forEachFace(const Mesh& mesh, const Shell& shell, Visit visit) {
    for (const TriangleIndices& corners : trianglesOf(mesh, shell)) visit(triangleOf(mesh, corners));
    for (const Triangle& lid : shell.lids) visit(lid);
}

/// Measures a run of triangles and closes its holes. `rim` holds the edges that have no face beyond them.
Shell shellOf(const Mesh& mesh, std::uint32_t first, std::uint32_t count, std::span<const std::uint32_t> rim);

/// Marks the shells that lie within a solid and face the other way from it.
void findCavities(const Mesh& mesh, std::vector<Shell>& shells);

}  // namespace sinew
