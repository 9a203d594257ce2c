#include "stage/drawn_mesh.hpp"

namespace sinew::viewer {
namespace {

std::vector<Vec3> restPoints(const debug::Surface& surface) {
    std::vector<Vec3> points;
    points.reserve(surface.vertices.size());
    for (const debug::SurfaceVertex& vertex : surface.vertices)
        points.push_back(surface.origin + Vec3(vertex.position));
    return points;
}

}  // namespace

std::vector<debug::SkinWeights> surfaceWeights(const World& world, BodyId skeleton, const debug::Surface& surface) {
    return debug::skinWeights(world, skeleton, restPoints(surface));
}

Mesh drawnMesh(const Stage& stage, BodyId body) {
    const Actor& actor = stage.actor(body);
    const World& world = stage.world();
    if (actor.type == BodyType::Particles) {
        return actor.faces.empty() ? Mesh{} : Mesh{world.particles(body).positions, actor.faces};
    }
    const debug::Surface& surface = debug::surfaceOf(actor.shape);
    Mesh mesh{.vertices = restPoints(surface)};
    std::vector<debug::ParticleDeformation> deformation;
    debug::deformation(world, body, deformation);
    if (!deformation.empty()) {
        const std::vector<debug::SkinWeights> weights = surfaceWeights(world, body, surface);
        for (std::size_t i = 0; i < weights.size(); ++i) {
            for (std::size_t k = 0; k < debug::kSkinParticles; ++k) {
                mesh.vertices[i] += Vec3(weights[i].weights[k] * deformation[weights[i].particles[k]].offset);
            }
        }
    }
    const Pose pose = world.pose(body);
    for (Vec3& vertex : mesh.vertices) vertex = pose.position + pose.orientation * vertex;
    for (std::size_t i = 0; i + 2 < surface.indices.size(); i += 3) {
        mesh.triangles.push_back({surface.indices[i], surface.indices[i + 1], surface.indices[i + 2]});
    }
    return mesh;
}

}  // namespace sinew::viewer
