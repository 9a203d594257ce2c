// The triangles that are drawn for a body.
#include <numbers>
#include <sinew/internal/portable_math.hpp>
#include <sinew/internal/skin.hpp>

#include "world/readings.hpp"
#include "world/simulation.hpp"

namespace sinew {
namespace {

constexpr std::uint32_t kTubeSides = 8;

/// Adds a coarse capsule, which is a ball if its ends coincide.
void appendTube(Mesh& mesh, const Vec3& from, const Vec3& to, double radius) {
    constexpr double kQuarter = std::numbers::pi / 4;
    const Vec3 axis = unitOr(to - from, {0, 1, 0});
    const Vec3 across = perpendicular(axis);
    const auto pole = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), {from - axis * radius, to + axis * radius});
    const std::array<std::pair<Vec3, double>, 4> rings{{{from, -kQuarter}, {from, 0}, {to, 0}, {to, kQuarter}}};
    const auto at = [&](std::uint32_t ring, std::uint32_t side) {
        return pole + 2 + ring * kTubeSides + side % kTubeSides;
    };
    for (std::uint32_t ring = 0; ring < rings.size(); ++ring) {
        const auto& [center, latitude] = rings[ring];
        for (std::uint32_t side = 0; side < kTubeSides; ++side) {
            const Vec3 outward = rotationBy(axis * (2 * std::numbers::pi * side / kTubeSides)) * across;
            mesh.vertices.push_back(center +
                                    (outward * portable::cos(latitude) + axis * portable::sin(latitude)) * radius);
            const bool last = ring + 1 == rings.size();
            mesh.triangles.push_back({at(ring, side), at(ring, side + 1), last ? pole + 1 : at(ring + 1, side + 1)});
            mesh.triangles.push_back({at(ring, side + 1), at(ring, side), ring == 0 ? pole : at(ring - 1, side)});
        }
    }
}

Mesh trianglesOfParticles(const WorldState& state, const Entity& entity) {
    const std::vector<Vec3> positions = particlesOf(state, entity).positions;
    const BodyDef& def = *entity.def;
    Mesh mesh = def.faces.empty() ? Mesh{} : Mesh{positions, def.faces};
    if (const Deformable* deformable = state.bodies.deformableOf(state.bodies[entity.bodies[0]])) {
        for (const MeshFace& face : deformable->layout().mesh().faces) {
            if (!face.isTriangle())
                appendTube(mesh, positions[face.vertices[0]], positions[face.vertices[1]], def.radius);
        }
    } else if (def.faces.empty()) {
        for (const Vec3& position : positions) appendTube(mesh, position, position, def.radius);
    }
    return mesh;
}

}  // namespace

Mesh World::triangles(BodyId body) const {
    const WorldState& state = simulation_->state;
    const Entity& entity = state.entities.at(body);
    if (entity.isParticles()) return trianglesOfParticles(state, entity);

    std::vector<ParticleDeformation> deformation;
    skinDeformation(*this, body, deformation);
    const SkinnedSurface* skin = deformation.empty() ? nullptr : &skinnedSurface(*this, body);
    const Surface& surface = skin != nullptr ? skin->surface : surfaceOf(entity.def->shape);
    const Pose placement = pose(body);
    Mesh mesh;
    mesh.vertices.reserve(surface.vertices.size());
    for (std::size_t i = 0; i < surface.vertices.size(); ++i) {
        Vec3 point = surface.origin + Vec3(surface.vertices[i].position);
        for (std::size_t k = 0; skin != nullptr && k < kSkinParticles; ++k)
            point += Vec3(skin->weights[i].weights[k] * deformation[skin->weights[i].particles[k]].offset);
        mesh.vertices.push_back(toWorld(placement, point));
    }
    mesh.triangles.reserve(surface.indices.size() / 3);
    for (std::size_t i = 0; i < surface.indices.size(); i += 3)
        mesh.triangles.push_back({surface.indices[i], surface.indices[i + 1], surface.indices[i + 2]});
    return mesh;
}

}  // namespace sinew
