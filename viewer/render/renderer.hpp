// Draws stages and marks with OpenGL 3.3 core. Everything here needs a current context, and failures throw `Error`.
#pragma once

#include "render/camera.hpp"
#include "render/image.hpp"
#include "render/marks.hpp"

namespace sinew::viewer {

using GlFunction = void (*)();

/// Call once before anything else, with `glfwGetProcAddress` or its like. <glad/gl.h> is usable afterwards.
void loadOpenGl(GlFunction (*find)(const char* name));

/// Pixels of a framebuffer, from its bottom left.
struct Viewport {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

/// What to draw.
struct Picture {
    const Stage* stage = nullptr;  ///< None: the marks alone, on a dark backdrop.
    Camera camera{};
    double fraction = 1;  ///< As in `Stage::drawnPose`.
    std::span<const BodyId> selection{};
    bool seeThrough = false;
    std::span<const Marks> marks{};  ///< Later ones are drawn over earlier ones.
    float pixelScale = 1;            ///< Multiplies the marks' sizes: 2 on a HiDPI display.
};

class Renderer {
public:
    /// `feedback.warn` is told of textures that cannot be read.
    explicit Renderer(Feedback feedback = {});
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// Fills the viewport and leaves `framebuffer` bound (0 is the window's). The renderer does its own anti-aliasing,
    /// so the framebuffer must not be multisampled, and needs no depth. One renderer serves any number of stages.
    void draw(const Picture& picture, const Viewport& viewport, unsigned framebuffer = 0);
    /// Draws into memory instead.
    Image capture(const Picture& picture, int width, int height);

    /// How many draw calls the last picture took.
    [[nodiscard]] int drawCalls() const;

private:
    struct Passes;
    std::unique_ptr<Passes> passes_;
};

/// What a framebuffer holds, such as the window's with its panels.
Image readPixels(const Viewport& viewport, unsigned framebuffer = 0);

}  // namespace sinew::viewer
