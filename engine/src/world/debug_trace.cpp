#include <numbers>
#include <sinew/internal/portable_math.hpp>

#include "geometry/solid.hpp"
#include "world/simulation.hpp"

namespace sinew::debug {
namespace {

/// The core's vertices. A cylinder's rims are sampled.
std::vector<Vec3> cornersOf(const PlacedConvex& shape) {
    constexpr std::uint32_t kRimPoints = 32;
    std::vector<Vec3> corners;
    if (shape.kind != ConvexKind::Cylinder) {
        for (std::uint32_t i = 0; i < std::max<std::size_t>(shape.vertices.size(), 2); ++i)
            corners.push_back(vertexOf(shape, i));
        return corners;
    }
    for (std::uint32_t i = 0; i < 2 * kRimPoints; ++i) {
        const double angle = 2 * std::numbers::pi * i / kRimPoints;
        corners.push_back(
            support(shape, shape.rotation * Vec3{portable::cos(angle), i < kRimPoints ? -1 : 1, portable::sin(angle)})
                .point);
    }
    return corners;
}

Mesh differenceOf(const PlacedConvex& a, const PlacedConvex& b) {
    Mesh mesh;
    const std::vector<Vec3> cornersB = cornersOf(b);
    for (const Vec3& onA : cornersOf(a)) {
        for (const Vec3& onB : cornersB) mesh.vertices.push_back(onA - onB);
    }
    // Round cores can leave it a point, a segment or a flat polygon, which is then given as its corners alone.
    const std::optional<Polytope> hull = convexHull(mesh.vertices);
    return hull ? polytopeMesh(*hull) : mesh;
}

struct Closest {
    SweptCollider a{};
    SweptCollider b{};
    NearestSubShapes nearest{};
};

/// Looks farther and farther, so that a large surface is not searched whole.
Closest closestOf(const WorldState& state, const Entity& entityA, const Entity& entityB) {
    Closest closest;
    // What is found beyond the reach may not be the nearest.
    for (int doublings = -8; closest.nearest.distance > std::ldexp(1.0, doublings - 1); ++doublings) {
        for (const std::uint32_t bodyA : entityA.bodies) {
            for (const std::uint32_t bodyB : entityB.bodies) {
                const SweptCollider a = state.bodies.colliderOf(bodyA);
                const SweptCollider b = state.bodies.colliderOf(bodyB);
                const bool flipped = b.collider->isMesh();
                NearestSubShapes found = nearestSubShapes(flipped ? b : a, flipped ? a : b, std::ldexp(1.0, doublings));
                if (flipped) std::swap(found.subShapes.a, found.subShapes.b);
                if (found.distance < closest.nearest.distance) closest = {a, b, found};
            }
        }
    }
    return closest;
}

}  // namespace

CollisionTrace traceCollision(const World& world, BodyId a, BodyId b) {
    const WorldState& state = world.internals().state;
    const Entity& entityA = state.entities.at(a, "a");
    const Entity& entityB = state.entities.at(b, "b");
    if (a == b) throw Error("b must be another body than a");
    if (entityA.shape->collider().isMesh() && entityB.shape->collider().isMesh()) {
        throw Error("a and b are both static meshes, which never collide");
    }
    const Closest closest = closestOf(state, entityA, entityB);
    TriangleCorners corners;
    const PlacedConvex subShapeA = closest.a.subShape(closest.nearest.subShapes.a, corners);
    const PlacedConvex subShapeB = closest.b.subShape(closest.nearest.subShapes.b, corners);

    CollisionTrace trace{.difference = differenceOf(subShapeA, subShapeB),
                         .rounding = subShapeA.radius + subShapeB.radius};
    Simplex simplex;
    const Separation found = separationFromScratch(subShapeA, subShapeB, kInfinity, simplex, &trace.steps);
    trace.normal = found.normal;
    trace.separation = found.distance;
    trace.pointB = found.coreB - found.normal * subShapeB.radius;
    trace.pointA = trace.pointB - found.normal * found.distance;
    return trace;
}

}  // namespace sinew::debug
