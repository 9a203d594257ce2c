#include "media/deformed_surface.hpp"

namespace sinew::viewer {
namespace {

Surface surfaceOfParticles(const World& world, BodyId body) {
    const Mesh mesh = world.triangles(body);
    const Pose pose = world.pose(body);
    std::vector<Vec3> points;
    points.reserve(mesh.vertices.size());
    for (const Vec3& vertex : mesh.vertices) points.push_back(toLocal(pose, vertex));
    const std::vector<Vec3> normals = vertexNormals(points, mesh.triangles);
    Surface surface;
    for (std::size_t i = 0; i < points.size(); ++i) surface.vertices.push_back({points[i], normals[i]});
    for (const Face& face : mesh.triangles) surface.indices.insert(surface.indices.end(), face.begin(), face.end());
    return surface;
}

/// `plain` begins with a cloth's particles and faces. What follows is its ropes, which stay plain.
Surface withSkin(const Surface& plain, const ClothSkin& skin) {
    Surface surface = skin.surface;
    for (std::size_t i = 0; i < surface.vertices.size(); ++i) {
        surface.vertices[i].position = plain.vertices[skin.particles[i]].position;
        surface.vertices[i].normal = plain.vertices[skin.particles[i]].normal;
    }
    const std::span ropes = std::span(plain.indices).subspan(surface.indices.size());
    if (ropes.empty()) return surface;
    surface.patches.push_back(
        {static_cast<std::uint32_t>(surface.indices.size()), static_cast<std::uint32_t>(ropes.size())});
    const std::uint32_t first = std::ranges::min(ropes);
    for (const std::uint32_t index : ropes)
        surface.indices.push_back(index - first + static_cast<std::uint32_t>(skin.particles.size()));
    surface.vertices.insert(surface.vertices.end(), plain.vertices.begin() + first, plain.vertices.end());
    return surface;
}

}  // namespace

std::optional<Surface> deformedSurfaceOf(const World& world, const Entity& entity) {
    if (entity.cloth && entity.drawnAs.data() != nullptr)
        return withSkin(surfaceOfParticles(world, entity.id), entity.cloth->skin());
    if (entity.type == BodyType::Particles) return surfaceOfParticles(world, entity.id);
    std::vector<ParticleDeformation> particles;
    skinDeformation(world, entity.id, particles);
    if (particles.empty()) return std::nullopt;
    const SkinnedSurface& skin = skinnedSurface(world, entity.id);
    Surface surface = skin.surface;
    for (std::size_t i = 0; i < surface.vertices.size(); ++i) {
        SurfaceVertex& vertex = surface.vertices[i];
        glm::mat3 g{0};
        for (std::size_t k = 0; k < kSkinParticles; ++k) {
            const ParticleDeformation& particle = particles[skin.weights[i].particles[k]];
            vertex.position += particle.offset * skin.weights[i].weights[k];
            g += particle.gradient * skin.weights[i].weights[k];
        }
        const glm::mat3 cofactor{glm::cross(g[1], g[2]), glm::cross(g[2], g[0]), glm::cross(g[0], g[1])};
        vertex.normal = unitOr(cofactor * vertex.normal, vertex.normal);
    }
    return surface;
}

}  // namespace sinew::viewer
