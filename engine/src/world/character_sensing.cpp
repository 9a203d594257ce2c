#include "world/character_sensing.hpp"

#include <sinew/internal/portable_math.hpp>

#include "collision/mid_phase.hpp"
#include "world/body_casts.hpp"
#include "world/deformable_queries.hpp"

namespace sinew {
namespace {

/// Of the capsule's radius.
constexpr double kCharacterTouchFraction = 0.01;
/// A surface whose normal rises by less than this is a wall, and does not stop a drop.
constexpr double kMinUpwardNormal = 1e-3;
constexpr int kMaxDropAdvances = 12;
/// A step's treads are sought at this many distances from its riser, which double up to the capsule's radius.
constexpr int kTreadProbes = 6;

/// The axis of a body that is one capsule: the y axis of its shape.
Vec3 upOf(const Body& capsule) {
    return glm::normalize(capsule.orientation * (glm::conjugate(capsule.collider->frame.orientation) * Vec3{0, 1, 0}));
}

}  // namespace

CharacterSensing::CharacterSensing(const WorldState& state, std::uint32_t body, double stepHeight, double maxSlope)
    : state_(state),
      body_(body),
      capsule_(state.bodies.colliderOf(body)),
      up_(upOf(state.bodies[body])),
      radius_(capsule_.parts()[0].halfSize.x),
      halfLength_(capsule_.parts()[0].halfSize.y),
      stepHeight_(stepHeight),
      minGroundCosine_(portable::cos(maxSlope) - 1e-6) {}

double CharacterSensing::tolerance() const { return kCharacterTouchFraction * radius_; }

bool CharacterSensing::collidesWith(std::uint32_t other) const {
    const Body& body = state_.bodies[other];
    return other != body_ && !body.isAnchor() && state_.mayCollide(body_, other);
}

std::vector<ContactPlane> CharacterSensing::planesAt(const Vec3& position, double reach) const {
    SweptCollider capsule = capsule_;
    capsule.position = position;
    const PlacedConvex placed = place(capsule.parts()[0], capsule.rotation, position);
    std::vector<ContactPlane> planes;
    const auto tryBody = [&](std::uint32_t index) {
        if (!collidesWith(index)) return;
        const auto tryConvex = [&](const PlacedConvex& other) {
            SimplexCache cache;
            const Separation found = separation(other, placed, reach, cache);
            if (found.distance > reach) return;
            planes.push_back(
                {index, found.coreB - found.normal * (radius_ + found.distance), found.normal, found.distance});
        };
        if (const Deformable* deformable = state_.bodies.deformableOf(state_.bodies[index]))
            return forEachFaceIn(*deformable, grown(boundsOf(placed), reach), tryConvex);
        const SweptCollider other = state_.bodies.colliderOf(index);
        forEachNearSubShapes(other, capsule, reach, [&](std::uint32_t subShape, std::uint32_t) {
            TriangleCorners corners;
            tryConvex(other.subShape(subShape, corners));
        });
    };
    const FloatAabb box = toFloatAabb(grown(boundsOf(placed), reach));
    state_.broadPhase.staticTree().query(box, tryBody);
    state_.broadPhase.dynamicTree().query(box, tryBody);

    // A contact whose point is on or behind a nearer one's plane is only that surface going on, or is hidden by it.
    std::ranges::stable_sort(planes, {}, &ContactPlane::gap);
    std::vector<ContactPlane> kept;
    for (const ContactPlane& plane : planes) {
        const auto hides = [&](const ContactPlane& nearer) {
            return glm::dot(plane.point - nearer.point, nearer.normal) < tolerance() / 10;
        };
        if (std::ranges::none_of(kept, hides)) kept.push_back(plane);
    }
    return kept;
}

// Conservative advancement: each convex part lies behind its plane.
std::optional<double> CharacterSensing::dropFrom(const Vec3& position, double limit) const {
    double drop = 0;
    for (int advance = 0; advance < kMaxDropAdvances; ++advance) {
        double room = kInfinity;
        for (const ContactPlane& plane : planesAt(position - up_ * drop, limit - drop)) {
            const double rise = glm::dot(plane.normal, up_);
            if (rise > kMinUpwardNormal) room = std::min(room, std::max(plane.gap, 0.0) / rise);
        }
        drop += room;
        if (drop > limit) return std::nullopt;
        if (room < tolerance() / 100) break;
    }
    return drop;
}

/// m down to the first surface, if that is walkable and within `limit`.
std::optional<double> CharacterSensing::depthOfGround(const Vec3& from, double limit) const {
    SphereCaster caster;
    const std::optional<BodyHit> hit = castAtBodies(state_, caster.sphere(from, Vec3{0}, 0), -up_, limit,
                                                    [this](std::uint32_t other) { return collidesWith(other); });
    if (!hit || hit->distance <= 0 || !isWalkable(hit->normal)) return std::nullopt;
    return hit->distance;
}

std::optional<double> CharacterSensing::stepTop(const ContactPlane& plane) const {
    if (glm::dot(plane.normal, up_) < -kMinUpwardNormal) return std::nullopt;
    const Vec3 outward = unitOr(level(plane.normal), Vec3{0});
    const double span = stepHeight_ + tolerance();
    // The height over the contact of the nearest tread to one side, within `span` below `highest`.
    const auto tread = [&](double side, double highest, double reach) -> std::optional<double> {
        for (int probe = kTreadProbes - 1; probe >= 0; --probe) {
            const Vec3 from = plane.point + outward * (side * std::ldexp(radius_, -probe)) + up_ * highest;
            if (const std::optional<double> depth = depthOfGround(from, reach)) return highest - *depth;
        }
        return std::nullopt;
    };
    const std::optional<double> top = tread(-1, span, span + tolerance());
    if (!top) return std::nullopt;
    const double lowest = *top - span;
    return tread(1, tolerance(), tolerance() - lowest) ? top : std::nullopt;
}

bool CharacterSensing::isOverGround(const Vec3& position, double extra) const {
    return depthOfGround(position - up_ * halfLength_, radius_ / minGroundCosine_ + stepHeight_ + extra).has_value();
}

double CharacterSensing::heightOverFeet(const Vec3& position, const Vec3& point) const {
    return glm::dot(point - position, up_) + halfLength_ + radius_;
}

}  // namespace sinew
