#include "geometry/piece_surface.hpp"

#include <sinew/internal/portable_sort.hpp>
#include <utility>

#include "geometry/cross_section.hpp"
#include "geometry/mesh_model.hpp"
#include "geometry/normalized_mesh.hpp"
#include "geometry/piece.hpp"

namespace sinew {
namespace {

/// The triangles that are drawn, in the order in which they are.
std::vector<std::uint32_t> drawingOrderOf(const CutMesh& mesh) {
    std::vector<std::uint32_t> order;
    order.reserve(mesh.triangles.size());
    for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
        if (mesh.triangles[i].source != CutTriangle::kHidden) order.push_back(i);
    }
    std::ranges::stable_sort(order, {}, [&](std::uint32_t i) { return mesh.triangles[i].source; });
    return order;
}

/// Fills each hole with a fan about its middle.
void closeHoles(CutMesh& mesh) {
    std::vector<DirectedEdge> edges;
    std::vector<DirectedEdge> reversed;
    for (const CutTriangle& triangle : mesh.triangles) {
        for (std::size_t i = 0; i < 3 && !triangle.ofSheet; ++i) {
            edges.push_back({triangle.corners[i], triangle.corners[(i + 1) % 3]});
            reversed.push_back({edges.back().to, edges.back().from});
        }
    }
    portable::sort(edges);
    portable::sort(reversed);
    std::vector<DirectedEdge> missing;
    std::ranges::set_difference(reversed, edges, std::back_inserter(missing));
    for (const std::vector<std::uint32_t>& loop : loopsOf(std::move(missing))) {
        const auto hub = static_cast<std::uint32_t>(mesh.vertices.size());
        Vec3 middle{0};
        for (std::size_t i = 0; i < loop.size(); ++i) {
            middle += mesh.vertices[loop[i]] / static_cast<double>(loop.size());
            mesh.triangles.push_back({{hub, loop[i], loop[(i + 1) % loop.size()]}});
        }
        mesh.vertices.push_back(middle);
    }
}

/// Its sources are triangles of the leaf's own surface.
CutMesh cutMeshOfLeaf(const ShapeData& leaf) {
    if (std::holds_alternative<PieceSource>(leaf.source())) {
        CutMesh mesh = leaf.piece().mesh;
        std::uint32_t place = 0;
        for (const std::uint32_t i : drawingOrderOf(mesh)) mesh.triangles[i].source = place++;
        return mesh;
    }
    Mesh plain = meshOfLeaf(leaf);
    const MeshModel* model = leaf.model().get();
    const MeshAttributes none;
    const std::vector<std::uint32_t> places =
        placesInSurface(plain.triangles.size(), model != nullptr ? model->attributes : none);
    CutMesh mesh{.vertices = std::move(plain.vertices)};
    mesh.triangles.reserve(plain.triangles.size());
    for (std::size_t i = 0; i < plain.triangles.size(); ++i) mesh.triangles.push_back({plain.triangles[i], places[i]});
    if (model == nullptr || model->surface.closed) return mesh;

    double area = 0;
    for (const Component& component : model->surface.components) area += component.area;
    for (const Component& component : model->surface.components) {
        const bool isSheet = collidesAsSheet(model->surface.mesh, component, area);
        for (CutTriangle& triangle : std::span(mesh.triangles).subspan(component.first, component.count))
            triangle.ofSheet = isSheet;
    }
    closeHoles(mesh);
    return mesh;
}

class PieceSurfaceBuilder {
public:
    PieceSurfaceBuilder(const CutMesh& mesh, const Surface& whole)
        : mesh_(mesh), whole_(whole), surface_{.origin = whole.origin}, latest_(mesh.vertices.size(), kNoIndex) {}

    Surface build() && {
        const std::vector<std::uint32_t> order = drawingOrderOf(mesh_);
        surface_.vertices.reserve(order.size());
        surface_.indices.reserve(3 * order.size());
        auto next = order.begin();
        for (const SurfacePatch& patch : whole_.patches) {
            const std::uint32_t end = (patch.firstIndex + patch.indexCount) / 3;
            for (; next != order.end() && mesh_.triangles[*next].source < end; ++next)
                addOutside(mesh_.triangles[*next]);
            endPatch(patch);
        }
        // The inside takes after the material that covers most of the outside.
        const std::vector<SurfacePatch>& outside = surface_.patches.empty() ? whole_.patches : surface_.patches;
        SurfacePatch inside = std::ranges::max(outside, {}, &SurfacePatch::indexCount);
        inside.inside = true;
        const glm::vec3 color = meanColorOf(surface_.vertices.empty() ? whole_ : surface_);
        for (; next != order.end(); ++next) addInside(mesh_.triangles[*next], color);
        endPatch(inside);
        return std::move(surface_);
    }

private:
    static glm::vec3 meanColorOf(const Surface& surface) {
        Vec3 sum{0};
        for (const SurfaceVertex& vertex : surface.vertices) sum += vertex.color;
        return sum / static_cast<double>(surface.vertices.size());
    }

    static bool looksAlike(const SurfaceVertex& a, const SurfaceVertex& b) {
        const auto squared = [](const auto& difference) { return glm::dot(difference, difference); };
        return squared(a.normal - b.normal) + squared(a.color - b.color) < 1e-6F && squared(a.uv - b.uv) < 1e-10F;
    }

    /// Corners at one vertex share a `SurfaceVertex` if they look alike.
    void addCorner(std::uint32_t vertex, const SurfaceVertex& corner) {
        std::uint32_t index = latest_[vertex];
        while (index != kNoIndex && !looksAlike(surface_.vertices[index], corner)) index = earlier_[index];
        if (index == kNoIndex) {
            index = static_cast<std::uint32_t>(surface_.vertices.size());
            earlier_.push_back(std::exchange(latest_[vertex], index));
            surface_.vertices.push_back(corner);
        }
        surface_.indices.push_back(index);
    }

    void addOutside(const CutTriangle& triangle) {
        const auto cornerAt = [&](std::size_t i) -> const SurfaceVertex& {
            return whole_.vertices[whole_.indices[3 * std::size_t{triangle.source} + i]];
        };
        const std::array<const SurfaceVertex*, 3> corners{&cornerAt(0), &cornerAt(1), &cornerAt(2)};
        for (const std::uint32_t vertex : triangle.corners) {
            const Vec3 point = mesh_.vertices[vertex] - whole_.origin;
            const auto same = std::ranges::find(corners, glm::vec3(point), &SurfaceVertex::position);
            addCorner(vertex, same != corners.end() ? **same : interpolated(corners, point));
        }
    }

    /// By barycentric coordinates.
    static SurfaceVertex interpolated(const std::array<const SurfaceVertex*, 3>& corners, const Vec3& point) {
        const Triangle arms{Vec3(corners[0]->position) - point, Vec3(corners[1]->position) - point,
                            Vec3(corners[2]->position) - point};
        Vec3 weights{0};
        for (int i = 0; i < 3; ++i) weights[i] = glm::length(glm::cross(arms[(i + 1) % 3], arms[(i + 2) % 3]));
        const double total = weights.x + weights.y + weights.z;
        SurfaceVertex blend{.position = point, .color = glm::vec3{0}};
        for (int i = 0; i < 3; ++i) {
            const auto weight = static_cast<float>(total > 0 ? weights[i] / total : 1.0 / 3);
            blend.normal += corners[i]->normal * weight;
            blend.uv += corners[i]->uv * weight;
            blend.color += corners[i]->color * weight;
        }
        return blend;
    }

    void addInside(const CutTriangle& triangle, const glm::vec3& color) {
        const Vec3 area = areaVector(mesh_[triangle]);
        const glm::vec3 normal = area != Vec3{0} ? glm::normalize(area) : Vec3{0, 1, 0};
        for (const std::uint32_t vertex : triangle.corners)
            addCorner(vertex, {.position = mesh_.vertices[vertex] - whole_.origin, .normal = normal, .color = color});
    }

    /// Gives `patch` the triangles that have been added since the last, if there are any.
    void endPatch(SurfacePatch patch) {
        const std::vector<SurfacePatch>& patches = surface_.patches;
        patch.firstIndex = patches.empty() ? 0 : patches.back().firstIndex + patches.back().indexCount;
        patch.indexCount = static_cast<std::uint32_t>(surface_.indices.size()) - patch.firstIndex;
        if (patch.indexCount > 0) surface_.patches.push_back(std::move(patch));
    }

    const CutMesh& mesh_;
    const Surface& whole_;
    Surface surface_;
    std::vector<std::uint32_t> latest_;   ///< For each vertex of the mesh, the last `SurfaceVertex` at it.
    std::vector<std::uint32_t> earlier_;  ///< For each `SurfaceVertex`, the one before it at its vertex.
};

}  // namespace

CutMesh cutMeshOf(const ShapeData& shape) {
    CutMesh whole;
    std::uint32_t drawn = 0;
    forEachLeaf(shape, {}, [&](const ShapeData& leaf, const Pose& pose) {
        const CutMesh mesh = cutMeshOfLeaf(leaf);
        const auto firstVertex = static_cast<std::uint32_t>(whole.vertices.size());
        const std::uint32_t firstSource = drawn;
        for (const Vec3& vertex : mesh.vertices) whole.vertices.push_back(toWorld(pose, vertex));
        for (CutTriangle triangle : mesh.triangles) {
            for (std::uint32_t& corner : triangle.corners) corner += firstVertex;
            if (triangle.source != CutTriangle::kHidden) {
                triangle.source += firstSource;
                ++drawn;
            }
            whole.triangles.push_back(triangle);
        }
    });
    return whole;
}

Surface surfaceOfPiece(const CutMesh& mesh, const Surface& whole) { return PieceSurfaceBuilder(mesh, whole).build(); }

}  // namespace sinew
