// The projection of one view, which every pass shares so that their depths compare.
#pragma once

#include "render/gl.hpp"
#include "render/render_view.hpp"

namespace sinew::viewer {

struct Projection {
    /// `bodyRadius` (m) about the camera's target holds the bodies and the floor. The debug geometry is measured here.
    Projection(const RenderView& view, const glm::ivec2& pixels, double bodyRadius);

    /// Sets `uClipFromEye` and `uProjectionCenter` in the current program.
    void apply(const gl::Program& program) const;

    glm::ivec2 size;  ///< pixels
    glm::mat4 clipFromEye;
    glm::vec4 center;  ///< As `Camera::projectionCenter`.
};

}  // namespace sinew::viewer
