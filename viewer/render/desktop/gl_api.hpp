// OpenGL 3.3 core, through glad. The renderer uses only what OpenGL ES 3.0 has too.
#pragma once

#include <glad/gl.h>

#include <sinew/error.hpp>

namespace sinew::viewer::gl {

inline constexpr const char* kShaderVersion = "#version 330 core";

/// Call once before anything else, with `glfwGetProcAddress` or its like.
inline void load(GLADloadfunc find) {
    if (gladLoadGL(find) < GLAD_MAKE_VERSION(3, 3)) throw Error("the graphics driver does not offer OpenGL 3.3");
}

}  // namespace sinew::viewer::gl
