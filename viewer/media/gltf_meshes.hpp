// Surfaces as glTF meshes, with their materials and textures.
#pragma once

#include "media/gltf_document.hpp"
#include "media/morph_basis.hpp"
#include "stage/stage.hpp"

namespace sinew::viewer {

/// What a body adds to the looks of its surface.
struct Tint {
    Color color{};
    bool hidesMaterials = false;
    bool sensor = false;
    friend auto operator<=>(const Tint&, const Tint&) = default;
};

class GltfMeshes {
public:
    /// `feedback.warn` is told of textures that cannot be read.
    GltfMeshes(GltfDocument& document, Feedback feedback) : document_(document), feedback_(std::move(feedback)) {}

    /// Each returns a mesh. Bodies of one shape share its vertices.
    GltfDocument::Index add(const Shape& shape, const Tint& tint);
    GltfDocument::Index add(const Surface& surface, const Tint& tint, const MorphBasis& morphs);

private:
    using Index = GltfDocument::Index;

    /// Accessors.
    struct Geometry {
        Shape shape{};  ///< Keeps it alive, so that its address stays a unique key.
        Index positions = 0;
        Index normals = 0;
        std::optional<Index> uvs{};
        std::optional<Index> colors{};
        std::vector<Index> patches{};
        std::vector<std::array<Index, 2>> targets{};
    };
    struct Maps {
        std::optional<Index> image{};
        bool hasAlpha = false;
        glm::vec3 mean{1};  ///< sRGB
    };
    using MapsKey = std::tuple<std::shared_ptr<const Texture>, std::shared_ptr<const Texture>, AlphaMode>;

    Geometry addGeometry(const Surface& surface);
    Index addMesh(const Surface& surface, const Geometry& geometry, const Tint& tint);
    void writePrimitive(JsonWriter& json, const SurfacePatch& patch, const Geometry& geometry, const Tint& tint);
    Index addMaterial(const Material& material, bool inside, const Tint& tint);
    Index addTexture(const Material& material, Index image);
    const Maps& mapsFor(const Material& material);

    GltfDocument& document_;
    Feedback feedback_;
    std::map<const ShapeData*, Geometry> geometries_;
    std::map<MapsKey, Maps> maps_;
};

}  // namespace sinew::viewer
