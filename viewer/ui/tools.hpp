// The mouse tools: select, drag, shoot, add, join and resize, and camera control. Failures throw `Error`.
#pragma once

#include <variant>

#include "ui/document/new_bodies.hpp"
#include "ui/manipulator.hpp"
#include "ui/picking.hpp"

namespace sinew::viewer::ui {

enum class Tool : std::uint8_t { Grab, Shoot, Add, Join, Resize, Select };

constexpr std::string_view nameOf(Tool tool) {
    switch (tool) {
        case Tool::Grab:
            return "Grab";
        case Tool::Shoot:
            return "Shoot";
        case Tool::Add:
            return "Add";
        case Tool::Join:
            return "Join";
        case Tool::Resize:
            return "Resize";
        case Tool::Select:
            return "Select";
    }
    return {};
}

/// What a mouse press does.
enum class MouseAction : std::uint8_t {
    Use,      ///< Uses the current tool, or orbits if there is nothing to drag.
    Extend,   ///< A click toggles something in the selection, and a drag pans.
    Enclose,  ///< Likewise, but a drag adds the bodies in a rectangle.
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
    double shotSoftness = 0;
    NewBody body{};
    JointKind joint = JointKind::Hinge;
    Snap snap{};
    bool dragPans = false;  ///< In place of orbiting, for a screen with no keys or buttons.
};

/// Orbits or pans for a mouse drag, given in viewport heights.
void dragCamera(Camera& camera, MouseAction action, const glm::dvec2& drag);
void zoomCamera(Camera& camera, double notches);

class Tools {
public:
    explicit Tools(Session& session) : manipulator(session), session_(session) {}

    /// Ends any gesture, and scales the options to the current view.
    void reset();
    [[nodiscard]] Tool tool() const { return tool_; }
    /// Join and Resize also pause.
    void choose(Tool tool);

    void press(const Pointer& pointer, MouseAction purpose);
    /// Reports the mouse position, pressed or not; none if it is outside the viewports.
    void moveTo(const std::optional<Pointer>& pointer);
    /// Returns whether it ended a click that selected something.
    bool release();
    /// Zooms or, during a drag, moves the target along the view direction.
    void scroll(double notches);

    /// Whether the mouse is moving a body. A camera that followed it then would run away with it.
    [[nodiscard]] bool isMovingBody() const;
    /// The first end of the joint that is being made.
    [[nodiscard]] std::optional<Attachment> firstEnd() const;
    void cancelJoint() { firstEnd_.reset(); }
    /// The corners of the rectangle that is being dragged out.
    [[nodiscard]] std::optional<std::array<glm::dvec2, 2>> enclosure() const;
    /// The handles, the joints' anchors, the drag line, and a preview of what a click would add.
    [[nodiscard]] DebugGeometry debugGeometry(const Stage& stage) const;

    ToolOptions options{};
    Manipulator manipulator;

private:
    /// The kinds of drag: of the camera, of a body through the mouse joint, of a handle, and of a rectangle.
    struct CameraDrag {};
    struct BodyDrag {
        double depth;  ///< m along the view, from where the pointer's ray starts
    };
    struct HandleDrag {};
    struct RectangleDrag {};
    struct Gesture {
        MouseAction purpose;
        glm::dvec2 pressedAt;
        std::optional<Pick> picked{};
        std::optional<JointPick> joint{};
        bool dragged = false;
        bool onHandle = false;
        std::variant<CameraDrag, BodyDrag, HandleDrag, RectangleDrag> action{};
    };

    [[nodiscard]] Ray ray() const { return session_.camera.ray(pointer_->screen, session_.aspect()); }
    [[nodiscard]] std::optional<Pick> pickUnderPointer() const;
    [[nodiscard]] std::vector<ItemId> markedJoints() const;
    [[nodiscard]] std::optional<Attachment> placeToAdd() const;
    [[nodiscard]] std::optional<Attachment> placeToJoin() const;
    void beginDrag(Gesture& gesture);
    void moveCamera(const glm::dvec2& travel);
    bool click(const Gesture& gesture);
    bool selectUnder(const Gesture& gesture, bool extend);
    void selectEnclosed(const Gesture& gesture);
    void shoot();
    void add();
    bool joinHere();
    void drawPreview(DebugGeometry& geometry) const;

    Session& session_;
    Tool tool_ = Tool::Grab;
    std::optional<Pointer> pointer_;
    std::optional<Gesture> gesture_;
    std::optional<Attachment> firstEnd_;
    std::uint64_t firstEndRevision_ = 0;  ///< It holds only until the stage changes.
    std::uint64_t lastGrabId_ = 0;
};

}  // namespace sinew::viewer::ui
