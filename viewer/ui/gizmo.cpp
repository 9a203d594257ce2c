#include "ui/gizmo.hpp"

#include <algorithm>
#include <cmath>

namespace sinew::viewer::ui {
namespace {

// As shares of the gizmo's size.
constexpr double kArrowStart = 0.2;
constexpr double kRingRadius = 0.68;
constexpr double kReach = 0.07;

constexpr double kGrazing = 0.02;  ///< The sine of the least angle at which a ray still indicates one point.

constexpr std::array<Rgba, 3> kAxisColors{{{0.95, 0.3, 0.3, 1}, {0.35, 0.8, 0.3, 1}, {0.25, 0.52, 1, 1}}};
constexpr Rgba kLit{1, 0.85, 0.25, 1};

Vec3 unit(int axis) { return Mat3{1}[axis]; }

}  // namespace

double Snap::place(double metres) const { return on ? std::round(metres / distance) * distance : metres; }

double Snap::angle(double radians) const {
    const double step = glm::radians(degrees);
    return on ? std::round(radians / step) * step : radians;
}

std::optional<Handle> Gizmo::handleUnder(const Ray& ray) const {
    std::optional<Handle> best;
    double nearest = kReach * size;
    for (const Handle::Kind kind : {Handle::Kind::Ring, Handle::Kind::Arrow}) {
        for (int axis = 0; axis < 3; ++axis) {
            const std::optional<Vec3> point = pointOn({kind, axis}, center, ray);
            if (!point || *point == center) continue;
            const Vec3 spoke = *point - center;
            const Vec3 onHandle = kind == Handle::Kind::Ring
                                      ? glm::normalize(spoke) * kRingRadius * size
                                      : unit(axis) * std::clamp(spoke[axis], kArrowStart * size, size);
            // Arrows cross the rings, and win where they do.
            const double miss = distanceFrom(ray, center + onHandle) * (kind == Handle::Kind::Arrow ? 0.7 : 1);
            if (miss >= nearest) continue;
            nearest = miss;
            best = Handle{kind, axis};
        }
    }
    return best;
}

std::optional<Vec3> Gizmo::pointOn(const Handle& handle, const Vec3& origin, const Ray& ray) {
    const Vec3 axis = unit(handle.axis);
    if (handle.kind != Handle::Kind::Arrow) return meetPlane(ray, origin, axis);
    const Vec3 facing = ray.direction - axis * glm::dot(ray.direction, axis);
    if (glm::length(facing) < kGrazing) return std::nullopt;
    const std::optional<Vec3> point = meetPlane(ray, origin, glm::normalize(facing));
    return point ? std::optional(origin + axis * glm::dot(*point - origin, axis)) : std::nullopt;
}

Motion Gizmo::motion(const Handle& handle, const Vec3& from, const Vec3& to, const Snap& snap) const {
    Motion motion{.pivot = center};
    if (handle.kind == Handle::Kind::Ring) {
        const Vec3 axis = unit(handle.axis);
        const double sine = glm::dot(glm::cross(from - center, to - center), axis);
        motion.turn = glm::angleAxis(snap.angle(std::atan2(sine, glm::dot(from - center, to - center))), axis);
        return motion;
    }
    for (int axis = 0; axis < 3; ++axis) {
        const bool free = (axis == handle.axis) == (handle.kind == Handle::Kind::Arrow);
        if (free) motion.offset[axis] = snap.place(center[axis] + to[axis] - from[axis]) - center[axis];
    }
    return motion;
}

void Gizmo::draw(Marks& marks, const std::optional<Handle>& lit) const {
    for (int axis = 0; axis < 3; ++axis) {
        const auto color = [&](Handle::Kind kind) {
            return lit == Handle{kind, axis} ? kLit : kAxisColors[static_cast<std::size_t>(axis)];
        };
        marks.circle(center, unit(axis), kRingRadius * size, color(Handle::Kind::Ring), 2);
        marks.arrow(center + unit(axis) * kArrowStart * size, center + unit(axis) * size, color(Handle::Kind::Arrow),
                    4);
    }
}

std::optional<Vec3> meetPlane(const Ray& ray, const Vec3& point, const Vec3& normal) {
    const double approach = glm::dot(ray.direction, normal);
    if (std::abs(approach) < kGrazing) return std::nullopt;
    const double along = glm::dot(point - ray.origin, normal) / approach;
    return along > 0 ? std::optional(ray.origin + ray.direction * along) : std::nullopt;
}

double distanceFrom(const Ray& ray, const Vec3& point) {
    return glm::length(glm::cross(point - ray.origin, ray.direction));
}

}  // namespace sinew::viewer::ui
