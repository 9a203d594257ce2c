#pragma once

#include "io/obj_reader.hpp"

namespace sinew {

/// The words of `sinew_wrap U V` and `sinew_alpha MODE CUTOFF`, in the order of their enums. These statements, and
/// `sinew_vertex_colors`, which multiplies a texture by them, say what MTL cannot, in the materials that Sinew writes.
inline constexpr std::array<std::string_view, 3> kWrapWords{"repeat", "clamp", "mirror"};
inline constexpr std::array<std::string_view, 3> kAlphaWords{"blend", "mask", "opaque"};

/// Fills in the materials of an OBJ file from its MTL files. Whatever is missing or cannot be read gets a warning.
void readMaterials(ObjContents& contents, Companions& companions);

}  // namespace sinew
