#include "collision/ghost_contacts.hpp"

#include "collision/narrow_phase.hpp"
#include "tuning.hpp"

namespace sinew {
namespace {

/// m, the greatest `direction` · x over the shape.
double extentAlong(const PlacedConvex& shape, const Vec3& direction) {
    return glm::dot(support(shape, direction).point, direction) + shape.radius;
}

/// m from the plane to the shape's lowest point.
double heightOver(const Plane& plane, const PlacedConvex& shape) {
    return -extentAlong(shape, -plane.normal) - plane.offset;
}

/// Calls `visit(normal)` for each flat face of a rigid sub-shape. The normals are in world axes.
template <class Visit>
void forEachFaceNormal(const PlacedConvex& shape, Visit visit) {
    if (shape.isTriangle() || shape.kind == ConvexKind::Cylinder) {
        const Vec3 normal = shape.isTriangle() ? triangleNormal(shape.vertices, Vec3{0}) : shape.rotation[1];
        visit(normal);
        visit(-normal);
    } else if (shape.topology != nullptr) {
        for (const Face& face : shape.topology->faces) visit(shape.rotation * face.plane.normal);
    }
}

/// A pair of sub-shapes, as the body that a plane carries sees it.
struct CarriedPair {
    const CarrierPlane& carrier;
    const PlacedConvex& mover;
    const PlacedConvex& obstacle;
    const SweptCollider& obstacleBody;
    double sign;       ///< Turns a normal from A to B into one out of the obstacle.
    double tolerance;  ///< m

    CarriedPair(const PlacedPair& placed, const CarrierPlane& plane)
        : carrier(plane),
          mover(plane.carriesB ? placed.b : placed.a),
          obstacle(plane.carriesB ? placed.a : placed.b),
          obstacleBody(plane.carriesB ? placed.sweptA : placed.sweptB),
          sign(plane.carriesB ? 1 : -1),
          tolerance(plane.tolerance(std::min(placed.a.size, placed.b.size))) {}

    /// m by which the obstacle's material at `point` rises against the carrier in the step.
    [[nodiscard]] double riseAt(const Vec3& point) const {
        const Vec3 own =
            obstacleBody.linearMotion + glm::cross(obstacleBody.angularMotion, point - obstacleBody.position);
        const Vec3 carried = carrier.linearMotion + glm::cross(carrier.angularMotion, point - carrier.center);
        return glm::dot(own - carried, carrier.plane.normal);
    }
};

/// Whether the plane holds this part of the body, and the contact's normal (out of the obstacle) is another one. It
/// must stray twice as far as the carrier's own, so the two sides of a narrow gap do not each hide the other.
bool isHeldAcross(const CarriedPair& pair, const Vec3& normal) {
    const CarrierPlane& carrier = pair.carrier;
    return glm::distance(normal, carrier.plane.normal) > 2 * carrier.tilt + kSameNormalAngle &&
           heightOver(carrier.plane, pair.mover) >= -carrier.depth - carrier.tolerance(pair.mover.size);
}

/// Whether the obstacle stays on or behind the plane through the step. A carrier that may give way or be rolled off
/// hides only what is flush with it: a card in the air does not hide the wall behind.
bool isCovered(const CarriedPair& pair) {
    const CarrierPlane& carrier = pair.carrier;
    const Vec3 top = support(pair.obstacle, carrier.plane.normal).point;
    const double height = signedDistance(carrier.plane, top) + pair.obstacle.radius;
    if (height + std::max(pair.riseAt(top), 0.0) > pair.tolerance) return false;
    return (carrier.isFace && !carrier.isDynamic) || height >= -pair.tolerance;
}

/// The face of the obstacle that rises out of the plane as a ramp, if the body is in front of one and meets the
/// obstacle along some other normal: at the ramp's foot, which is an internal edge too.
std::optional<Plane> rampOf(const CarriedPair& pair, const Vec3& normal) {
    const CarrierPlane& carrier = pair.carrier;
    if (!carrier.isFace || pair.obstacle.topology == nullptr) return std::nullopt;
    const PlacedConvex& obstacle = pair.obstacle;
    std::optional<Plane> ramp;
    // A face that is steeper than the contact's normal is no better a guess at the surface.
    double minCosine = std::max(glm::dot(normal, carrier.plane.normal), 0.0) + kSameNormalAngle * kSameNormalAngle;
    for (const Face& face : obstacle.topology->faces) {
        const std::span corners = std::span(obstacle.topology->corners).subspan(face.first, face.count);
        const Vec3 first = vertexOf(obstacle, corners[0]);
        const Vec3 out =
            obstacle.isTriangle()
                ? triangleNormal(std::array{first, vertexOf(obstacle, corners[1]), vertexOf(obstacle, corners[2])},
                                 Vec3{0})
                : obstacle.rotation * face.plane.normal;
        const double cosine = glm::dot(out, carrier.plane.normal);
        if (cosine <= minCosine || glm::distance(out, normal) <= kSameNormalAngle) continue;
        const auto reachesPlane = [&](std::uint32_t corner) {
            const Vec3 point = vertexOf(obstacle, corner);
            return signedDistance(carrier.plane, point) + std::max(pair.riseAt(point), 0.0) <= pair.tolerance;
        };
        const Plane plane{out, glm::dot(out, first)};
        if (std::ranges::any_of(corners, reachesPlane) &&
            heightOver(plane, pair.mover) >= -carrier.depth - pair.tolerance) {
            ramp = plane;
            minCosine = cosine;
        }
    }
    return ramp;
}

/// A plane that is fixed to a body, after that fraction of the body's motion in the step.
Plane planeAt(const Plane& plane, const Vec3& center, const Vec3& linearMotion, const Vec3& angularMotion,
              double time) {
    const Vec3 normal = rotationBy(angularMotion * time) * plane.normal;
    return {normal, glm::dot(normal, center + linearMotion * time) - signedDistance(plane, center)};
}

Plane planeAt(const CarrierPlane& carrier, double time) {
    return planeAt(carrier.plane, carrier.center, carrier.linearMotion, carrier.angularMotion, time);
}

/// Makes the points of a patch with this normal (from A to B) those of a contact with `surface`, a plane of the
/// obstacle's. They stay where they are on the moving body. Returns the least distance (m).
double measureFrom(const Plane& surface, const CarriedPair& pair, const Vec3& normal, std::span<PatchPoint> points) {
    const double radii = pair.mover.radius + pair.obstacle.radius;
    double nearest = kInfinity;
    for (PatchPoint& point : points) {
        const Vec3 core = pair.carrier.carriesB ? point.coreB : point.coreB - normal * (point.distance + radii);
        point.distance = signedDistance(surface, core) - pair.mover.radius;
        point.coreB = pair.carrier.carriesB ? core : core - surface.normal * (point.distance + radii);
        nearest = std::min(nearest, point.distance);
    }
    return nearest;
}

}  // namespace

// Fixed surfaces are flush if they would count as touching. A dynamic one also sinks under its load.
double CarrierPlane::tolerance(double size) const {
    const double margin = kSpeculativeFraction * size;
    return kTouchingMarginFraction * (margin + fall) + (isDynamic ? margin : 0);
}

// The contact's normal may be that of the carried body's face, which rocks. The carrier's own face does not.
CarrierPlane carrierPlaneOf(const Manifold& manifold, const SweptCollider& carrier, bool carrierIsA) {
    TriangleCorners corners;
    const PlacedConvex shape = carrier.subShape(carrierIsA ? manifold.subShapes.a : manifold.subShapes.b, corners);
    const Vec3 contactNormal = glm::normalize(Vec3(carrierIsA ? manifold.normal : -manifold.normal));
    CarrierPlane found{.plane = {contactNormal},
                       .center = carrier.position,
                       .linearMotion = carrier.linearMotion,
                       .angularMotion = carrier.angularMotion};
    double minCosine = kMergeNormalCosine;
    forEachFaceNormal(shape, [&](const Vec3& normal) {
        if (glm::dot(normal, contactNormal) < minCosine) return;
        minCosine = glm::dot(normal, contactNormal);
        found.plane.normal = normal;
        found.isFace = true;
    });
    found.plane.offset = extentAlong(shape, found.plane.normal);
    found.tilt = glm::distance(found.plane.normal, contactNormal);
    for (const ManifoldPoint& point : manifold.points) found.depth = std::max(found.depth, -double{point.separation});
    return found;
}

bool mayBeGhost(const PlacedPair& placed, const Vec3& normal, const CarrierPlane& carrier) {
    const CarriedPair pair(placed, carrier);
    const Vec3 out = normal * pair.sign;
    return (isCovered(pair) || rampOf(pair, out)) && isHeldAcross(pair, out);
}

void NarrowPhase::correctGhosts(const SweptCollider& a, const SweptCollider& b, double margin,
                                std::span<const CarrierPlane> carriers, ContactCache& cache) {
    for (Patch& patch : patches_) {
        const PlacedPair placed(a, b, patch.subShapes);
        const auto correctsWith = [&](auto correct) {
            return std::ranges::any_of(carriers, [&](const CarrierPlane& carrier) {
                const CarriedPair pair(placed, carrier);
                if (!isHeldAcross(pair, patch.normal * pair.sign) || !correct(pair)) return false;
                // What was left out may be a real contact once the bodies have moved by the tolerance.
                cache.clearance = std::min(cache.clearance, margin / 2 + pair.tolerance);
                return true;
            });
        };
        const auto flatten = [&](const CarriedPair& pair) {
            if (!isCovered(pair)) return false;
            flattenPatch(placed, pair.carrier, margin, patch);
            return true;
        };
        const auto tilt = [&](const CarriedPair& pair) {
            const std::optional<Plane> ramp = rampOf(pair, patch.normal * pair.sign);
            return ramp && tiltPatchToRamp(placed, pair.carrier, *ramp, patch);
        };
        if (!correctsWith(flatten)) correctsWith(tilt);
    }
    std::erase_if(patches_, [](const Patch& patch) { return patch.count == 0; });
}

/// The obstacle is covered, so it can act only along the plane's normal, and only where the body is over it.
void NarrowPhase::flattenPatch(const PlacedPair& placed, const CarrierPlane& carrier, double margin, Patch& patch) {
    const Vec3 normal = carrier.carriesB ? carrier.plane.normal : -carrier.plane.normal;
    const double range = margin + std::max(approachBound(placed.sweptA, placed.sweptB, patch.subShapes, normal), 0.0);
    const auto first = static_cast<std::uint32_t>(points_.size());
    clipFacingFeatures(placed.a, placed.b, normal, range, points_);
    if (points_.size() > first) {
        patch.first = first;
        patch.count = static_cast<std::uint32_t>(points_.size()) - first;
        patch.time = 0;
        patch.normal = normal;
        patch.boxFaces = false;
        return;
    }

    // The carrier stops the body's lowest points. Higher ones may yet swing down, as a plank's far end does.
    const SweptCollider thenA = placed.sweptA.at(patch.time);
    const SweptCollider thenB = placed.sweptB.at(patch.time);
    const PlacedPair then(thenA, thenB, patch.subShapes);
    const CarriedPair pair(then, carrier);
    const Plane floor = planeAt(carrier, patch.time);
    const Plane top{floor.normal, extentAlong(pair.obstacle, floor.normal)};
    const double nearest = measureFrom(top, pair, patch.normal, std::span(points_).subspan(patch.first, patch.count));
    if (nearest <= heightOver(floor, pair.mover) + carrier.tolerance(pair.mover.size)) patch.count = 0;
    patch.normal = floor.normal * pair.sign;
    patch.boxFaces = false;
}

/// Returns false if the body meets the obstacle below that face and above the plane, as at the side of a ramp.
bool NarrowPhase::tiltPatchToRamp(const PlacedPair& placed, const CarrierPlane& carrier, const Plane& ramp,
                                  Patch& patch) {
    const SweptCollider thenA = placed.sweptA.at(patch.time);
    const SweptCollider thenB = placed.sweptB.at(patch.time);
    const PlacedPair then(thenA, thenB, patch.subShapes);
    const CarriedPair pair(then, carrier);
    const SweptCollider& obstacle = carrier.carriesB ? placed.sweptA : placed.sweptB;
    const Plane slope = planeAt(ramp, obstacle.position, obstacle.linearMotion, obstacle.angularMotion, patch.time);
    const Plane floor = planeAt(carrier, patch.time);
    const double gap = heightOver(slope, pair.mover);
    // The body's predicted path may run through the floor, which will in fact hold it up.
    const double lift = std::max(-heightOver(floor, pair.mover), 0.0) * glm::dot(floor.normal, slope.normal);
    if (gap + lift < -pair.tolerance) return false;

    const std::span points = std::span(points_).subspan(patch.first, patch.count);
    const double nearest = measureFrom(slope, pair, patch.normal, points);
    for (PatchPoint& point : points) point.distance += gap - nearest;
    patch.normal = slope.normal * pair.sign;
    patch.boxFaces = false;
    return true;
}

}  // namespace sinew
