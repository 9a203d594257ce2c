// An orbit camera, in double precision. No graphics.
#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>

#include "stage/stage.hpp"

namespace sinew::viewer {

/// A place in a picture is (0, 0) at its top left and (1, 1) at its bottom right; `aspect` is its width over its
/// height.
class Camera {
public:
    Camera() = default;
    /// Throws `Error` if the eye is on its target.
    explicit Camera(const SceneCamera& placement);

    [[nodiscard]] SceneCamera placement() const { return {eye(), target_}; }
    [[nodiscard]] Vec3 eye() const;
    [[nodiscard]] const Vec3& target() const { return target_; }
    [[nodiscard]] double distance() const { return distance_; }
    /// Columns: right, up and backward, in world axes.
    [[nodiscard]] Mat3 axes() const;

    /// Moves the eye round the target, to the right and upward (rad).
    void orbit(double right, double up);
    /// Slides so that what is at the target's depth follows a drag, right and down, given in picture heights.
    void pan(const glm::dvec2& drag);
    /// Multiplies the distance to the target.
    void zoom(double factor);
    /// For a picture whose aspect changes: draws back as it narrows, so that the subject stays in it.
    void followAspect(double before, double after);
    /// Fits the box in the picture, keeping the direction of view.
    void frame(const Aabb& box, double aspect);

    /// From the eye through a place in the picture, with a unit direction.
    [[nodiscard]] Ray ray(const glm::dvec2& place, double aspect) const;
    /// The height (m) that the picture spans at a point's depth.
    [[nodiscard]] double spanAt(const Vec3& point) const;
    /// To clip space from world axes with their origin at the eye, which keeps single precision enough anywhere.
    [[nodiscard]] glm::dmat4 clipFromEye(double aspect) const;

private:
    Vec3 target_{0, 0.5, 0};
    double distance_ = 6;  ///< m
    double yaw_ = 0.55;    ///< rad about y, from +z
    double pitch_ = 0.36;  ///< rad above the target
};

/// The scene's own camera, drawn back if the picture is narrow, or else one that frames its bodies.
Camera openingCamera(const Stage& stage, double aspect);

}  // namespace sinew::viewer
