// Finds what is under the mouse, or in view.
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

/// Where the ends of a joint are seen. Only those of a distance joint differ.
std::array<Vec3, 2> anchorsOf(const Stage& stage, JointId joint);

struct JointPick {
    ItemId joint = ItemId::None;
    bool endB = false;
};

/// The one of `joints` that has an anchor within a few pixels of a screen position, hidden or not.
std::optional<JointPick> pickJoint(const Stage& stage, std::span<const ItemId> joints, const Camera& camera,
                                   const glm::dvec2& screen, double aspect);
/// The bodies, but for the ground, whose centres are seen in the rectangle between two screen positions.
std::vector<BodyId> bodiesIn(const Stage& stage, const Camera& camera, const glm::dvec2& corner,
                             const glm::dvec2& opposite, double aspect);
bool isInView(const Camera& camera, const Aabb& box, double aspect);

/// The combined AABB of those of `bodies` that are on the stage; none if none is.
std::optional<Aabb> boundsOf(const Stage& stage, std::span<const BodyId> bodies);
/// Every body but the ground and what has fallen off it.
std::vector<BodyId> foregroundBodies(const Stage& stage);

/// Where a ray meets a plane; none if it does not, or only grazes it.
std::optional<Vec3> intersectPlane(const Ray& ray, const Vec3& point, const Vec3& normal);
/// The point of a line that is nearest to a ray; none if the line is seen end on. Both directions are unit.
std::optional<Vec3> nearestOnLine(const Ray& ray, const Vec3& point, const Vec3& direction);
/// The distance from a point to the line of a ray with a unit direction.
double distanceToRay(const Ray& ray, const Vec3& point);

}  // namespace sinew::viewer::ui
