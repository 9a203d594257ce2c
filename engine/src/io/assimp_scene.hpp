// An Assimp scene as one mesh, in plain values that can leave the process that read it.
#pragma once

#include "io/mesh_readers.hpp"

struct aiScene;  // NOLINT(readability-identifier-naming)

namespace sinew {

/// Its textures are indices into the lists of a `FlatScene`, or `kNoIndex`.
struct FlatMaterial {
    std::optional<glm::vec3> color{};
    float opacity = 1;
    std::uint32_t texture = kNoIndex;
    std::uint32_t opacityMap = kNoIndex;
    std::array<Wrap, 2> wrap{};
    AlphaMode alphaMode = AlphaMode::Blend;
    float alphaCutoff = 0.5F;
    bool vertexColors = false;
};

struct FlatScene {
    MeshContents contents{};  ///< Without its materials.
    std::vector<FlatMaterial> materials{};
    std::vector<std::string> textureNames{};
    std::vector<std::string> embeddedTextures{};  ///< For each name. Empty for one that is in a file.

    void forEachMember(auto& visit) {
        MeshAttributes& all = contents.attributes;
        [&](auto&... members) { (visit(members), ...); }(
            contents.mesh.vertices, contents.mesh.triangles, all.colors, all.uvs, all.normals, all.triangles,
            contents.warnings, contents.unit, contents.up, materials, textureNames, embeddedTextures);
    }
};

/// Every mesh, placed by its nodes or its bones. Throws `Error`.
FlatScene flattened(const aiScene& scene, AssimpFormat format);

}  // namespace sinew
