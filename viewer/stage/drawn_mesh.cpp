#include "stage/drawn_mesh.hpp"

#include <algorithm>
#include <map>
#include <numbers>
#include <sinew/internal/vectors.hpp>

namespace sinew::viewer {
namespace {

/// The finest resolution that the engine gives a body by default.
constexpr int kMaxDefaultResolution = 12;

/// m: the diagonal of a square half a cell wide, which puts two edges or more along each cell.
double maxEdgeLength(const Entity& entity) {
    const double cell = largest(sizeOf(boundsOf(entity.shape))) / entity.resolution.value_or(kMaxDefaultResolution);
    return cell / std::numbers::sqrt2;
}

/// Longest-edge bisection. Whether an edge splits depends only on its length, so neighbours agree and no crack opens.
class EdgeSplitter {
public:
    EdgeSplitter(Surface& surface, double longest) : surface_(surface), maxLength_(longest) {}

    void add(Face face) {
        const auto length = [&](std::size_t edge) {
            return glm::distance(surface_.vertices[face[edge]].position,
                                 surface_.vertices[face[(edge + 1) % 3]].position);
        };
        const std::array lengths{length(0), length(1), length(2)};
        const auto* const longest = std::ranges::max_element(lengths);
        if (*longest <= maxLength_) {
            surface_.indices.insert(surface_.indices.end(), face.begin(), face.end());
            return;
        }
        std::ranges::rotate(face, face.begin() + (longest - lengths.data()));
        const std::uint32_t midpoint = midpointOf(face[0], face[1]);
        add({face[0], midpoint, face[2]});
        add({midpoint, face[1], face[2]});
    }

private:
    std::uint32_t midpointOf(std::uint32_t first, std::uint32_t second) {
        const auto [found, isNew] =
            midpoints_.try_emplace(std::minmax(first, second), static_cast<std::uint32_t>(surface_.vertices.size()));
        if (isNew) {
            const SurfaceVertex a = surface_.vertices[first];
            const SurfaceVertex b = surface_.vertices[second];
            surface_.vertices.push_back({(a.position + b.position) / 2.0F, (a.normal + b.normal) / 2.0F,
                                         (a.uv + b.uv) / 2.0F, (a.color + b.color) / 2.0F});
        }
        return found->second;
    }

    Surface& surface_;
    double maxLength_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> midpoints_;
};

Mesh meshOf(const Surface& surface) {
    Mesh mesh;
    for (const SurfaceVertex& vertex : surface.vertices) {
        mesh.vertices.push_back(surface.origin + Vec3(vertex.position));
    }
    for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
        mesh.triangles.push_back({surface.indices[i], surface.indices[i + 1], surface.indices[i + 2]});
    }
    return mesh;
}

Mesh deformedMesh(const SkinnedSurface& skin, const std::vector<ParticleDeformation>& deformation) {
    Mesh mesh = meshOf(skin.surface);
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        const SkinWeights& vertex = skin.weights[i];
        for (std::size_t k = 0; k < kSkinParticles; ++k) {
            mesh.vertices[i] += Vec3(vertex.weights[k] * deformation[vertex.particles[k]].offset);
        }
    }
    return mesh;
}

}  // namespace

SkinnedSurface skinnedSurface(const World& world, const Entity& entity) {
    const Surface& whole = surfaceOf(entity.shape);
    Surface surface = whole;
    surface.indices.clear();
    if (surface.patches.empty()) surface.patches = {{.indexCount = static_cast<std::uint32_t>(whole.indices.size())}};
    EdgeSplitter splitter(surface, maxEdgeLength(entity));
    for (SurfacePatch& patch : surface.patches) {
        const auto first = static_cast<std::uint32_t>(surface.indices.size());
        for (std::size_t i = patch.firstIndex; i < patch.firstIndex + patch.indexCount; i += 3) {
            splitter.add({whole.indices[i], whole.indices[i + 1], whole.indices[i + 2]});
        }
        patch.firstIndex = first;
        patch.indexCount = static_cast<std::uint32_t>(surface.indices.size()) - first;
    }
    std::vector<SkinWeights> weights = skinWeights(world, entity.id, meshOf(surface).vertices);
    return {std::move(surface), std::move(weights)};
}

Mesh drawnMesh(const Stage& stage, BodyId body) {
    const Entity& entity = stage.entity(body);
    const World& world = stage.world();
    if (entity.type == BodyType::Particles) {
        return entity.faces.empty() ? Mesh{} : Mesh{world.particles(body).positions, entity.faces};
    }
    std::vector<ParticleDeformation> deformation;
    skinDeformation(world, body, deformation);
    Mesh mesh = deformation.empty() ? meshOf(surfaceOf(entity.shape))
                                    : deformedMesh(skinnedSurface(world, entity), deformation);
    const Pose pose = world.pose(body);
    for (Vec3& vertex : mesh.vertices) vertex = toWorld(pose, vertex);
    return mesh;
}

}  // namespace sinew::viewer
