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

bool areNearlyParallel(const Vec3& a, const Vec3& b) { return glm::dot(a, b) >= kMergeNormalCosine; }

/// The normal of the flat face of a rigid sub-shape that is nearly parallel to `normal`, if it has one.
std::optional<Vec3> faceAlong(const PlacedConvex& shape, const Vec3& normal) {
    Vec3 best{0};
    if (shape.isTriangle() || shape.kind == ConvexKind::Cylinder) {
        best = shape.isTriangle() ? triangleNormal(shape.vertices, Vec3{0}) : shape.rotation[1];
        best *= std::copysign(1.0, glm::dot(best, normal));
    } else if (shape.topology != nullptr) {
        const Vec3 local = normal * shape.rotation;
        const auto alignment = [&](const Face& face) { return glm::dot(face.plane.normal, local); };
        best = shape.rotation * std::ranges::max_element(shape.topology->faces, {}, alignment)->plane.normal;
    }
    return areNearlyParallel(best, normal) ? std::optional(best) : std::nullopt;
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

/// Whether this part of the body is in front of the plane. A deep contact that has borne no load may be a ghost itself.
bool isHeld(const CarriedPair& pair) {
    const CarrierPlane& carrier = pair.carrier;
    const double margin = kSpeculativeFraction * pair.mover.size + carrier.fall;
    const double depth = carrier.load > 0 ? carrier.depth : std::min(carrier.depth, margin);
    return heightOver(carrier.plane, pair.mover) >= -depth - carrier.tolerance(pair.mover.size);
}

/// Whether the contact's normal (out of the obstacle) differs from the plane's.
///
/// Two contacts on nearly parallel faces must not each hide the other, as at a narrow gap or on loose crates. So each
/// is measured against its own face, and is a ghost only if it strays twice as far as the carrier does.
bool straysFromPlane(const CarriedPair& pair, const Vec3& normal) {
    const CarrierPlane& carrier = pair.carrier;
    const std::optional<Vec3> face =
        areNearlyParallel(normal, carrier.plane.normal) ? faceAlong(pair.obstacle, normal) : std::nullopt;
    if (face && !carrier.isFace) return false;
    return glm::distance(normal, face.value_or(carrier.plane.normal)) > 2 * carrier.tilt + kSameNormalAngle;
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
    // Among loose bodies, a crate that leans on its neighbour would take the box that lies on it for a ramp.
    if (carrier.isDynamic && carrier.obstacleIsDynamic) return std::nullopt;
    if (!carrier.isFace || pair.obstacle.topology == nullptr) return std::nullopt;
    const PlacedConvex& obstacle = pair.obstacle;
    std::optional<Plane> ramp;
    // A face that is steeper than the contact's normal is no better a guess at the surface, and an upright one is a
    // wall.
    double minCosine =
        std::max(glm::dot(normal, carrier.plane.normal), std::sqrt(1 - kMergeNormalCosine * kMergeNormalCosine));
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
    CarrierPlane found{
        .center = carrier.position, .linearMotion = carrier.linearMotion, .angularMotion = carrier.angularMotion};
    const std::optional<Vec3> face = faceAlong(shape, contactNormal);
    found.isFace = face.has_value();
    found.plane.normal = face.value_or(contactNormal);
    found.plane.offset = extentAlong(shape, found.plane.normal);
    found.load = manifold.totalNormalForce();
    found.tilt = glm::distance(found.plane.normal, contactNormal);
    for (std::size_t i = 0; i < manifold.count; ++i)
        found.depth = std::max<double>(found.depth, manifold.restDepths[i] - manifold.points[i].separation);
    return found;
}

GhostKind classifyGhost(const PlacedPair& placed, const Vec3& normal, const CarrierPlane& carrier) {
    const CarriedPair pair(placed, carrier);
    const Vec3 out = normal * pair.sign;
    if (!isHeld(pair) || !straysFromPlane(pair, out)) return GhostKind::None;
    const bool covered = isCovered(pair);
    const std::optional<Plane> surface = covered ? carrier.plane : rampOf(pair, out);
    if (!surface) return GhostKind::None;
    if (areNearlyParallel(out, surface->normal) && faceAlong(pair.obstacle, out)) return GhostKind::Tilted;
    return covered ? GhostKind::Covered : GhostKind::RampFoot;
}

void NarrowPhase::correctGhosts(const SweptCollider& a, const SweptCollider& b, double margin,
                                std::span<const CarrierPlane> carriers, ContactCache& cache) {
    for (Patch& patch : patches_) {
        const PlacedPair placed(a, b, patch.subShapes);
        const auto corrected = [&](const CarriedPair& pair) {
            // What was left out may be a real contact once the bodies have moved by the tolerance.
            cache.clearance = std::min(cache.clearance, margin / 2 + pair.tolerance);
            patch.boxFaces = false;
            return true;
        };
        // At a corner, several planes cover the obstacle. The first, which bears the most, says which way is out.
        std::optional<Vec3> way;
        const auto flatten = [&](const CarrierPlane& carrier) {
            // The plane of a near miss lies along the motion. One that does not yet hold the body may lie across it.
            if (patch.isNearMiss && carrier.load == 0) return false;
            const CarriedPair pair(placed, carrier);
            const Vec3 normal = carrier.plane.normal * pair.sign;
            if ((way && !areNearlyParallel(*way, normal)) || !isCovered(pair) || !isHeld(pair)) return false;
            way = way.value_or(normal);
            if (!straysFromPlane(pair, patch.normal * pair.sign)) return false;
            flattenPatch(placed, carrier, margin, patch);
            return corrected(pair);
        };
        const auto tilt = [&](const CarrierPlane& carrier) {
            const CarriedPair pair(placed, carrier);
            const Vec3 out = patch.normal * pair.sign;
            if (!straysFromPlane(pair, out) || !isHeld(pair)) return false;
            const std::optional<Plane> ramp = rampOf(pair, out);
            return ramp && tiltPatchToRamp(placed, carrier, *ramp, patch) && corrected(pair);
        };
        if (std::ranges::any_of(carriers, flatten) || way) continue;
        for (const CarrierPlane& carrier : carriers) {
            if (tilt(carrier)) break;
        }
    }
    std::erase_if(patches_, [](const Patch& patch) { return patch.count == 0; });
}

/// The obstacle is covered, so it can act only along the plane's normal, and only where the body is over it.
void NarrowPhase::flattenPatch(const PlacedPair& placed, const CarrierPlane& carrier, double margin, Patch& patch) {
    const Vec3 normal = carrier.carriesB ? carrier.plane.normal : -carrier.plane.normal;
    const double range = margin + std::max(approachBound(placed.sweptA, placed.sweptB, normal), 0.0);
    const auto first = static_cast<std::uint32_t>(points_.size());
    clipFacingFeatures(placed.a, placed.b, normal, range, points_);
    if (points_.size() > first) {
        patch.first = first;
        patch.count = static_cast<std::uint32_t>(points_.size()) - first;
        patch.time = 0;
        patch.normal = normal;
        return;
    }

    // The carrier stops the body's lowest points. Higher ones may yet swing down, as a plank's far end does.
    const SweptCollider thenA = placed.sweptA.at(patch.time);
    const SweptCollider thenB = placed.sweptB.at(patch.time);
    const PlacedPair then(thenA, thenB, patch.subShapes);
    const CarriedPair pair(then, carrier);
    const Plane floor = planeAt(carrier, patch.time);
    const Plane top{floor.normal, extentAlong(pair.obstacle, floor.normal)};
    const std::span points = std::span(points_).subspan(patch.first, patch.count);
    const double apart = std::ranges::min(points, {}, &PatchPoint::distance).distance;
    const double nearest = measureFrom(top, pair, patch.normal, points);
    // The plane goes on beyond the obstacle, and would cut into a wall that curves round it.
    for (PatchPoint& point : points) point.distance = std::max(point.distance, apart);
    // A cylinder's rim rolls its points down to the floor and no further.
    const double rim = pair.mover.kind == ConvexKind::Cylinder ? pair.mover.halfSize.x : 0;
    if (nearest <= heightOver(floor, pair.mover) + rim + carrier.tolerance(pair.mover.size)) patch.count = 0;
    patch.normal = floor.normal * pair.sign;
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
    return true;
}

}  // namespace sinew
