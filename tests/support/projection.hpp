#pragma once

#include "render/camera.hpp"

namespace sinew::test {

/// The screen position of a point in front of the eye.
inline glm::dvec2 screenPositionOf(const Vec3& point, const viewer::Camera& camera, double aspect) {
    const glm::dvec4 clip = camera.clipFromEye(aspect) * glm::dvec4{point - camera.eye(), 1};
    return 0.5 + glm::dvec2{clip.x, -clip.y} / (2 * clip.w);
}

}  // namespace sinew::test
