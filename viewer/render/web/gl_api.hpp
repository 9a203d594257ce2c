// WebGL 2, as OpenGL ES 3.0.
#pragma once

#include <GLES3/gl3.h>

namespace sinew::viewer::gl {

inline constexpr const char* kShaderVersion = "#version 300 es";

}  // namespace sinew::viewer::gl
