// OBJ text to triangles.
#pragma once

#include "geometry/surface.hpp"

namespace sinew {

/// What a file says, checked but not yet repaired.
struct ObjContents {
    Mesh mesh{};
    MeshAttributes attributes{};               ///< Its materials are placeholders until `readMaterials`.
    std::vector<std::string> materialNames{};  ///< For `attributes.materials`, from index 1.
    std::vector<std::string> libraries{};      ///< What followed each `mtllib`.
    std::vector<std::string> warnings{};
};

/// `bytes` may be in any encoding. Throws `Error`, naming the line and the cause.
ObjContents parseObj(std::string bytes, const Feedback& feedback = {});

}  // namespace sinew
