#include "world/sensor_query.hpp"

#include "collision/mesh_volume.hpp"
#include "collision/mid_phase.hpp"
#include "geometry/triangles.hpp"
#include "world/deformable_queries.hpp"

namespace sinew {
namespace {

/// Whether the gap between two shapes is at most `fraction` of the thinner. Unlike a depth, that needs no EPA.
bool areWithin(const PlacedConvex& a, const PlacedConvex& b, double fraction) {
    const double range = a.radius + b.radius + fraction * std::min(a.size, b.size);
    Simplex simplex;
    simplex.corners[0] = support(a, b, unitOr(b.position - a.position, {0, 1, 0}));
    simplex.count = 1;
    const GjkResult found = gjk(a, b, Vec3{0}, range, simplex);
    return found.overlapping || found.distance <= range;
}

/// How two moving convex shapes lie at one time.
struct Proximity {
    Separation separation;
    Vec3 point;            ///< m, of B's surface
    double size;           ///< m, of the thinner
    double approach;       ///< m that the point closes along the normal over the whole leg, at its present rate
    double approachBound;  ///< m, the most that any could
};

/// Conservative advancement, each step of which goes a tolerance too far: so it ends, and only at a true overlap.
/// `measure(fraction)` gives the `Proximity` within the leg from `from` to `to` (s). It replaces a later `first`.
template <class Measure>
void advanceToOverlap(double from, double to, const Measure& measure, std::optional<FirstTouch>& first) {
    for (double fraction = 0; !first || from + (to - from) * fraction < first->time;) {
        const Proximity now = measure(fraction);
        const double distance = now.separation.distance;
        if (distance <= 0) {
            first = {.time = from + (to - from) * fraction,
                     .point = now.point,
                     .normal = now.separation.normal,
                     .speed = std::max(now.approach, 0.0) / (to - from)};
            return;
        }
        if (!(distance <= now.approachBound * (1 - fraction))) return;
        const double next = fraction + (distance + kSensorTolerance * now.size) / now.approachBound;
        fraction = std::clamp(next, std::nextafter(fraction, 1.0), 1.0);
    }
}

/// m over its whole leg, at the rate of a world point of the collider.
Vec3 motionAt(const SweptCollider& moving, const Vec3& point) {
    return moving.linearMotion + glm::cross(moving.angularMotion, point - moving.position);
}

PlacedConvex placeSurfaceFace(const Deformable& deformable, const MeshFace& face, const TriangleCorners& corners) {
    PlacedConvex placed = placeFace(corners, face.isTriangle(), deformable.layout().radius());
    placed.size = placed.radius;
    return placed;
}

/// Calls `visit(index)` for each sub-shape that may reach into the world `box` as the collider moves.
template <class Visit>
void forEachSubShapeNear(const SweptCollider& moving, const Aabb& box, const Visit& visit) {
    const Collider& collider = *moving.collider;
    const double turning = std::min(glm::length(moving.angularMotion), 2.0) * collider.angularMotionRadius;
    const Mat3 inverse = glm::transpose(moving.rotation);
    moving.forEachSubShapeIn(
        transformed(grown(swept(box, -moving.linearMotion), turning), inverse, inverse * -moving.position), visit);
}

}  // namespace

bool SensorQuery::overlaps(bool didOverlap) const {
    const double tolerance = didOverlap ? kSensorTolerance : 0;
    const Deformable* deformable = state_.bodies.deformableOf(state_.bodies[visitor_]);
    return deformable != nullptr ? overlapsDeformable(*deformable, tolerance) : overlapsRigid(tolerance);
}

std::optional<FirstTouch> SensorQuery::firstTouch() const {
    const Deformable* deformable = state_.bodies.deformableOf(state_.bodies[visitor_]);
    std::optional<FirstTouch> first;
    for (double from = 0; !first && from < state_.stepTime();) {
        const double to = std::min(paths_.endOfLeg(state_, sensor_, from), paths_.endOfLeg(state_, visitor_, from));
        first = deformable != nullptr ? touchOfDeformable(*deformable, from, to) : touchOfRigid(from, to);
        from = to;
    }
    return first;
}

bool SensorQuery::overlapsRigid(double tolerance) const {
    const SweptCollider sensor = state_.bodies.colliderOf(sensor_);
    const SweptCollider visitor = state_.bodies.colliderOf(visitor_);
    // Only A can be a mesh.
    const SweptCollider& a = visitor.collider->isMesh() ? visitor : sensor;
    const SweptCollider& b = visitor.collider->isMesh() ? sensor : visitor;
    bool found = false;
    forEachNearSubShapes(a, b, tolerance * minInnerRadius(a, b), [&](std::uint32_t ofA, std::uint32_t ofB) {
        if (found) return;
        const PlacedPair placed(a, b, {ofA, ofB});
        found = areWithin(placed.a, placed.b, tolerance);
    });
    return found || std::ranges::any_of(visitor.parts(), [&](const Part& part) {
               return meshEncloses(sensor, visitor.position + visitor.rotation * part.center);
           });
}

bool SensorQuery::overlapsDeformable(const Deformable& deformable, double tolerance) const {
    const SweptCollider sensor = state_.bodies.colliderOf(sensor_);
    const Aabb bounds = sweptBounds(sensor);
    for (const MeshFace& face : deformable.layout().mesh().faces) {
        TriangleCorners corners;
        for (std::size_t i = 0; i < 3; ++i) corners[i] = deformable.vertexAt(face.vertices[i]);
        const Aabb box = grown(boxAround(corners), deformable.layout().radius() * (1 + tolerance));
        if (!overlap(box, bounds)) continue;
        const PlacedConvex placed = placeSurfaceFace(deformable, face, corners);
        bool found = false;
        forEachSubShapeNear(sensor, box, [&](std::uint32_t subShape) {
            TriangleCorners own;
            found = found || areWithin(sensor.subShape(subShape, own), placed, tolerance);
        });
        if (found || meshEncloses(sensor, corners[0])) return true;
    }
    // The sensor may lie wholly within a solid.
    const auto isWithin = [&](const Vec3& local) {
        return isInside(deformable, *state_.bodies[visitor_].collider, sensor.position + sensor.rotation * local);
    };
    return sensor.collider->isMesh() ? isWithin(sensor.collider->mesh.vertices[0])
                                     : std::ranges::any_of(sensor.parts(), isWithin, &Part::center);
}

std::optional<FirstTouch> SensorQuery::touchOfRigid(double from, double to) const {
    const bool swapped = state_.bodies[visitor_].collider->isMesh();
    const SweptCollider a = paths_.sweepOf(state_, swapped ? visitor_ : sensor_, from, to);
    const SweptCollider b = paths_.sweepOf(state_, swapped ? sensor_ : visitor_, from, to);
    std::optional<FirstTouch> first;
    forEachNearSubShapes(a, b, 0, [&](std::uint32_t ofA, std::uint32_t ofB) {
        SimplexCache cache;
        const auto measure = [&](double fraction) {
            const SweptCollider thenA = a.at(fraction);
            const SweptCollider thenB = b.at(fraction);
            const PlacedPair placed(thenA, thenB, {ofA, ofB});
            const Separation found = separation(placed.a, placed.b, kInfinity, cache);
            const Vec3 point = found.coreB - found.normal * placed.b.radius;
            return Proximity{found, point, std::min(placed.a.size, placed.b.size),
                             glm::dot(motionAt(thenA, point) - motionAt(thenB, point), found.normal),
                             approachBound(a, b, found.normal)};
        };
        advanceToOverlap(from, to, measure, first);
    });
    return first ? std::optional(first->swappedIf(swapped)) : std::nullopt;
}

std::optional<FirstTouch> SensorQuery::touchOfDeformable(const Deformable& deformable, double from, double to) const {
    const SweptCollider sensor = paths_.sweepOf(state_, sensor_, from, to);
    const Aabb bounds = sweptBounds(sensor);
    std::optional<FirstTouch> first;
    for (const MeshFace& face : deformable.layout().mesh().faces) {
        TriangleCorners starts;
        TriangleCorners ends;
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 start = paths_.startOf(state_, visitor_, face.vertices[i]);
            const Vec3 velocity = (deformable.vertexAt(face.vertices[i]) - start) / state_.stepTime();
            starts[i] = start + velocity * from;
            ends[i] = start + velocity * to;
        }
        const Aabb box = grown(merged(boxAround(starts), boxAround(ends)), deformable.layout().radius());
        if (!overlap(box, bounds)) continue;
        forEachSubShapeNear(sensor, box, [&](std::uint32_t subShape) {
            const auto measure = [&](double fraction) {
                const SweptCollider then = sensor.at(fraction);
                TriangleCorners own;
                TriangleCorners corners;
                for (std::size_t i = 0; i < 3; ++i) corners[i] = glm::mix(starts[i], ends[i], fraction);
                const PlacedConvex a = then.subShape(subShape, own);
                const PlacedConvex b = placeSurfaceFace(deformable, face, corners);
                SimplexCache cache;
                const Separation found = separation(a, b, kInfinity, cache);
                const Vec3 point = found.coreB - found.normal * b.radius;
                const Vec3 closing =
                    found.normal * (Mat3{starts[0], starts[1], starts[2]} - Mat3{ends[0], ends[1], ends[2]});
                return Proximity{found, point, std::min(a.size, b.size),
                                 glm::dot(motionAt(then, point), found.normal) + glm::dot(closing, Vec3{1.0 / 3}),
                                 approachBound(sensor, {.collider = sensor.collider}, found.normal) + largest(closing)};
            };
            advanceToOverlap(from, to, measure, first);
        });
    }
    return first;
}

}  // namespace sinew
