// Vectors, rotations and boxes. Units are SI, angles are radians, and y is up.
#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

// These change the layout of GLM's types or their names to the linker, which the library was compiled without.
#ifdef GLM_FORCE_QUAT_DATA_WXYZ
#error "Sinew cannot be used with GLM_FORCE_QUAT_DATA_WXYZ; leave it undefined in the files that include Sinew"
#endif
#ifdef GLM_FORCE_SIZE_T_LENGTH
#error "Sinew cannot be used with GLM_FORCE_SIZE_T_LENGTH; leave it undefined in the files that include Sinew"
#endif
#if GLM_VERSION_MAJOR > 0 && defined(GLM_FORCE_QUAT_DATA_XYZW)
#error "Sinew cannot be used with GLM_FORCE_QUAT_DATA_XYZW; leave it undefined in the files that include Sinew"
#endif
#if GLM_VERSION_MAJOR > 0 && defined(GLM_FORCE_QUAT_CTOR_XYZW)
#error "Sinew cannot be used with GLM_FORCE_QUAT_CTOR_XYZW; leave it undefined in the files that include Sinew"
#endif

namespace sinew {

// `glm::dvec3` and its like, whatever alignment and precision a program makes GLM's default.
using Vec3 = glm::vec<3, double, glm::packed_highp>;
using Mat3 = glm::mat<3, 3, double, glm::packed_highp>;
/// GLM's constructor takes (w, x, y, z); `glm::angleAxis` is usually clearer.
using Quat = glm::qua<double, glm::packed_highp>;

#if GLM_HAS_CONSTEXPR
inline constexpr Quat kNoRotation{1, 0, 0, 0};
#else  // As with GLM_FORCE_INTRINSICS. The library's copy is ready before any static initialiser runs.
extern const Quat kIdentityRotation;
static constexpr const Quat& kNoRotation = kIdentityRotation;
#endif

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
