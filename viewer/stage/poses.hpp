// Moving points and frames between a body's frame and the world's.
#pragma once

#include <sinew/math.hpp>

namespace sinew::viewer {

inline Vec3 toWorld(const Pose& frame, const Vec3& local) { return frame.position + frame.orientation * local; }

inline Vec3 toLocal(const Pose& frame, const Vec3& point) {
    return glm::conjugate(frame.orientation) * (point - frame.position);
}

/// The world pose of `inner`, which is placed in `outer`.
inline Pose compose(const Pose& outer, const Pose& inner) {
    return {toWorld(outer, inner.position), outer.orientation * inner.orientation};
}

}  // namespace sinew::viewer
