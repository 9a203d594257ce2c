// The connected components of a mesh, each classified as a solid, a cavity or a sheet.
#pragma once

#include <sinew/internal/yield.hpp>

#include "geometry/topology.hpp"

namespace sinew {

/// The thickness given to a sheet, as a fraction of its longest side.
inline constexpr double kSheetThicknessFraction = 0.02;

enum class ComponentKind : std::uint8_t {
    Solid,
    Cavity,  ///< Faces inward, within a solid.
    Sheet,   ///< Encloses almost no volume, even with its holes filled.
};

/// A range of the mesh's triangles that are connected and consistently oriented.
struct Component {
    ComponentKind kind = ComponentKind::Solid;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    /// Triangle fans that fill its holes. The first corner of each triangle is the centre of its hole. A sheet has
    /// none.
    std::vector<Triangle> caps{};
    std::size_t holes = 0;
    double area = 0;    ///< m², without the caps
    double volume = 0;  ///< m³, with them; negative if it faces inward
    Aabb bounds{};
};

inline std::span<const TriangleIndices> trianglesOf(const Mesh& mesh, const Component& component) {
    return std::span(mesh.triangles).subspan(component.first, component.count);
}

/// Visits the triangles, then the caps.
template <class Visit>
void forEachFace(const Mesh& mesh, const Component& component, Visit visit) {
    for (const TriangleIndices& corners : trianglesOf(mesh, component)) {
        yieldToHostSometimes();
        visit(triangleOf(mesh, corners));
    }
    for (const Triangle& cap : component.caps) visit(cap);
}

/// Measures a range of triangles and fills its holes. `boundary` holds its boundary edges.
Component componentOf(const Mesh& mesh, std::uint32_t first, std::uint32_t count,
                      std::span<const std::uint32_t> boundary);

/// Marks as cavities the components that lie inside a solid and have the opposite orientation.
void findCavities(const Mesh& mesh, std::vector<Component>& components);

}  // namespace sinew
