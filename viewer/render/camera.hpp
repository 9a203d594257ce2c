// An orbit camera, in double precision. No graphics.
#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <optional>
#include <sinew/internal/vectors.hpp>
#include <sinew/scene.hpp>
#include <string_view>

namespace sinew::viewer {

class Stage;

/// Scenes' cameras assume at least this aspect ratio.
inline constexpr double kReferenceAspect = 1.4;

/// Front looks along -z, Side along -x, and Top straight down with x to the right.
enum class View : std::uint8_t { Front, Side, Top };

constexpr std::string_view nameOf(View view) {
    switch (view) {
        case View::Front:
            return "Front";
        case View::Side:
            return "Side";
        case View::Top:
            return "Top";
    }
    return {};
}

/// Screen positions run from (0, 0) at the viewport's top left to (1, 1) at its bottom right. `aspect` is the
/// viewport's width / height.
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
    /// Keeps the target and the distance.
    void look(View view);
    /// Pans so that points at the target's depth follow a mouse drag (right, down), given in viewport heights.
    void pan(const glm::dvec2& drag);
    /// Multiplies the distance to the target.
    void zoom(double factor);
    /// Zooms out as the viewport narrows, so that the same width of the scene stays visible.
    void adaptToAspect(double before, double after);
    /// Fits the box in the viewport, keeping the view direction.
    void frame(const Aabb& box, double aspect);
    /// Moves as a point (m) has moved since the last call, and orbits as its bearing (rad about y) has turned.
    void follow(const Vec3& point, double bearing);
    /// The next `follow` starts afresh.
    void stopFollowing() { followed_.reset(); }

    /// Through a screen position, with a unit direction. It starts at the eye or, if orthographic, on the near plane,
    /// which is kilometres behind the eye.
    [[nodiscard]] Ray ray(const glm::dvec2& screen, double aspect) const;
    /// A point's screen position; none if it is behind the eye of a perspective view.
    [[nodiscard]] std::optional<glm::dvec2> project(const Vec3& point, double aspect) const;
    /// The height (m) of the view frustum at a point's depth.
    [[nodiscard]] double viewHeightAt(const Vec3& point) const;
    /// The view-projection matrix for eye-relative positions, which keep single precision accurate far from the origin.
    /// An orthographic view has finer depths if given the `sceneRadius` (m) about the target that holds all it draws.
    [[nodiscard]] glm::dmat4 clipFromEye(double aspect, double sceneRadius = kInfinity) const;
    /// The centre of projection, homogeneous and eye-relative: (0, 0, 0, 1), or (backward, 0) if orthographic. The
    /// viewer lies along xyz - w p from a point p.
    [[nodiscard]] glm::dvec4 projectionCenter() const;

    /// A parallel projection, at the scale that the perspective one has at the target.
    bool orthographic = false;

private:
    struct Followed {
        Vec3 point;
        double bearing;
    };

    /// The distance (m) from the target to each clipping plane of an orthographic view.
    [[nodiscard]] double orthographicHalfDepth() const;

    Vec3 target_{0, 0.5, 0};
    double distance_ = 6;  ///< m
    double yaw_ = 0.55;    ///< rad about y, from +z
    double pitch_ = 0.36;  ///< rad above the target
    std::optional<Followed> followed_;
};

/// The scene's camera, zoomed out for a narrow viewport, or else one that frames the bodies.
Camera initialCamera(const Stage& stage, double aspect);

/// Keeps up with the stage's player, if it has one, as it is at that `fraction` of the last step.
void followPlayer(Camera& camera, const Stage& stage, double fraction = 1);

}  // namespace sinew::viewer
