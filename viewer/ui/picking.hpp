// Finds what is under the mouse.
#pragma once

#include "render/camera.hpp"
#include "ui/mouse_joint.hpp"

namespace sinew::viewer::ui {

/// The sine of the smallest angle at which a ray is intersected with a plane.
inline constexpr double kMinGrazingSine = 0.02;

struct Pick {
    BodyPoint anchor{};
    Vec3 point{0};
    Vec3 normal{0};
};

/// The nearest body under a screen position. Particles are hit within a few pixels.
std::optional<Pick> pick(const Stage& stage, const Camera& camera, const glm::dvec2& screen, double aspect);

/// Where a ray meets a plane; none if it does not, or only grazes it.
std::optional<Vec3> intersectPlane(const Ray& ray, const Vec3& point, const Vec3& normal);
/// The distance from a point to the line of a ray with a unit direction.
double distanceToRay(const Ray& ray, const Vec3& point);

}  // namespace sinew::viewer::ui
