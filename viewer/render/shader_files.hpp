// The shaders, embedded in the program.
#pragma once

#include <string_view>

namespace sinew::viewer {

/// The text of a file in shaders/, which the build embeds. Empty if there is none of that name.
std::string_view shaderFile(std::string_view name);

}  // namespace sinew::viewer
