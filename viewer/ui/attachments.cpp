#include "ui/attachments.hpp"

#include <cmath>
#include <sinew/internal/shapes.hpp>

namespace sinew::viewer::ui {
namespace {

constexpr double kFeatureReach = 0.12;  ///< Of a face's size: how near a click must be to its middle or its edge.
constexpr double kRoundReach = 0.9;     ///< The cosine of the angle within which a click on a ball goes to its pole.

/// A point and a unit normal, in a body's frame.
struct SurfacePoint {
    Vec3 point;
    Vec3 normal;
};

/// The axis that is nearest to a direction, with its sign.
Vec3 nearestAxis(const Vec3& direction) {
    const Vec3 sizes = magnitudes(direction);
    const int axis = sizes.x == largest(sizes) ? 0 : sizes.y == largest(sizes) ? 1 : 2;
    return Mat3{std::copysign(1.0, direction[axis])}[axis];
}

SurfacePoint onBox(const Vec3& size, SurfacePoint at, const Snap& snap, double width) {
    at.normal = nearestAxis(at.normal);
    for (int axis = 0; axis < 3; ++axis) {
        const double half = size[axis] / 2;
        const double feature = std::round(at.point[axis] / half) * half;
        const bool isNear =
            std::abs(at.point[axis] - feature) < std::max(kFeatureReach * size[axis], snap.distance / 2);
        at.point[axis] = isNear ? feature : snap.length(at.point[axis]);
        if (at.normal[axis] == 0 && size[axis] < width) at.point[axis] = 0;
    }
    return at;
}

SurfacePoint onRound(const Aabb& bounds, const SurfacePoint& at, bool turns) {
    const double end = std::copysign(1.0, at.normal.y);
    if (std::abs(at.normal.y) > 0.7) return {{0, end * bounds.high.y, 0}, {0, end, 0}};
    return turns ? SurfacePoint{Vec3{0}, {0, 1, 0}} : at;
}

SurfacePoint snapped(const Shape& shape, SurfacePoint at, const Snap& snap, bool turns, double width) {
    const ShapeSource& source = sourceOf(shape);
    if (const auto* box = std::get_if<BoxSource>(&source)) return onBox(box->size, at, snap, width);
    if (std::holds_alternative<CylinderSource>(source) || std::holds_alternative<CapsuleSource>(source))
        return onRound(sinew::boundsOf(shape), at, turns);
    const Vec3 axis = nearestAxis(at.normal);
    if (const auto* ball = std::get_if<SphereSource>(&source))
        return glm::dot(axis, at.normal) > kRoundReach ? SurfacePoint{axis * ball->radius, axis} : at;
    if (glm::dot(axis, at.normal) < 1 - 1e-6) return at;
    for (int i = 0; i < 3; ++i) at.point[i] = axis[i] == 0 ? snap.length(at.point[i]) : at.point[i];
    return {at.point, axis};
}

}  // namespace

Attachment attachmentAt(const Stage& stage, const Pick& picked, const Snap& snap, bool turns, double width) {
    const Entity& entity = stage.entity(picked.anchor.body);
    if (entity.ground) {
        const double top = stage.world().bounds(entity.id).high.y;
        const double height = picked.normal.y > 0.5 ? top : picked.point.y;
        return {ItemId::None,
                {snap.length(picked.point.x), height, snap.length(picked.point.z)},
                nearestAxis(picked.normal)};
    }
    if (!snap.on || entity.type == BodyType::Particles) return {entity.item, picked.point, picked.normal};
    const Pose pose = stage.world().pose(entity.id);
    const SurfacePoint at =
        snapped(entity.shape, {toLocal(pose, picked.point), glm::conjugate(pose.orientation) * picked.normal}, snap,
                turns, width);
    return {entity.item, toWorld(pose, at.point), pose.orientation * at.normal};
}

}  // namespace sinew::viewer::ui
