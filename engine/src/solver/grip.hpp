// A contact on a soft body, as two points of material that it follows exactly.
//
// A bent face is never quite where its hull says. Were its points found afresh in each step, each would start a little
// too deep, and the body would tremble for ever.
#pragma once

#include "skeleton/weights.hpp"

namespace sinew {

/// One body's side of a grip.
struct Hold {
    Vec3 anchor{0};      ///< m, on the core, in the body's frame and with no deformation
    Weights weights{};   ///< If the body is soft.
    float radius = 0;    ///< m, from the core to the surface
    bool onRim = false;  ///< Of a cylinder, where the point of contact stays behind as the material rolls on.
};

struct Grip {
    Hold a{};
    Hold b{};
    glm::vec3 normalInB{0};  ///< As it was found. The manifold has it in A's frame.
    glm::vec3 armA{0};       ///< m, from A's centre to its point, in world axes. The manifold has B's.
    /// m of overlap that it was found with. Closing that as a spring would wind the body up, so it is held as it is,
    /// and a steady force (N) eases it apart.
    float allowance = 0;
    float partingForce = 0;
    bool lasting = false;  ///< It may outlive the next search.
};

}  // namespace sinew
