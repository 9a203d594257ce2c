// What to draw in one viewport. No OpenGL.
#pragma once

#include <span>

#include "render/camera.hpp"
#include "render/debug_geometry.hpp"
#include "stage/stage.hpp"

namespace sinew::viewer {

struct RenderView {
    const Stage* stage = nullptr;  ///< Null draws only the debug geometry, on a dark background.
    Camera camera{};
    double fraction = 1;  ///< As in `Stage::interpolatedPose`.
    std::span<const BodyId> selection{};
    bool seeThrough = false;  ///< Makes the bodies translucent, and shows the debug geometry behind surfaces.
    std::span<const DebugGeometry> debugGeometry{};  ///< Later ones are drawn over earlier ones.
    float pixelScale = 1;                            ///< Scales line widths and point sizes: 2 on a HiDPI display.
    std::span<const BodyId> only{};  ///< Unless it is empty, only these bodies and the ground are drawn.
};

}  // namespace sinew::viewer
