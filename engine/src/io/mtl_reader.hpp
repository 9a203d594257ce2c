#pragma once

#include "io/obj_reader.hpp"

namespace sinew {

/// Fills in the materials of the OBJ file at `path` from its MTL files. Whatever is missing adds a warning.
void readMaterials(const std::filesystem::path& path, ObjContents& contents);

}  // namespace sinew
