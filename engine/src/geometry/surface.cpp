#include "geometry/surface.hpp"

#include <numbers>

namespace sinew {
namespace {

/// A vertex with more faces than this, such as the hub of a fan, is compared with only this many of them.
constexpr std::size_t kMostNeighbours = 64;
/// A file's normal that leans further than this cosine from its face is taken for a placeholder.
constexpr float kLeastAgreement = 0.1F;
constexpr std::uint32_t kRoundSides = 48;

bool same(const SurfaceVertex& a, const SurfaceVertex& b) {
    return a.normal == b.normal && a.uv == b.uv && a.color == b.color;
}

class SurfaceBuilder {
public:
    SurfaceBuilder(const Mesh& mesh, double creaseAngle, const Looks& looks)
        : mesh_(mesh),
          looks_(looks),
          creaseCosine_(static_cast<float>(std::cos(creaseAngle))),
          vertexOf_(3 * mesh.triangles.size()) {
        const Aabb bounds = boxAround(mesh.vertices);
        surface_.origin = middleOf(bounds);
        surface_.hasVertexColors = !looks.colors.empty();
        const double perArea = 1 / lengthSquared(sizeOf(bounds));
        for (const TriangleIndices& corners : mesh.triangles) {
            const Vec3 area = areaVector(triangleOf(mesh, corners)) * perArea;
            faces_.push_back({.normal = unitOr(area, {0, 1, 0}), .area = static_cast<float>(glm::length(area))});
        }
    }

    Surface build() && {
        Groups cornersAt(mesh_.vertices.size(), vertexOf_.size(),
                         [&](std::uint32_t corner) { return edgeStart(mesh_, corner); });
        for (std::size_t vertex = 0; vertex < cornersAt.size(); ++vertex) addVertices(cornersAt[vertex]);
        addPatches();
        return std::move(surface_);
    }

private:
    struct Facing {
        glm::vec3 normal{0};
        float area = 0;
    };

    /// Weighing by angle ignores how faces were triangulated, and by area keeps wide faces flat beside a bevel.
    [[nodiscard]] Facing shareOf(std::uint32_t corner) const {
        const Vec3& at = mesh_.vertices[edgeStart(mesh_, corner)];
        const Vec3 next = mesh_.vertices[edgeEnd(mesh_, corner)] - at;
        const Vec3 previous = mesh_.vertices[mesh_.triangles[corner / 3][(corner + 2) % 3]] - at;
        const double angle = std::atan2(glm::length(glm::cross(next, previous)), glm::dot(next, previous));
        return {.normal = faces_[corner / 3].normal, .area = faces_[corner / 3].area * static_cast<float>(angle)};
    }

    [[nodiscard]] glm::vec3 smoothNormal(const glm::vec3& own) const {
        Vec3 sum{0};
        for (const Facing& other : around_) {
            if (glm::dot(own, other.normal) >= creaseCosine_) sum += other.normal * other.area;
        }
        return unitOr(sum, own);
    }

    [[nodiscard]] SurfaceVertex vertexAt(std::uint32_t corner) const {
        const glm::vec3& facing = faces_[corner / 3].normal;
        const CornerLooks given =
            looks_.triangles.empty() ? CornerLooks{} : looks_.triangles[corner / 3].corners[corner % 3];
        SurfaceVertex vertex{.position = mesh_.vertices[edgeStart(mesh_, corner)] - surface_.origin};
        if (given.color < looks_.colors.size()) vertex.color = looks_.colors[given.color];
        if (given.uv < looks_.uvs.size()) {
            const Material& material = looks_.materials[looks_.triangles[corner / 3].material];
            vertex.uv = looks_.uvs[given.uv] * material.uvScale + material.uvOffset;
        }
        if (given.normal < looks_.normals.size()) vertex.normal = looks_.normals[given.normal];
        const float agreement = glm::dot(vertex.normal, facing);
        vertex.normal =
            std::abs(agreement) < kLeastAgreement ? smoothNormal(facing) : vertex.normal * glm::sign(agreement);
        return vertex;
    }

    /// One for each way that the corners at a point look.
    void addVertices(std::span<const std::uint32_t> corners) {
        around_.clear();
        for (std::size_t i = 0; i < corners.size(); i += corners.size() / kMostNeighbours + 1) {
            around_.push_back(shareOf(corners[i]));
        }
        std::vector<SurfaceVertex>& vertices = surface_.vertices;
        const std::size_t first = vertices.size();
        for (const std::uint32_t corner : corners) {
            const SurfaceVertex vertex = vertexAt(corner);
            std::size_t index = vertices.size() - std::min(vertices.size() - first, kMostNeighbours);
            while (index < vertices.size() && !same(vertices[index], vertex)) ++index;
            if (index == vertices.size()) vertices.push_back(vertex);
            vertexOf_[corner] = static_cast<std::uint32_t>(index);
        }
    }

    void addPatches() {
        Groups byMaterial(looks_.materials.size(), mesh_.triangles.size(),
                          [&](std::uint32_t i) { return looks_.triangles.empty() ? 0 : looks_.triangles[i].material; });
        surface_.indices.reserve(vertexOf_.size());
        for (std::size_t material = 0; material < byMaterial.size(); ++material) {
            if (byMaterial[material].empty()) continue;
            surface_.patches.push_back({.firstIndex = static_cast<std::uint32_t>(surface_.indices.size()),
                                        .indexCount = static_cast<std::uint32_t>(3 * byMaterial[material].size()),
                                        .color = looks_.materials[material].color,
                                        .texture = looks_.materials[material].texture});
            for (const std::size_t triangle : byMaterial[material]) {
                for (std::size_t i = 0; i < 3; ++i) surface_.indices.push_back(vertexOf_[3 * triangle + i]);
            }
        }
    }

    const Mesh& mesh_;
    const Looks& looks_;
    float creaseCosine_;
    std::vector<Facing> faces_;
    std::vector<Facing> around_;
    std::vector<std::uint32_t> vertexOf_;
    Surface surface_;
};

/// The (radius, y) of each ring of a round part, from the bottom up and without the poles.
std::vector<glm::dvec2> ringsOf(const Convex& part) {
    const double radius = part.halfSize.x;
    const double half = part.halfSize.y;
    if (part.kind == ConvexKind::Cylinder) return {{radius, -half}, {radius, half}};
    constexpr int kQuarter = kRoundSides / 4;
    std::vector<glm::dvec2> rings;
    for (int i = 1 - kQuarter; i < kQuarter; ++i) {
        const double latitude = std::numbers::pi / 2 * i / kQuarter;
        const glm::dvec2 onBall = radius * glm::dvec2{std::cos(latitude), std::sin(latitude)};
        if (i <= 0) rings.emplace_back(onBall.x, onBall.y - half);
        if (i > 0 || (i == 0 && half > 0)) rings.emplace_back(onBall.x, onBall.y + half);
    }
    return rings;
}

Mesh roundMesh(const Convex& part) {
    const double pole = part.halfSize.y + (part.kind == ConvexKind::Cylinder ? 0 : part.halfSize.x);
    const std::vector<glm::dvec2> rings = ringsOf(part);
    const auto at = [](std::size_t ring, std::uint32_t side) {
        return static_cast<std::uint32_t>(2 + ring * kRoundSides + side % kRoundSides);
    };
    Mesh mesh{.vertices = {{0, -pole, 0}, {0, pole, 0}}};
    for (std::size_t ring = 0; ring < rings.size(); ++ring) {
        for (std::uint32_t side = 0; side < kRoundSides; ++side) {
            const double angle = 2 * std::numbers::pi * side / kRoundSides;
            mesh.vertices.emplace_back(rings[ring].x * std::sin(angle), rings[ring].y, rings[ring].x * std::cos(angle));
            const bool last = ring + 1 == rings.size();
            mesh.triangles.push_back({at(ring, side), at(ring, side + 1), last ? 1 : at(ring + 1, side + 1)});
            mesh.triangles.push_back({at(ring, side + 1), at(ring, side), ring == 0 ? 0 : at(ring - 1, side)});
        }
    }
    return mesh;
}

Mesh flatMesh(const Polytope& polytope) {
    Mesh mesh{.vertices = polytope.vertices};
    for (const Face& face : polytope.faces) {
        const auto corners = cornersOf(polytope, face);
        for (std::size_t i = 2; i < corners.size(); ++i)
            mesh.triangles.push_back({corners[0], corners[i - 1], corners[i]});
    }
    return mesh;
}

}  // namespace

Looks followingRepair(Looks looks, std::span<const TriangleOrigin> origins) {
    if (looks.triangles.empty()) return looks;
    std::vector<TriangleLooks> kept;
    kept.reserve(origins.size());
    for (const TriangleOrigin& origin : origins) {
        TriangleLooks& triangle = kept.emplace_back(looks.triangles[origin.triangle]);
        if (origin.turned) std::swap(triangle.corners[1], triangle.corners[2]);
    }
    looks.triangles = std::move(kept);
    return looks;
}

Surface surfaceOf(const Mesh& mesh, double creaseAngle, const Looks& looks) {
    return SurfaceBuilder(mesh, creaseAngle, looks).build();
}

void append(Surface& whole, const Surface& part, const Pose& pose) {
    for (SurfacePatch patch : part.patches) {
        patch.firstIndex += static_cast<std::uint32_t>(whole.indices.size());
        SurfacePatch* last = whole.patches.empty() ? nullptr : &whole.patches.back();
        if (last != nullptr && last->color == patch.color && last->texture == patch.texture) {
            last->indexCount += patch.indexCount;
        } else {
            whole.patches.push_back(std::move(patch));
        }
    }
    const auto base = static_cast<std::uint32_t>(whole.vertices.size());
    for (const std::uint32_t index : part.indices) whole.indices.push_back(base + index);
    for (SurfaceVertex vertex : part.vertices) {
        vertex.position = toWorld(pose, part.origin + Vec3(vertex.position)) - whole.origin;
        vertex.normal = pose.orientation * Vec3(vertex.normal);
        whole.vertices.push_back(vertex);
    }
    whole.hasVertexColors = whole.hasVertexColors || part.hasVertexColors;
}

Mesh meshOf(const Convex& part) {
    Mesh placed;
    append(placed, part.polytope.faces.empty() ? roundMesh(part) : flatMesh(part.polytope), part.pose);
    return placed;
}

}  // namespace sinew
