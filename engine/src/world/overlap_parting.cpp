#include "world/overlap_parting.hpp"

#include "collision/casts.hpp"
#include "world/couplings.hpp"

namespace sinew {
namespace {

/// m by which a body's surface may differ from its collider's. A rope or cloth has no inside.
double uncertaintyOf(const BodySet& bodies, const Body& body) {
    const Deformable* deformable = bodies.deformableOf(body);
    if (deformable == nullptr) return 0;
    return deformable->embedding() != nullptr ? deformable->maxOffset() + deformable->layout().radius() / 2 : kInfinity;
}

/// m: the move of `b` that undoes the deepest overlap of which the colliders can be sure.
std::optional<Vec3> wayOut(const BodySet& bodies, const Body& a, const Body& b) {
    const double uncertainty = uncertaintyOf(bodies, a) + uncertaintyOf(bodies, b);
    if (uncertainty == kInfinity) return std::nullopt;
    const SweptCollider first = sweptColliderAt(*a.collider, a.pose());
    const SweptCollider second = sweptColliderAt(*b.collider, b.pose());
    const NearestSubShapes deepest = nearestSubShapes(first, second, 0);
    if (-deepest.distance <= uncertainty) return std::nullopt;
    const PlacedPair placed(first, second, deepest.subShapes);
    SimplexCache cache;
    return separation(placed.a, placed.b, 0, cache).normal * -deepest.distance;
}

void shift(BodySet& bodies, std::uint32_t index, const Vec3& offset, const Vec3& velocity) {
    Body& body = bodies[index];
    if (!body.isDynamic()) return;
    body.wasPushedOut = true;
    if (Deformable* solid = bodies.deformableOf(body)) {
        solid->move({}, {offset});
        solid->addVelocity(velocity, Vec3{0});
        bodies.followEdit(index);
    } else {
        body.position += body.freeLinear(offset);
        body.velocity += body.freeLinear(velocity);
    }
}

}  // namespace

void findSolidOverlaps(WorldState& state) {
    BodySet& bodies = state.bodies;
    if (!bodies.hasDeformables()) return;
    for (Deformable& deformable : bodies.deformables()) deformable.overlaps.clear();
    for (ContactPair& pair : state.contacts.awakePairs()) {
        const std::optional<BodyPair> coupling = pair.mayStartInside ? couplingOf(bodies, pair) : std::nullopt;
        if (!coupling) continue;
        const std::optional<Vec3> way = wayOut(bodies, bodies[coupling->a], bodies[coupling->b]);
        pair.mayStartInside = way.has_value();
        if (way) bodies.deformableOf(bodies[coupling->a])->overlaps.push_back({coupling->b, *way});
    }
}

void partSolidOverlaps(WorldState& state) {
    BodySet& bodies = state.bodies;
    if (!bodies.hasDeformables()) return;
    for (const std::uint32_t a : state.islands.awakeBodies()) {
        const Deformable* solid = bodies.deformableOf(bodies[a]);
        if (solid == nullptr) continue;
        for (const auto& [b, way] : solid->overlaps) {
            const Vec3 normal = glm::normalize(way);
            const double inverseMass = bodies[b].inverseMass * bodies[b].mobilityAlong(normal);
            const double share = inverseMass / (inverseMass + bodies[a].inverseMass);
            const Vec3 offset = normal * std::min(glm::length(way), kDepenetrationSpeed * state.stepTime());
            const Vec3 velocity = normal * std::max(glm::dot(bodies[a].velocity - bodies[b].velocity, normal), 0.0);
            shift(bodies, a, offset * (share - 1), velocity * (share - 1));
            shift(bodies, b, offset * share, velocity * share);
        }
    }
}

}  // namespace sinew
