// An OpenGL context that needs no display, through EGL.
#pragma once

namespace sinew::viewer {

/// Current, with OpenGL loaded, for as long as it lives. It has no framebuffer 0, so use `Renderer::capture`.
class OffscreenContext {
public:
    /// Throws `Error` if no driver offers OpenGL 3.3.
    OffscreenContext();
    OffscreenContext(const OffscreenContext&) = delete;
    OffscreenContext& operator=(const OffscreenContext&) = delete;
    ~OffscreenContext();

private:
    bool open(void* display);

    void* display_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace sinew::viewer
