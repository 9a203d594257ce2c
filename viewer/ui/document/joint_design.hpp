// Makes joints and ropes between points of a document's bodies, with strengths that suit them. Failures throw `Error`.
#pragma once

#include "ui/document/assembly.hpp"

namespace sinew::viewer::ui {

enum class JointKind : std::uint8_t { Hinge, Ball, Slider, Fixed, Rod, Spring, Tether, General, Rope };

struct JointKindInfo {
    std::string_view name;
    std::string_view description;
    JointType type;
    bool hasTwoEnds;  ///< It runs from the first point to the second. The others are at the first.
};

constexpr JointKindInfo infoOf(JointKind kind) {
    switch (kind) {
        case JointKind::Hinge:
            return {"hinge", "Turns about the normal of the face that you click first.", JointType::Hinge, false};
        case JointKind::Ball:
            return {"ball", "Turns every way about the point that you click first.", JointType::Ball, false};
        case JointKind::Slider:
            return {"slider", "Slides along the normal of the face that you click first.", JointType::Slider, false};
        case JointKind::Fixed:
            return {"fixed", "Welds the two together.", JointType::Fixed, false};
        case JointKind::Rod:
            return {"rod", "Keeps the two points at their distance.", JointType::Distance, true};
        case JointKind::Spring:
            return {"spring", "Draws the two points back to their distance.", JointType::Distance, true};
        case JointKind::Tether:
            return {"tether", "Lets the two points come nearer, but go no farther apart.", JointType::Distance, true};
        case JointKind::General:
            return {"general", "Has six axes, each of which you can lock, limit or drive.", JointType::General, false};
        case JointKind::Rope:
            return {"rope", "A rope of particles, which has weight and collides.", JointType::Ball, true};
    }
    return {};
}

constexpr std::string_view nameOf(JointKind kind) { return infoOf(kind).name; }

/// A point at which to join a body, or the world.
struct Attachment {
    ItemId body = ItemId::None;
    Vec3 point{0};
    Vec3 axis{0, 1, 0};
};

/// `a` has a body. Returns the joint, or for a rope the body.
ItemId join(Document& document, JointKind kind, const Attachment& a, const Attachment& b);

/// Strong enough to lift its bodies, about an axis or else along it. It stands still.
Motor motorFor(const Document& document, const DocumentJoint& joint, bool turns);
/// One that swings its bodies about once a second.
Spring springFor(const Document& document, const DocumentJoint& joint, bool turns);
/// m, the size of the smaller of its bodies.
double lengthScaleOf(const Document& document, const DocumentJoint& joint);
/// N, the weight on Earth of its moving bodies.
double loadScaleOf(const Document& document, const DocumentJoint& joint);

/// Gives a hinge a motor, and binds the arrows to it. Up and Down roll the smaller of its bodies forward and back. Left
/// and Right roll it as its side of the larger must go to steer, as on a tracked vehicle.
void driveAsWheel(Document& document, ItemId hinge);

/// Binds the first key that the axis does not use yet, to go the other way from the last, if it has a motor or a
/// spring.
void bindNextKey(const Document& document, DocumentJoint& joint, int axis);
/// Throws for a value that a scene file cannot hold.
void requireValid(const KeyBinding& binding);
/// Drops what its keys do to a motor or a spring that it no longer has, and then the keys that do nothing.
void dropIdleKeys(DocumentJoint& joint);

}  // namespace sinew::viewer::ui
