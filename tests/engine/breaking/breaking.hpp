// Brittle shapes for tests, and ways to measure what is left of them.
#pragma once

#include <map>

#include "engine/deformable/deformables.hpp"
#include "support/sample_meshes.hpp"

namespace sinew::test {

/// m³. It is what the triangles enclose if they are closed.
inline double enclosedVolume(const Mesh& mesh) {
    double volume = 0;
    const Vec3 origin = mesh.vertices.at(0);
    for (const auto& [a, b, c] : mesh.triangles)
        volume +=
            glm::dot(mesh.vertices[a] - origin, glm::cross(mesh.vertices[b] - origin, mesh.vertices[c] - origin)) / 6;
    return volume;
}

/// The length of the sum of the faces' vector areas over their area, which is 0 for a closed surface.
inline double openness(const Mesh& mesh) {
    Vec3 sum{0};
    double area = 0;
    for (const auto& [a, b, c] : mesh.triangles) {
        const Vec3 normal = glm::cross(mesh.vertices[b] - mesh.vertices[a], mesh.vertices[c] - mesh.vertices[a]);
        sum += normal;
        area += glm::length(normal);
    }
    return glm::length(sum) / area;
}

/// A cup about y, from 0 to `size` high and as wide, with walls a tenth as thick.
inline Mesh cupMesh(double size) {
    Outline profile{{0, 0}, {0.5, 0}, {0.5, 1}, {0.4, 1}, {0.4, 0.1}, {0, 0.1}};
    for (glm::dvec2& point : profile) point *= size;
    return spun(profile, 16);
}

/// Each kind of shape in turn as `kind` rises, reaching about `size` (m) from its origin.
inline Shape anyShape(Dice& dice, std::uint32_t kind, double size) {
    switch (kind % (Dice::kConvexKinds + 4)) {
        case Dice::kConvexKinds:
            return mesh(torusMesh(0.7 * size, dice.between(0.1, 0.3) * size, 16, 8));
        case Dice::kConvexKinds + 1:
            return mesh(cupMesh(size));
        case Dice::kConvexKinds + 2:
            return compound(
                {{box(Vec3{2, 0.4, 0.6} * size)}, {box(Vec3{0.4, 1, 0.6} * size), Vec3{0.8, 0.7, 0} * size}});
        case Dice::kConvexKinds + 3:
            return box(Vec3{2, 1.4, dice.between(0.01, 0.1)} * size);
        default:
            return dice.convex(kind % (Dice::kConvexKinds + 4), size);
    }
}

/// Steps until something breaks, and returns the first report.
inline std::optional<Fracture> firstFracture(Lab& lab, double seconds) {
    for (const double end = lab.time() + seconds; lab.time() < end;) {
        lab.step();
        if (!lab.fractures().empty()) return lab.fractures().front();
    }
    return std::nullopt;
}

/// Those with mass.
inline std::vector<BodyId> movingBodies(const World& world) {
    std::vector<BodyId> bodies = world.bodies();
    std::erase_if(bodies, [&](BodyId body) { return world.state(body).mass == 0; });
    return bodies;
}

inline double massOf(const World& world, const std::vector<BodyId>& bodies) {
    double mass = 0;
    for (const BodyId body : bodies) mass += world.state(body).mass;
    return mass;
}

inline double drawnVolumeOf(const World& world, const std::vector<BodyId>& bodies) {
    double volume = 0;
    for (const BodyId body : bodies) volume += enclosedVolume(world.triangles(body));
    return volume;
}

/// 2 m square and 20 kg, across the x axis.
inline BodyDef pane() { return {.shape = box({0.1, 2, 2}), .mass = 20, .breakSpeed = 2}; }

inline BodyDef shot(const Vec3& from, const Vec3& velocity) {
    return {.shape = sphere(0.05), .position = from, .velocity = velocity, .mass = 0.5};
}

/// `def`, just over the ground and moving down at `speed` (m/s).
inline BodyDef landing(BodyDef def, double speed) {
    World world({.threads = 1});
    def.position.y -= world.bounds(world.add(def)).low.y - 0.001;
    def.velocity = -kY * speed;
    return def;
}

}  // namespace sinew::test
