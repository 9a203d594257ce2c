// Questions about where things are: bounds, contacts, casts and overlaps.
#include "world/deformable_queries.hpp"
#include "world/simulation.hpp"
#include "world/validation.hpp"

namespace sinew {
namespace {

/// A cast ends within this fraction of its length, and a nanometre.
constexpr double kCastTolerance = 1e-9;

/// `moving` has no motion yet. It is cast at each body only as far as through that body's box.
std::optional<Hit> cast(const WorldState& state, SweptCollider moving, const Ray& ray, std::uint32_t mask) {
    requireVector(ray.origin, kMaxPosition, "origin");
    requireWithin(ray.length, 0, kInfinity, "length");
    const Vec3 direction = requireDirection(ray.direction, "direction");
    const Aabb box = transformed(moving.collider->box, moving.rotation, moving.position);
    std::optional<Hit> first;
    double maxDistance = ray.length;
    const auto tryBody = [&](std::uint32_t index) {
        if ((state.bodies.properties(index).filter.category & mask) == 0) return;
        const Aabb target = toAabb(state.broadPhase.fatAabb(index));
        const double length = std::min(maxDistance, glm::length(sizeOf(merged(box, target))));
        moving.linearMotion = direction * length;
        const double tolerance = kCastTolerance * (1 + length) + 1e-13 * largest(magnitudes(moving.position));
        const Body& body = state.bodies[index];
        const std::optional<TimeOfImpact> impact =
            body.isDeformable() ? castAgainst(*state.bodies.deformableOf(body), *body.collider, moving, tolerance)
                                : castAgainst(state.bodies.colliderOf(index), moving, tolerance);
        if (!impact || (first && impact->time * length >= maxDistance)) return;
        maxDistance = impact->time * length;
        const Separation& nearest = impact->separation;
        first = Hit{state.idOf(index), nearest.coreB - nearest.normal * impact->radiusB, nearest.normal, maxDistance};
    };
    state.broadPhase.staticTree().cast(box, direction, maxDistance, tryBody);
    state.broadPhase.dynamicTree().cast(box, direction, maxDistance, tryBody);
    return first;
}

SweptCollider placeShape(const CookedShape& cooked, const Pose& pose) {
    requireVector(pose.position, kMaxPosition, "position");
    return sweptColliderAt(cooked.collider(), toWorld({pose.position, requireRotation(pose.orientation, "orientation")},
                                                      cooked.collider().frame));
}

void appendContacts(const WorldState& state, const ContactPair& pair, std::uint32_t index,
                    std::vector<Contact>& contacts) {
    const Deformable* deformable = state.bodies.deformableOf(state.bodies[index]);
    if (deformable == nullptr) return;
    const std::uint32_t other = pair.a + pair.b - index;
    const std::uint32_t key = state.bodies[other].isStatic() ? kNoIndex : other;
    const float friction = std::sqrt(state.bodies[index].friction * state.bodies[other].friction);
    for (const SurfaceContact& contact :
         std::ranges::equal_range(deformable->contacts, key, {}, &SurfaceContact::pair)) {
        if (contact.body != other) continue;
        const Vec3 normal = glm::normalize(Vec3(contact.normal));
        const Vec3 point = deformable->nodes().origin + Vec3(contact.point) + normal * deformable->layout().radius();
        contacts.push_back(
            {pair.entityA, pair.entityB, point, index == pair.a ? normal : -normal, std::max(-contact.gap, 0.0F),
             contact.impulse / deformable->contactTime,
             contact.force > 0 && glm::length(contact.frictionForce) >= 0.999F * friction * contact.force});
    }
}

void appendContacts(const WorldState& state, const ContactPair& pair, std::vector<Contact>& contacts) {
    const Body& a = state.bodies[pair.a];
    const Body& b = state.bodies[pair.b];
    appendContacts(state, pair, pair.a, contacts);
    appendContacts(state, pair, pair.b, contacts);
    const double gap = kTouchingMarginFraction * state.speculation().margin(std::min(a.innerRadius, b.innerRadius));
    for (const Manifold& solved : pair.cache.manifolds) {
        Manifold now = solved;
        refreshManifold(now, a.orientation, glm::mat3_cast(b.orientation), b.position - a.position);
        const Vec3 normal = glm::normalize(Vec3(now.normal));
        const float load = now.totalNormalForce();
        const bool sliding = load > 0 && glm::length(now.frictionForce) >= 0.999F * now.friction * load;
        for (std::size_t i = 0; i < now.count; ++i) {
            const double distance = now.points[i].separation;
            if (distance > gap && now.meanNormalForces[i] <= 0) continue;
            const Vec3 point = b.position + Vec3(now.points[i].armB) - normal * double{now.points[i].separation};
            contacts.push_back({pair.entityA, pair.entityB, point, normal, std::max(-distance, 0.0),
                                now.meanNormalForces[i], sliding});
        }
    }
}

}  // namespace

Aabb World::bounds(BodyId body) const {
    const WorldState& state = simulation_->state;
    Aabb box = kEmptyBox;
    for (const std::uint32_t index : state.entities.at(body).bodies) {
        if (const Deformable* deformable = state.bodies.deformableOf(state.bodies[index]))
            return tightBounds(*deformable, *state.bodies[index].collider);
        const SweptCollider swept = state.bodies.colliderOf(index);
        for (const Vec3& vertex : swept.collider->mesh.vertices)
            box = merged(box, swept.position + swept.rotation * vertex);
        for (std::uint32_t part = 0; part < swept.parts().size(); ++part) {
            TriangleCorners unused;
            box = merged(box, boundsOf(swept.subShape(part, unused)));
        }
    }
    return box;
}

std::vector<Contact> World::contacts() const {
    const WorldState& state = simulation_->state;
    std::vector<Contact> contacts;
    for (const ContactPair& pair : state.contacts.pairs()) {
        if (state.contacts.isCurrent(pair)) appendContacts(state, pair, contacts);
    }
    return contacts;
}

std::optional<Hit> World::castRay(const Ray& ray, std::uint32_t mask) const {
    SphereCaster caster;
    return cast(simulation_->state, caster.sphere(ray.origin, Vec3{0}, 0), ray, mask);
}

std::optional<Hit> World::castShape(const Shape& shape, const Quat& orientation, const Ray& ray,
                                    std::uint32_t mask) const {
    requireVector(ray.origin, kMaxPosition, "origin");
    const CookedShape cooked(shape, false);
    return cast(simulation_->state, placeShape(cooked, {ray.origin, orientation}), ray, mask);
}

std::vector<BodyId> World::overlaps(const Shape& shape, const Pose& pose, std::uint32_t mask) const {
    const WorldState& state = simulation_->state;
    const CookedShape cooked(shape, false);
    const SweptCollider swept = placeShape(cooked, pose);
    std::vector<BodyId> found;
    const auto tryBody = [&](std::uint32_t index) {
        if ((state.bodies.properties(index).filter.category & mask) == 0) return;
        const Body& body = state.bodies[index];
        if (body.isDeformable() ? castAgainst(*state.bodies.deformableOf(body), *body.collider, swept, 0).has_value()
                                : nearestSubShapes(state.bodies.colliderOf(index), swept, 0).distance <= 0)
            found.push_back(state.idOf(index));
    };
    const FloatAabb box = toFloatAabb(transformed(swept.box(), swept.rotation, swept.position));
    state.broadPhase.staticTree().query(box, tryBody);
    state.broadPhase.dynamicTree().query(box, tryBody);
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

}  // namespace sinew
