// What repair changed in a mesh file, kept so that an export can match the file vertex for vertex.
#pragma once

#include <sinew/internal/polygon_mesh.hpp>

#include "geometry/repair.hpp"

namespace sinew {

/// It shares the repaired mesh's positions, and so adds only indices.
struct SourceTopology {
    /// For each vertex of the file, an index into the repaired vertices followed by `lostVertices`.
    std::vector<std::uint32_t> vertices{};
    std::vector<Vec3> lostVertices{};  ///< Those that repair dropped, or welded to a different position.
    PolygonFaces faces{};
    bool isSoup = false;  ///< The reader gave each corner a vertex of its own.
};

/// `faces` are over the vertices of `source`, and `mesh` is `repaired(source)`.
SourceTopology sourceTopologyOf(const Mesh& source, PolygonFaces faces, const RepairedMesh& mesh);

}  // namespace sinew
