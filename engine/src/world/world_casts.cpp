// The public casts and overlaps.
#include <sinew/internal/portable_sort.hpp>

#include "geometry/mesh_model.hpp"
#include "geometry/shape_data.hpp"
#include "world/body_casts.hpp"
#include "world/deformable_queries.hpp"
#include "world/deformables.hpp"
#include "world/simulation.hpp"
#include "world/validation.hpp"

namespace sinew {
namespace {

bool isInMask(const WorldState& state, std::uint32_t body, std::uint32_t mask) {
    return (state.bodies.properties(body).filter.category & mask) != 0;
}

/// The convex part of a soft solid's shape that is nearest to the material at `point`.
std::uint32_t convexPartAt(const Deformable& solid, const Collider& collider, const Vec3& point) {
    SphereCaster caster;
    return nearestSubShapes(sweptColliderAt(collider, {}), caster.sphere(restPoint(solid, point), Vec3{0}, 0),
                            collider.outerRadius)
        .subShapes.a;
}

/// Names the part or triangle as the user numbered it.
Hit publicHit(const WorldState& state, const BodyHit& found) {
    const Body& body = state.bodies[found.body];
    const Entity& entity = state.entities[body.entity];
    const Deformable* deformable = state.bodies.deformableOf(body);
    Hit hit{state.idOf(found.body), found.point, found.normal, found.distance};
    if (entity.isParticles()) {
        if (deformable != nullptr && deformable->layout().mesh().faces[found.subShape].isTriangle())
            hit.triangle = deformable->layout().mesh().sourceFaces[found.subShape];
        return hit;
    }
    const ShapeData& shape = dataOf(entity.def->shape);
    if (body.collider->isMesh()) hit.triangle = shape.model()->surface.origins[found.subShape].triangle;
    if (shape.depth() > 0)
        hit.part =
            shape.partOf(deformable != nullptr ? convexPartAt(*deformable, *body.collider, hit.point) : found.subShape);
    return hit;
}

/// A ray that has been checked, and the bodies that it sees.
class Cast {
public:
    Cast(const WorldState& state, const Ray& ray, std::uint32_t mask)
        : state_(state), ray_(ray), mask_(mask), direction_(requireDirection(ray.direction, "direction")) {
        requireVector(ray.origin, kMaxPosition, "origin");
        requireWithin(ray.length, 0, kInfinity, "length");
        if (ray.ignore) static_cast<void>(state.entities.at(*ray.ignore, "ignore"));
    }

    [[nodiscard]] std::optional<Hit> first(const SweptCollider& moving) const {
        const std::optional<BodyHit> hit =
            castAtBodies(state_, moving, direction_, ray_.length, [this](std::uint32_t body) { return sees(body); });
        return hit ? std::optional(publicHit(state_, *hit)) : std::nullopt;
    }

    [[nodiscard]] std::vector<Hit> all(const SweptCollider& moving) const {
        std::vector<Hit> hits;
        forEachBodyAlong(state_, moving, direction_, ray_.length, [&](std::uint32_t body) {
            if (!sees(body)) return;
            if (const std::optional<BodyHit> hit = castAtBody(state_, body, moving, direction_, ray_.length))
                hits.push_back(publicHit(state_, *hit));
        });
        // Loose particles are each hit apart, but share a handle.
        portable::sort(hits, {}, [](const Hit& hit) { return std::pair(hit.body, hit.distance); });
        hits.erase(std::ranges::unique(hits, {}, &Hit::body).begin(), hits.end());
        std::ranges::stable_sort(hits, {}, &Hit::distance);
        return hits;
    }

private:
    [[nodiscard]] bool sees(std::uint32_t body) const {
        return isInMask(state_, body, mask_) && state_.idOf(body) != ray_.ignore &&
               (ray_.hitsSensors || !state_.bodies.properties(body).isSensor);
    }

    const WorldState& state_;
    const Ray& ray_;
    std::uint32_t mask_;
    Vec3 direction_;
};

/// The result is valid for as long as `shape` is.
SweptCollider placeShape(const Shape& shape, const Pose& pose) {
    requireVector(pose.position, kMaxPosition, "position");
    const Pose unit{pose.position, requireRotation(pose.orientation, "orientation")};
    const Collider& collider = cookedOf(shape).collider();
    return sweptColliderAt(collider, toWorld(unit, collider.frame));
}

}  // namespace

std::optional<Hit> World::castRay(const Ray& ray, std::uint32_t mask) const {
    SphereCaster caster;
    return Cast(simulation_->state, ray, mask).first(caster.sphere(ray.origin, Vec3{0}, 0));
}

std::vector<Hit> World::castRayAll(const Ray& ray, std::uint32_t mask) const {
    SphereCaster caster;
    return Cast(simulation_->state, ray, mask).all(caster.sphere(ray.origin, Vec3{0}, 0));
}

std::optional<Hit> World::castShape(const Shape& shape, const Quat& orientation, const Ray& ray,
                                    std::uint32_t mask) const {
    const Cast cast(simulation_->state, ray, mask);
    return cast.first(placeShape(shape, {ray.origin, orientation}));
}

std::vector<Hit> World::castShapeAll(const Shape& shape, const Quat& orientation, const Ray& ray,
                                     std::uint32_t mask) const {
    const Cast cast(simulation_->state, ray, mask);
    return cast.all(placeShape(shape, {ray.origin, orientation}));
}

std::vector<BodyId> World::overlaps(const Shape& shape, const Pose& pose, std::uint32_t mask) const {
    const WorldState& state = simulation_->state;
    const SweptCollider swept = placeShape(shape, pose);
    std::vector<BodyId> found;
    const auto tryBody = [&](std::uint32_t index) {
        if (!isInMask(state, index, mask)) return;
        const Body& body = state.bodies[index];
        if (body.isDeformable() ? castAgainst(*state.bodies.deformableOf(body), *body.collider, swept, 0).has_value()
                                : nearestSubShapes(state.bodies.colliderOf(index), swept, 0).distance <= 0)
            found.push_back(state.idOf(index));
    };
    const FloatAabb box = toFloatAabb(transformed(swept.box(), swept.rotation, swept.position));
    state.broadPhase.staticTree().query(box, tryBody);
    state.broadPhase.dynamicTree().query(box, tryBody);
    portable::sortUnique(found);
    return found;
}

}  // namespace sinew
