// The mouse tools: select, drag, move, shoot and add, and camera control. Failures throw `Error`.
#pragma once

#include <variant>

#include "ui/gizmo.hpp"
#include "ui/picking.hpp"
#include "ui/session.hpp"

namespace sinew::viewer::ui {

enum class Tool : std::uint8_t { Grab, Shoot, Add };
enum class Primitive : std::uint8_t { Box, Ball, Capsule, Cylinder, Plank };

constexpr std::string_view nameOf(Tool tool) {
    switch (tool) {
        case Tool::Grab:
            return "Grab";
        case Tool::Shoot:
            return "Shoot";
        case Tool::Add:
            return "Add";
    }
    return {};
}

constexpr std::string_view nameOf(Primitive primitive) {
    switch (primitive) {
        case Primitive::Box:
            return "Box";
        case Primitive::Ball:
            return "Ball";
        case Primitive::Capsule:
            return "Capsule";
        case Primitive::Cylinder:
            return "Cylinder";
        case Primitive::Plank:
            return "Plank";
    }
    return {};
}

/// What a mouse press does.
enum class MouseAction : std::uint8_t {
    Use,     ///< Uses the current tool, or orbits if there is nothing to drag.
    Extend,  ///< A click toggles a body in the selection, and a drag pans.
    Orbit,
    Pan,
};

struct Pointer {
    std::size_t stage = 0;
    glm::dvec2 screen{0};  ///< A screen position, as `Camera` defines it.
};

/// Lengths are in metres. `Tools::reset` scales them to each scene.
struct ToolOptions {
    double shotRadius = 0.15;
    double shotSpeed = 20;  ///< m/s
    Primitive primitive = Primitive::Box;
    double size = 0.5;
    double softness = 0;  ///< Of new bodies.
    Snap snap{};
};

/// Orbits or pans for a mouse drag, given in viewport heights.
void dragCamera(Camera& camera, MouseAction action, const glm::dvec2& drag);
void zoomCamera(Camera& camera, double notches);

class Tools {
public:
    explicit Tools(Session& session) : session_(session) {}

    /// Ends any gesture, and scales the options to the current view.
    void reset();

    void press(const Pointer& pointer, MouseAction purpose);
    /// Reports the mouse position, pressed or not; none if it is outside the viewports.
    void moveTo(const std::optional<Pointer>& pointer);
    /// Returns whether it ended a click that selected a body.
    bool release();
    /// Zooms or, during a drag, moves the target along the view direction.
    void scroll(double notches);

    /// Whether the mouse is moving a body. A camera that followed it then would run away with it.
    [[nodiscard]] bool isMovingBody() const {
        return gesture_ && !std::holds_alternative<CameraDrag>(gesture_->action);
    }
    /// Shown while paused, on the selection.
    [[nodiscard]] std::optional<Gizmo> gizmo() const;
    /// The gizmo, the drag line, and the outline of the body that a click would add.
    [[nodiscard]] DebugGeometry debugGeometry(const Stage& stage) const;

    Tool tool = Tool::Grab;
    ToolOptions options{};
    bool moveOneBody = false;  ///< Moves only one of the selected bodies, for the collision inspector.

private:
    /// The three kinds of drag: the camera, a body through the mouse joint, and the selection through the gizmo.
    struct CameraDrag {};
    struct BodyDrag {
        double depth;  ///< m from the eye
    };
    struct GizmoDrag {
        Gizmo gizmo;
        Handle handle;
        Vec3 from;
        RigidTransform applied;
    };
    struct Gesture {
        MouseAction purpose;
        glm::dvec2 pressedAt;
        std::optional<Pick> picked{};
        bool dragged = false;
        std::variant<CameraDrag, BodyDrag, GizmoDrag> action{};
    };

    [[nodiscard]] Ray ray() const { return session_.camera.ray(pointer_->screen, session_.aspect()); }
    [[nodiscard]] std::optional<Pick> pickUnderPointer() const;
    [[nodiscard]] std::vector<BodyId> bodiesToMove() const;
    [[nodiscard]] std::optional<SceneBody> bodyToAdd() const;
    void beginDrag(Gesture& gesture);
    void moveCamera(const glm::dvec2& travel);
    void drag(GizmoDrag& gizmoDrag);
    bool click(const Gesture& gesture);
    void shoot();

    Session& session_;
    std::optional<Pointer> pointer_;
    std::optional<Gesture> gesture_;
    std::uint64_t lastGrabId_ = 0;
    BodyId lastMoved_{};
};

}  // namespace sinew::viewer::ui
