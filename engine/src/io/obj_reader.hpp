// OBJ text to triangles.
#pragma once

#include "io/mesh_contents.hpp"

namespace sinew {

/// Its materials are placeholders until `readMaterials`.
struct ObjContents : MeshContents {
    std::vector<std::string> materialNames{};  ///< For `attributes.materials`, from index 1.
    std::vector<std::string> libraries{};      ///< What followed each `mtllib`.
};

/// `bytes` may be in any encoding. Throws `Error`, naming the line and the cause.
ObjContents parseObj(std::string bytes, const Feedback& feedback = {});

}  // namespace sinew
