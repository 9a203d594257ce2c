#include <map>
#include <sinew/internal/polygon_mesh.hpp>

#include "geometry/mesh_model.hpp"
#include "geometry/shape_data.hpp"

namespace sinew {
namespace {

PolygonMesh polygonsOfLeaf(const ShapeData& leaf) {
    const MeshModel* model = leaf.model().get();
    if (model == nullptr) return welded(polygonsOf(meshOfLeaf(leaf)));
    if (!model->source) return polygonsOf(meshOfLeaf(leaf));
    const SourceTopology& source = *model->source;
    const std::vector<Vec3>& kept = model->surface.mesh.vertices;
    const double scale = std::get<MeshSource>(leaf.source()).options.scale;
    PolygonMesh mesh{.uvs = model->attributes.uvs, .faces = source.faces};
    mesh.vertices.reserve(source.vertices.size());
    for (const std::uint32_t index : source.vertices)
        mesh.vertices.push_back(scale * (index < kept.size() ? kept[index] : source.lostVertices[index - kept.size()]));
    return source.isSoup ? welded(std::move(mesh)) : mesh;
}

void appendPolygons(PolygonMesh& whole, const PolygonMesh& part, const Pose& pose) {
    const auto sizeOfList = [](const auto& list) { return static_cast<std::uint32_t>(list.size()); };
    PolygonFaces& faces = whole.faces;
    for (std::size_t face = 0; face < part.faces.count(); ++face)
        faces.ends.push_back(sizeOfList(faces.vertices) + static_cast<std::uint32_t>(part.faces.endOf(face)));
    for (std::size_t corner = 0; corner < part.faces.vertices.size(); ++corner) {
        faces.vertices.push_back(sizeOfList(whole.vertices) + part.faces.vertices[corner]);
        const bool hasUv = !part.faces.uvs.empty() && part.faces.uvs[corner] < part.uvs.size();
        faces.uvs.push_back(hasUv ? sizeOfList(whole.uvs) + part.faces.uvs[corner] : kNoIndex);
    }
    for (const Vec3& vertex : part.vertices) whole.vertices.push_back(toWorld(pose, vertex));
    whole.uvs.insert(whole.uvs.end(), part.uvs.begin(), part.uvs.end());
}

}  // namespace

PolygonMesh polygonsOf(const Mesh& mesh) {
    PolygonMesh polygons{.vertices = mesh.vertices};
    std::vector<std::uint32_t>& corners = polygons.faces.vertices;
    corners.reserve(3 * mesh.triangles.size());
    for (const TriangleIndices& triangle : mesh.triangles)
        corners.insert(corners.end(), triangle.begin(), triangle.end());
    return polygons;
}

PolygonMesh polygonsOf(const Shape& shape) {
    PolygonMesh whole;
    forEachLeaf(dataOf(shape), {},
                [&](const ShapeData& leaf, const Pose& pose) { appendPolygons(whole, polygonsOfLeaf(leaf), pose); });
    return whole;
}

PolygonMesh welded(PolygonMesh mesh) {
    std::map<std::array<double, 3>, std::uint32_t> indices;
    std::vector<Vec3> merged;
    for (std::uint32_t& vertex : mesh.faces.vertices) {
        const Vec3& at = mesh.vertices[vertex];
        const auto [entry, isNew] = indices.try_emplace({at.x, at.y, at.z}, static_cast<std::uint32_t>(merged.size()));
        if (isNew) merged.push_back(at);
        vertex = entry->second;
    }
    mesh.vertices = std::move(merged);
    return mesh;
}

}  // namespace sinew
