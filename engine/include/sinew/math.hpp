// Vectors, rotations and boxes. Units are SI, angles are radians, and y is up.
#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

namespace sinew {

using Vec3 = glm::dvec3;
using Mat3 = glm::dmat3;
/// GLM's constructor takes (w, x, y, z); `glm::angleAxis` is usually clearer.
using Quat = glm::dquat;

inline constexpr Quat kNoRotation{1, 0, 0, 0};

/// Places a frame: rotate by `orientation`, then move by `position` (m).
struct Pose {
    Vec3 position{0};
    Quat orientation = kNoRotation;
};

/// A box along the axes (m).
struct Aabb {
    Vec3 low{0};
    Vec3 high{0};
};

}  // namespace sinew
