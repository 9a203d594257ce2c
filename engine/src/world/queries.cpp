// Questions about where things are: bounds, contacts, casts and overlaps.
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
        const std::optional<TimeOfImpact> impact = castAgainst(state.bodies.colliderOf(index), moving, tolerance);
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

/// A round soft body collides in its shape at rest, moved by its deformation at the point of contact.
Aabb boundsOfRound(const Body& body, const SoftBody& soft, const PlacedConvex& shape) {
    Aabb box = kEmptyBox;
    for (int side = 0; side < 6; ++side) {
        const Vec3 direction = Mat3{side < 3 ? 1.0 : -1.0}[side % 3];
        const Vec3 point = support(shape, direction).point + direction * shape.radius;
        const glm::vec3 offset = soft.offsetAt(weightsAt(toLocal(body.pose(), point), soft.skeleton().particles));
        box = merged(box, point + body.orientation * Vec3(offset));
    }
    return box;
}

void appendContacts(const WorldState& state, const ContactPair& pair, std::vector<Contact>& contacts) {
    const Body& a = state.bodies[pair.a];
    const Body& b = state.bodies[pair.b];
    const double gap = kTouchingMarginFraction * state.speculation().margin(std::min(a.innerRadius, b.innerRadius));
    for (const Manifold& solved : pair.cache.manifolds) {
        Manifold now = solved;
        if (pair.soft.contacts.empty()) {
            refreshManifold(now, a.orientation, glm::mat3_cast(b.orientation), b.position - a.position);
        } else {
            PersistentContact contact = pair.soft.contacts[&solved - pair.cache.manifolds.data()];
            refreshSoftContact(state.bodies, pair, now, contact);
        }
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
        const SweptCollider swept = state.bodies.colliderOf(index);
        for (const Vec3& vertex : swept.collider->mesh.vertices)
            box = merged(box, swept.position + swept.rotation * vertex);
        for (std::uint32_t part = 0; part < swept.parts().size(); ++part) {
            TriangleCorners unused;
            const PlacedConvex subShape = swept.subShape(part, unused);
            const Body& solid = state.bodies[index];
            const bool round = swept.cells != nullptr && !subShape.isDeformed();
            box = merged(box, round ? boundsOfRound(solid, *state.bodies.softOf(solid), subShape) : boundsOf(subShape));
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
        if ((state.bodies.properties(index).filter.category & mask) != 0 &&
            nearestSubShapes(state.bodies.colliderOf(index), swept, 0).distance <= 0) {
            found.push_back(state.idOf(index));
        }
    };
    const FloatAabb box = toFloatAabb(transformed(swept.box(), swept.rotation, swept.position));
    state.broadPhase.staticTree().query(box, tryBody);
    state.broadPhase.dynamicTree().query(box, tryBody);
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

}  // namespace sinew
