// A contact on a soft body, kept from step to step as a point of material on each side.
//
// A bent face is never quite where its convex hull says. If its points were found anew in each step, each would start a
// little too deep, and the body would jitter for ever.
#pragma once

#include "skeleton/weights.hpp"

namespace sinew {

/// A point fixed in one body's material.
struct MaterialAnchor {
    Vec3 restPosition{0};  ///< m, on the core, in the body's frame and with no deformation
    Weights weights{};     ///< On the particles, if the body is soft.
    float radius = 0;      ///< m, from the core to the surface
    bool onRim = false;    ///< Of a cylinder, where the point of contact stays behind as the material rolls on.
};

struct PersistentContact {
    MaterialAnchor a{};
    MaterialAnchor b{};
    glm::vec3 normalInB{0};  ///< As it was found. The manifold has it in A's frame.
    glm::vec3 armA{0};       ///< m, from A's centre to its point, in world axes. The manifold has B's.
    /// m of overlap that it was found with. A spring would store that as energy, so the constraint ignores it, and a
    /// constant force (N) removes it.
    float initialOverlap = 0;
    float depenetrationForce = 0;
    bool persists = false;  ///< It may outlive the next search.
};

}  // namespace sinew
