// Reads the few facts about an OpenType font that are needed before ImGui is given it.
#pragma once

#include <optional>
#include <string_view>

namespace sinew::viewer::ui {

/// The line height, in ems, of a face in a font file's bytes. None unless it has TrueType or CFF outlines, the only
/// ones that ImGui can draw: it fails on a whole atlas for one bitmap, Type 1, WOFF or CFF2 font.
std::optional<float> lineHeightOf(std::string_view bytes, int faceIndex);

}  // namespace sinew::viewer::ui
