// What the solver needs of one contact of a deformable body.
#pragma once

#include "deformable/nodes.hpp"
#include "geometry/index.hpp"

namespace sinew {

/// From A's point to B's pivot is `offset` + B's displacement - A's. Each `Float4` is a vector alone.
struct SurfaceRow {
    float force = 0;
    float lastForce = 0;  ///< N, in the substep before
    float impulse = 0;
    float massFraction = 1;  ///< Of its effective masses, that a pass may use: see mass_splitter.hpp.
    float normalMass = 0;
    float frictionMass = 0;
    float tolerance = 0;  ///< m
    float reach = 0;      ///< m between those two points when the gap is 0
    float gap = 0;        ///< m, as the substep began
    float slack = 0;
    float friction = 0;
    float restitution = 0;
    float rebound = 0;  ///< m/s at which it must part in this substep
    float impactSpeed = 0;
    float depth = 0;                       ///< m from the pivot to B's surface
    std::uint32_t roundVertex = kNoIndex;  ///< If it follows a round surface as that rolls.
    bool turns = false;
    std::uint8_t colour = 0;
    Float4 normal{};
    Float4 offset{};
    Float4 axis{};
    Float4 frictionForce{};
    Float4 slip{};
    Float4 movement{};  ///< m, when it was last measured
    MaterialPoint a{}, b{};
    glm::vec3 pivot{0};  ///< m, from a rigid B's centre
};

}  // namespace sinew
