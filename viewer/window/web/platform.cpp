// A window unit is a pixel of the canvas. The page posts the events, through web/main.cpp, and decides when to draw.
#include "window/platform.hpp"

#include <emscripten/html5_webgl.h>

#include <sinew/error.hpp>

#include "window/web/page.hpp"

namespace sinew::viewer::ui {

Platform::Platform(const glm::ivec2& /*size*/) {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    // The renderer has its own multisampled buffers.
    attributes.alpha = attributes.depth = attributes.antialias = false;
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context("#viewer", &attributes);
    if (context == 0) throw Error("Sinew needs WebGL 2, which this browser does not offer or has switched off.");
    emscripten_webgl_make_context_current(context);
}

Platform::~Platform() { emscripten_webgl_destroy_context(emscripten_webgl_get_current_context()); }

// The browser does these, and closes the page itself.
void Platform::pollEvents(double /*seconds*/) {}
void Platform::present() {}
void Platform::close() {}
void Platform::cancelClose() {}
bool Platform::closed() const { return false; }

void Platform::setTitle(const std::string& title) {
    if (title == title_) return;
    title_ = title;
    emscripten::val::global("document").set("title", title);
}

glm::ivec2 Platform::size() const {
    glm::ivec2 size{0};
    emscripten_webgl_get_drawing_buffer_size(emscripten_webgl_get_current_context(), &size.x, &size.y);
    return size;
}

float Platform::density() const { return 1; }

float Platform::contentScale() const { return page()["pixelRatio"].as<float>(); }

/// The page sends an ASCII label as the scancode.
std::string keyLabel(const KeyEvent& key) {
    return key.scancode > 0 ? std::string(1, static_cast<char>(key.scancode)) : "";
}

bool isKeyDown(int key) { return page().call<bool>("isKeyDown", key); }

}  // namespace sinew::viewer::ui
