// What the mouse does in a picture. Failures throw `Error`.
#pragma once

#include <variant>

#include "ui/gizmo.hpp"
#include "ui/session.hpp"

namespace sinew::viewer::ui {

enum class Tool : std::uint8_t { Grab, Shoot, Add };
enum class Primitive : std::uint8_t { Box, Ball, Capsule, Cylinder, Plank };

/// What a press of the mouse is meant for.
enum class Press : std::uint8_t {
    Use,     ///< The tool; where it has nothing to drag, orbit.
    Extend,  ///< Add to the selection.
    Orbit,
    Pan,
};

struct Pointer {
    std::size_t stage = 0;
    glm::dvec2 place{0};  ///< As for `Camera`.
};

/// Lengths are in metres. Each scene starts with ones that suit its size.
struct ToolOptions {
    double shotRadius = 0.15;
    double shotSpeed = 20;  ///< m/s
    Primitive primitive = Primitive::Box;
    double size = 0.5;
    double softness = 0;  ///< Of what is shot or added.
    Snap snap{};
};

struct Pick {
    Spot spot{};
    Vec3 point{0};
    Vec3 normal{0};
};

/// The nearest body at a place in the picture. Particles count from a few pixels away.
std::optional<Pick> pick(const Stage& stage, const Camera& camera, const glm::dvec2& place, double aspect);
/// Orbits or pans for a drag of the mouse, given in picture heights.
void steerCamera(Camera& camera, Press press, const glm::dvec2& drag);
void zoomCamera(Camera& camera, double notches);

class Tools {
public:
    explicit Tools(Session& session) : session_(session) {}

    /// Lets go of everything, and sizes the options for the scene in view.
    void reset();

    void press(const Pointer& pointer, Press purpose);
    /// The mouse is here, pressed or not; none if it is outside the pictures.
    void moveTo(const std::optional<Pointer>& pointer);
    /// Returns whether it ended a click that selected a body.
    bool release();
    /// Zooms, or carries what is held away from the eye.
    void scroll(double notches);

    /// Shown while paused, on the selection.
    [[nodiscard]] std::optional<Gizmo> gizmo() const;
    /// The gizmo, the line to the hand, and the outline of what would be added.
    [[nodiscard]] Marks marks(const Stage& stage) const;

    Tool tool = Tool::Grab;
    ToolOptions options{};
    bool oneAtATime = false;  ///< Whether to move one of the selected bodies and leave the others.

private:
    struct Steering {};
    struct Pulling {
        double depth;  ///< m from the eye
    };
    struct Moving {
        Gizmo gizmo;
        Handle handle;
        Vec3 from;
        Motion done;
    };
    struct Gesture {
        Press purpose;
        glm::dvec2 pressedAt;
        std::optional<Pick> picked{};
        bool dragged = false;
        std::variant<Steering, Pulling, Moving> action{};
    };

    [[nodiscard]] Ray ray() const { return session_.camera.ray(pointer_->place, session_.aspect()); }
    [[nodiscard]] std::optional<Pick> pickHere() const;
    [[nodiscard]] std::vector<BodyId> bodiesToMove() const;
    [[nodiscard]] std::optional<SceneBody> bodyToAdd() const;
    void takeHold(Gesture& gesture);
    void steer(const glm::dvec2& travel);
    void drag(Moving& moving);
    bool click(const Gesture& gesture);
    void shoot();

    Session& session_;
    std::optional<Pointer> pointer_;
    std::optional<Gesture> gesture_;
    std::uint64_t grabs_ = 0;
    BodyId lastSlid_{};
};

}  // namespace sinew::viewer::ui
