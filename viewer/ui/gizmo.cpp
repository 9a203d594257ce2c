#include "ui/gizmo.hpp"

#include <algorithm>
#include <cmath>

#include "ui/picking.hpp"

namespace sinew::viewer::ui {
namespace {

// As fractions of the gizmo's size.
constexpr double kArrowStart = 0.2;
constexpr double kRingRadius = 0.68;
constexpr double kPickRadius = 0.07;

constexpr std::array<Rgba, 3> kAxisColors{{{0.95, 0.3, 0.3, 1}, {0.35, 0.8, 0.3, 1}, {0.25, 0.52, 1, 1}}};
constexpr Rgba kHighlightColor{1, 0.85, 0.25, 1};

Vec3 unitAxis(int axis) { return Mat3{1}[axis]; }

}  // namespace

Rgba handleColor(int axis, bool highlighted) {
    return highlighted ? kHighlightColor : kAxisColors[static_cast<std::size_t>(axis)];
}

double Snap::length(double metres) const { return on ? std::round(metres / distance) * distance : metres; }

double Snap::angle(double radians) const {
    const double step = glm::radians(degrees);
    return on ? std::round(radians / step) * step : radians;
}

std::optional<Handle> Gizmo::handleUnder(const Ray& ray) const {
    std::optional<Handle> best;
    double nearest = kPickRadius * size;
    for (const Handle::Kind kind : {Handle::Kind::Ring, Handle::Kind::Arrow}) {
        for (int axis = 0; axis < 3; ++axis) {
            const std::optional<Vec3> point = pointOn({kind, axis}, center, ray);
            if (!point || *point == center) continue;
            const Vec3 radial = *point - center;
            const Vec3 onHandle = kind == Handle::Kind::Ring
                                      ? glm::normalize(radial) * kRingRadius * size
                                      : unitAxis(axis) * std::clamp(radial[axis], kArrowStart * size, size);
            // Arrows cross the rings, and take priority there.
            const double rayDistance = distanceToRay(ray, center + onHandle) * (kind == Handle::Kind::Arrow ? 0.7 : 1);
            if (rayDistance >= nearest) continue;
            nearest = rayDistance;
            best = Handle{kind, axis};
        }
    }
    return best;
}

std::optional<Vec3> Gizmo::pointOn(const Handle& handle, const Vec3& origin, const Ray& ray) {
    const Vec3 axis = unitAxis(handle.axis);
    return handle.kind == Handle::Kind::Arrow ? nearestOnLine(ray, origin, axis) : intersectPlane(ray, origin, axis);
}

RigidTransform Gizmo::transform(const Handle& handle, const Vec3& from, const Vec3& to, const Snap& snap) const {
    RigidTransform transform{.pivot = center};
    if (handle.kind == Handle::Kind::Ring) {
        const Vec3 axis = unitAxis(handle.axis);
        const double sine = glm::dot(glm::cross(from - center, to - center), axis);
        transform.rotation = glm::angleAxis(snap.angle(std::atan2(sine, glm::dot(from - center, to - center))), axis);
        return transform;
    }
    for (int axis = 0; axis < 3; ++axis) {
        const bool free = (axis == handle.axis) == (handle.kind == Handle::Kind::Arrow);
        if (free) transform.translation[axis] = snap.length(center[axis] + to[axis] - from[axis]) - center[axis];
    }
    return transform;
}

void Gizmo::draw(DebugGeometry& geometry, const std::optional<Handle>& highlighted) const {
    for (int axis = 0; axis < 3; ++axis) {
        const auto color = [&](Handle::Kind kind) { return handleColor(axis, highlighted == Handle{kind, axis}); };
        geometry.circle(center, unitAxis(axis), kRingRadius * size, color(Handle::Kind::Ring), 2);
        geometry.arrow(center + unitAxis(axis) * kArrowStart * size, center + unitAxis(axis) * size,
                       color(Handle::Kind::Arrow), 4);
    }
}

}  // namespace sinew::viewer::ui
