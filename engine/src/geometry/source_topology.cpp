#include "geometry/source_topology.hpp"

namespace sinew {

SourceTopology sourceTopologyOf(const Mesh& source, PolygonFaces faces, const RepairedMesh& mesh) {
    SourceTopology topology{.vertices = std::vector(source.vertices.size(), kNoIndex), .faces = std::move(faces)};
    for (std::size_t i = 0; i < mesh.origins.size(); ++i) {
        for (const std::uint32_t before : source.triangles[mesh.origins[i].triangle]) {
            for (const std::uint32_t after : mesh.mesh.triangles[i]) {
                if (source.vertices[before] == mesh.mesh.vertices[after]) topology.vertices[before] = after;
            }
        }
    }
    for (std::size_t i = 0; i < source.vertices.size(); ++i) {
        if (topology.vertices[i] != kNoIndex) continue;
        topology.vertices[i] = static_cast<std::uint32_t>(mesh.mesh.vertices.size() + topology.lostVertices.size());
        topology.lostVertices.push_back(source.vertices[i]);
    }
    return topology;
}

}  // namespace sinew
