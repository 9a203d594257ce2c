#include "stage/drawn_mesh.hpp"

#include <algorithm>
#include <map>
#include <sinew/internal/vectors.hpp>

namespace sinew::viewer {
namespace {

/// The longest edge of a surface that bends, as a share of the longest side of its bounds.
constexpr double kLongestEdge = 1.0 / 9;

/// Halves edges until none is too long. Only its length decides an edge's fate, so neighbours agree and no crack opens.
class Splitter {
public:
    Splitter(Surface& surface, double longest) : surface_(surface), longest_(longest) {}

    void add(Face face) {
        const auto length = [&](std::size_t edge) {
            return glm::distance(surface_.vertices[face[edge]].position,
                                 surface_.vertices[face[(edge + 1) % 3]].position);
        };
        const std::array lengths{length(0), length(1), length(2)};
        const auto* const longest = std::ranges::max_element(lengths);
        if (*longest <= longest_) {
            surface_.indices.insert(surface_.indices.end(), face.begin(), face.end());
            return;
        }
        std::ranges::rotate(face, face.begin() + (longest - lengths.data()));
        const std::uint32_t middle = middleOf(face[0], face[1]);
        add({face[0], middle, face[2]});
        add({middle, face[1], face[2]});
    }

private:
    std::uint32_t middleOf(std::uint32_t first, std::uint32_t second) {
        const auto [found, isNew] =
            middles_.try_emplace(std::minmax(first, second), static_cast<std::uint32_t>(surface_.vertices.size()));
        if (isNew) {
            const SurfaceVertex a = surface_.vertices[first];
            const SurfaceVertex b = surface_.vertices[second];
            surface_.vertices.push_back({(a.position + b.position) / 2.0F, (a.normal + b.normal) / 2.0F,
                                         (a.uv + b.uv) / 2.0F, (a.color + b.color) / 2.0F});
        }
        return found->second;
    }

    Surface& surface_;
    double longest_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> middles_;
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

SkinnedSurface skinnedSurface(const Shape& shape, const World& world, BodyId body) {
    const Surface& whole = surfaceOf(shape);
    const Aabb bounds = boundsOf(shape);
    const Vec3 size = bounds.high - bounds.low;
    Surface surface = whole;
    surface.indices.clear();
    if (surface.patches.empty()) surface.patches = {{.indexCount = static_cast<std::uint32_t>(whole.indices.size())}};
    Splitter splitter(surface, kLongestEdge * std::max({size.x, size.y, size.z}));
    for (SurfacePatch& patch : surface.patches) {
        const auto first = static_cast<std::uint32_t>(surface.indices.size());
        for (std::size_t i = patch.firstIndex; i < patch.firstIndex + patch.indexCount; i += 3) {
            splitter.add({whole.indices[i], whole.indices[i + 1], whole.indices[i + 2]});
        }
        patch.firstIndex = first;
        patch.indexCount = static_cast<std::uint32_t>(surface.indices.size()) - first;
    }
    std::vector<SkinWeights> weights = skinWeights(world, body, meshOf(surface).vertices);
    return {std::move(surface), std::move(weights)};
}

Mesh drawnMesh(const Stage& stage, BodyId body) {
    const Actor& actor = stage.actor(body);
    const World& world = stage.world();
    if (actor.type == BodyType::Particles) {
        return actor.faces.empty() ? Mesh{} : Mesh{world.particles(body).positions, actor.faces};
    }
    std::vector<ParticleDeformation> deformation;
    skinDeformation(world, body, deformation);
    Mesh mesh = deformation.empty() ? meshOf(surfaceOf(actor.shape))
                                    : deformedMesh(skinnedSurface(actor.shape, world, body), deformation);
    const Pose pose = world.pose(body);
    for (Vec3& vertex : mesh.vertices) vertex = toWorld(pose, vertex);
    return mesh;
}

}  // namespace sinew::viewer
