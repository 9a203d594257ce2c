#include "geometry/surface.hpp"

#include <sinew/internal/portable_math.hpp>
#include <sinew/internal/yield.hpp>

namespace sinew {
namespace {

/// At a vertex of higher valence, such as the hub of a fan, only this many faces are compared.
constexpr std::size_t kMaxValence = 64;
/// A file's normal is replaced if the cosine of its angle to the face normal is under this in magnitude.
constexpr float kMinNormalCosine = 0.1F;

bool hasSameAttributes(const SurfaceVertex& a, const SurfaceVertex& b) {
    return a.normal == b.normal && a.uv == b.uv && a.color == b.color;
}

Buckets trianglesByMaterial(std::size_t count, const MeshAttributes& attributes) {
    return {attributes.materials.size(), count,
            [&](std::uint32_t i) { return attributes.triangles.empty() ? 0 : attributes.triangles[i].material; }};
}

class SurfaceBuilder {
public:
    SurfaceBuilder(const Mesh& mesh, double creaseAngle, const MeshAttributes& attributes)
        : mesh_(mesh),
          attributes_(attributes),
          creaseCosine_(static_cast<float>(portable::cos(creaseAngle))),
          vertexOf_(3 * mesh.triangles.size()) {
        const Aabb bounds = boxAround(mesh.vertices);
        surface_.origin = middleOf(bounds);
        const double perArea = 1 / lengthSquared(sizeOf(bounds));
        for (const TriangleIndices& corners : mesh.triangles) {
            const Vec3 area = areaVector(triangleOf(mesh, corners)) * perArea;
            faces_.push_back({.normal = unitOr(area, {0, 1, 0}), .weight = static_cast<float>(glm::length(area))});
        }
        for (std::size_t i = 0; i < attributes.triangles.size(); ++i)
            faces_[i].group = attributes.triangles[i].smoothingGroup;
    }

    Surface build() && {
        Buckets cornersAt(mesh_.vertices.size(), vertexOf_.size(),
                          [&](std::uint32_t corner) { return edgeStart(mesh_, corner); });
        for (std::size_t vertex = 0; vertex < cornersAt.size(); ++vertex) addVertices(cornersAt[vertex]);
        addPatches();
        return std::move(surface_);
    }

private:
    struct WeightedNormal {
        glm::vec3 normal{0};
        float weight = 0;
        std::uint32_t group = kNoIndex;
    };

    /// The weight is corner angle x face area. The angle makes it independent of the triangulation, and the area keeps
    /// large faces flat beside a bevel.
    [[nodiscard]] WeightedNormal weightedNormalAt(std::uint32_t corner) const {
        const Vec3& at = mesh_.vertices[edgeStart(mesh_, corner)];
        const Vec3 next = mesh_.vertices[edgeEnd(mesh_, corner)] - at;
        const Vec3 previous = mesh_.vertices[mesh_.triangles[corner / 3][(corner + 2) % 3]] - at;
        const double angle = portable::atan2(glm::length(glm::cross(next, previous)), glm::dot(next, previous));
        WeightedNormal weighted = faces_[corner / 3];
        weighted.weight *= static_cast<float>(angle);
        return weighted;
    }

    [[nodiscard]] glm::vec3 smoothNormal(const WeightedNormal& own) const {
        if (own.group == TriangleAttributes::kFlat) return own.normal;
        Vec3 sum{0};
        for (const WeightedNormal& other : incident_) {
            if (other.group == own.group &&
                (own.group != kNoIndex || glm::dot(own.normal, other.normal) >= creaseCosine_))
                sum += other.normal * other.weight;
        }
        return unitOr(sum, own.normal);
    }

    [[nodiscard]] SurfaceVertex vertexAt(std::uint32_t corner) const {
        const glm::vec3& faceNormal = faces_[corner / 3].normal;
        const CornerAttributes given =
            attributes_.triangles.empty() ? CornerAttributes{} : attributes_.triangles[corner / 3].corners[corner % 3];
        SurfaceVertex vertex{.position = mesh_.vertices[edgeStart(mesh_, corner)] - surface_.origin};
        if (given.color < attributes_.colors.size()) vertex.color = attributes_.colors[given.color];
        if (given.uv < attributes_.uvs.size()) {
            const MeshMaterial& material = attributes_.materials[attributes_.triangles[corner / 3].material];
            vertex.uv = attributes_.uvs[given.uv] * material.uvScale + material.uvOffset;
        }
        if (given.normal < attributes_.normals.size()) vertex.normal = attributes_.normals[given.normal];
        const float cosine = glm::dot(vertex.normal, faceNormal);
        vertex.normal =
            std::abs(cosine) < kMinNormalCosine ? smoothNormal(faces_[corner / 3]) : vertex.normal * glm::sign(cosine);
        return vertex;
    }

    /// Adds one vertex for each distinct set of attributes among the corners at a position.
    void addVertices(std::span<const std::uint32_t> corners) {
        incident_.clear();
        for (std::size_t i = 0; i < corners.size(); i += corners.size() / kMaxValence + 1) {
            incident_.push_back(weightedNormalAt(corners[i]));
        }
        std::vector<SurfaceVertex>& vertices = surface_.vertices;
        const std::size_t first = vertices.size();
        for (const std::uint32_t corner : corners) {
            yieldToHostSometimes();
            const SurfaceVertex vertex = vertexAt(corner);
            std::size_t index = vertices.size() - std::min(vertices.size() - first, kMaxValence);
            while (index < vertices.size() && !hasSameAttributes(vertices[index], vertex)) ++index;
            if (index == vertices.size()) vertices.push_back(vertex);
            vertexOf_[corner] = static_cast<std::uint32_t>(index);
        }
    }

    void addPatches() {
        Buckets byMaterial = trianglesByMaterial(mesh_.triangles.size(), attributes_);
        surface_.indices.reserve(vertexOf_.size());
        for (std::size_t material = 0; material < byMaterial.size(); ++material) {
            if (byMaterial[material].empty()) continue;
            surface_.patches.push_back({.firstIndex = static_cast<std::uint32_t>(surface_.indices.size()),
                                        .indexCount = static_cast<std::uint32_t>(3 * byMaterial[material].size()),
                                        .material = attributes_.materials[material].material});
            for (const std::size_t triangle : byMaterial[material]) {
                for (std::size_t i = 0; i < 3; ++i) surface_.indices.push_back(vertexOf_[3 * triangle + i]);
            }
        }
    }

    const Mesh& mesh_;
    const MeshAttributes& attributes_;
    float creaseCosine_;
    std::vector<WeightedNormal> faces_;
    std::vector<WeightedNormal> incident_;
    std::vector<std::uint32_t> vertexOf_;
    Surface surface_;
};

}  // namespace

MeshAttributes remappedAttributes(MeshAttributes attributes, std::span<const TriangleOrigin> origins) {
    if (attributes.triangles.empty()) return attributes;
    std::vector<TriangleAttributes> kept;
    kept.reserve(origins.size());
    for (const TriangleOrigin& origin : origins) {
        TriangleAttributes& triangle = kept.emplace_back(attributes.triangles[origin.triangle]);
        if (origin.flipped) std::swap(triangle.corners[1], triangle.corners[2]);
    }
    attributes.triangles = std::move(kept);
    return attributes;
}

Surface surfaceOf(const Mesh& mesh, double creaseAngle, const MeshAttributes& attributes) {
    return SurfaceBuilder(mesh, creaseAngle, attributes).build();
}

std::vector<std::uint32_t> placesInSurface(std::size_t triangleCount, const MeshAttributes& attributes) {
    Buckets byMaterial = trianglesByMaterial(triangleCount, attributes);
    std::vector<std::uint32_t> places(triangleCount);
    std::uint32_t next = 0;
    for (std::size_t material = 0; material < byMaterial.size(); ++material) {
        for (const std::uint32_t triangle : byMaterial[material]) places[triangle] = next++;
    }
    return places;
}

void append(Surface& whole, const Surface& part, const Pose& pose) {
    for (SurfacePatch patch : part.patches) {
        patch.firstIndex += static_cast<std::uint32_t>(whole.indices.size());
        SurfacePatch* last = whole.patches.empty() ? nullptr : &whole.patches.back();
        if (last != nullptr && last->material == patch.material && last->inside == patch.inside) {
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
}

}  // namespace sinew
