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

}  // namespace

std::optional<Surface> deformedSurfaceOf(const World& world, const Entity& entity) {
    if (entity.cloth && entity.drawnAs.data() != nullptr) {
        std::vector<Vec3> points = world.particles(entity.id).positions;
        const Pose pose = world.pose(entity.id);
        for (Vec3& point : points) point = toLocal(pose, point);
        return entity.cloth->thinAt(points);
    }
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
