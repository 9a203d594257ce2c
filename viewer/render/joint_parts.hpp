// The parts of a joint that no body shows: a distance joint's rod, rope or coil, a slider's rail, an arm from a body to
// a distant anchor, and a knob at an anchor on the world.
#pragma once

#include <set>

#include "stage/stage.hpp"

namespace sinew::viewer {

/// A capsule between two points in the world.
struct JointPart {
    Vec3 from;
    Vec3 to;
    double radius;  ///< m
};

/// `fraction` is as in `Stage::interpolatedPose`. Unless `only` is empty, a joint on any other body but the ground is
/// left out.
std::vector<JointPart> jointParts(const Stage& stage, double fraction, const std::set<BodyId>& only);

}  // namespace sinew::viewer
