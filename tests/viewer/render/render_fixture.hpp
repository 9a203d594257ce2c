// Draws small square pictures with no display.
#pragma once

#include "render/offscreen_context.hpp"
#include "render/renderer.hpp"
#include "support/pixels.hpp"
#include "support/projection.hpp"

namespace sinew::test {

inline constexpr int kSide = 160;  // pixels
inline constexpr Color kRed{255, 0, 0};

inline viewer::Stage stageOf(const std::vector<SceneBody>& bodies, Scene scene = {}) {
    scene.bodies.insert(scene.bodies.end(), bodies.begin(), bodies.end());
    return viewer::Stage({.scene = scene});
}

class RenderFixture {
    viewer::OffscreenContext context_;

public:
    viewer::Image capture(viewer::RenderView view) {
        view.camera = camera;
        return renderer.capture(view, kSide, kSide);
    }

    [[nodiscard]] glm::ivec3 colorAt(const viewer::Image& image, const Vec3& point) const {
        const glm::ivec2 screen = screenPositionOf(point, camera, 1) * double{kSide};
        return pixel(image, screen.x, screen.y);
    }

    std::string warnings;
    viewer::Renderer renderer{{.warn = [this](std::string_view message) { warnings += message; }}};
    viewer::Camera camera{{{0, 0, 6}, Vec3{0}}};
};

}  // namespace sinew::test
