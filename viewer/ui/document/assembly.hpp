// Where a document's bodies and joints are, and moving them so that the joints stay closed.
#pragma once

#include "ui/document/document.hpp"

namespace sinew::viewer::ui {

/// A rotation about `pivot`, then a translation.
struct RigidTransform {
    Vec3 pivot{0};
    Quat rotation = kNoRotation;
    Vec3 translation{0};

    [[nodiscard]] Vec3 apply(const Vec3& point) const {
        return rotation == kNoRotation ? point + translation : pivot + rotation * (point - pivot) + translation;
    }
    [[nodiscard]] Pose apply(const Pose& pose) const {
        return {apply(pose.position), glm::normalize(rotation * pose.orientation)};
    }
};

/// As `World::pose` would give it.
Pose poseOf(const BodyDef& def);
/// Around what is drawn, in the world.
Aabb boundsOf(const BodyDef& def);
Aabb boundsOf(const Document& document, const ItemSet& bodies);
/// Around the corners of its own bounds, which takes no longer for a large mesh.
Aabb looseBoundsOf(const BodyDef& def);
/// kg; 0 if it is not dynamic.
double massOf(const BodyDef& def);
/// Its velocities turn with it.
void transformBody(BodyDef& def, const RigidTransform& transform);

/// A joint's frame on each of its bodies, in the world. Its axis is their x.
struct JointEnds {
    Pose a{};
    Pose b{};
};

JointEnds endsOf(const Document& document, const DocumentJoint& joint);
void setEnds(const Document& document, DocumentJoint& joint, const JointEnds& ends);

/// `bodies`, and all that are joined to them, directly or not. No path leads through the ground, or through `barrier`.
ItemSet assemblyOf(const Document& document, const ItemSet& bodies, ItemId barrier = ItemId::None);

/// The body that a joint moves with when the other stays: the smaller. None if each end goes with its own body, as
/// those of a distance joint do, and those on a rope or a cloth.
ItemId carrierOf(const Document& document, const DocumentJoint& joint);
/// A distance joint's length changes with its span.
void moveBodies(Document& document, const ItemSet& bodies, const RigidTransform& transform);
/// Moves it over its bodies. Of a distance joint, only the one end moves.
void moveJoint(Document& document, ItemId joint, bool endB, const RigidTransform& transform);
/// Changes a body, and leaves its joints where they are in the world.
void remakeBody(Document& document, ItemId body, const std::function<void(BodyDef&)>& change);
/// Raises the assembly of `bodies` out of the ground, if any of them is sunk.
void liftOntoGround(Document& document, const ItemSet& bodies);

}  // namespace sinew::viewer::ui
