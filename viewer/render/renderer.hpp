// Draws stages and debug geometry with OpenGL 3.3 core or WebGL 2. It needs a current context, and failures throw
// `Error`.
#pragma once

#include <sinew/files.hpp>

#include "media/image.hpp"
#include "render/render_view.hpp"

namespace sinew::viewer {

/// Pixels of a framebuffer, from its bottom left.
struct Viewport {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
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
    void draw(const RenderView& view, const Viewport& viewport, unsigned framebuffer = 0);
    /// Draws into memory instead.
    Image capture(const RenderView& view, int width, int height);

    /// The number of draw calls in the last view.
    [[nodiscard]] int drawCalls() const;

private:
    struct Passes;
    std::unique_ptr<Passes> passes_;
};

/// Reads back part of a framebuffer.
Image readPixels(const Viewport& viewport, unsigned framebuffer = 0);

}  // namespace sinew::viewer
