// The handles that move, turn and resize the selection while the run is paused. Failures throw `Error`.
#pragma once

#include "ui/gizmo.hpp"
#include "ui/session.hpp"

namespace sinew::viewer::ui {

/// The middle of one face of a body's own bounds.
struct FaceHandle {
    int axis = 0;
    Vec3 point{0};
    Vec3 outward{0};
    Vec3 opposite{0};  ///< In the body's frame. It stays where it is.
};

class Manipulator {
public:
    explicit Manipulator(Session& session) : session_(session) {}

    /// On the last selected joint, or else on the selected bodies.
    [[nodiscard]] std::optional<Gizmo> gizmo() const;
    /// On the last selected body.
    [[nodiscard]] std::vector<FaceHandle> faceHandles() const;

    // Each begins a drag, and returns whether it has.
    bool takeGizmo(const Ray& ray);
    bool takeFace(const Ray& ray);
    /// Slides the selection level by a point of it, or across the view if that is level too.
    bool takeBody(const Ray& ray, const Vec3& point);

    void drag(const Ray& ray, const Snap& snap);
    void release() { drag_.reset(); }
    /// What the drag has come to, such as "x 1.25 m"; empty if there is none.
    [[nodiscard]] std::string value() const { return drag_ ? drag_->value : ""; }

    // `pointer` highlights the handle under it.
    void drawGizmo(DebugGeometry& geometry, const std::optional<Ray>& pointer) const;
    void drawFaceHandles(DebugGeometry& geometry, const std::optional<Ray>& pointer) const;

    bool withJointed = true;
    /// Moves only one of the selected bodies, for the collision inspector: the last that was taken.
    bool moveOneBody = false;
    ItemId lastTaken = ItemId::None;

private:
    struct Drag {
        Gizmo gizmo;
        Handle handle;
        std::optional<FaceHandle> face{};  ///< In place of those.
        Vec3 from{0};
        ItemSet bodies{};
        std::optional<Subject> joint{};
        /// Each move starts again from `start`, so that rounding does not add up. An edit by anything else, which
        /// `latest` shows, ends the drag.
        std::optional<Document> start{};
        DocumentPtr latest{};
        std::string value{};
        Vec3 reached{0};  ///< The snapped amount that was last applied.
    };

    [[nodiscard]] ItemSet bodiesToMove() const;
    [[nodiscard]] std::optional<Subject> jointToMove() const;
    [[nodiscard]] std::optional<FaceHandle> faceUnder(const Ray& ray) const;
    void begin(Drag drag);
    void move(const Ray& ray, const Snap& snap);
    void resize(const Ray& ray, const Snap& snap);
    void apply(const std::string& name, const Session::Change& change);

    Session& session_;
    std::optional<Drag> drag_;
};

}  // namespace sinew::viewer::ui
