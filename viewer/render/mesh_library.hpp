// The meshes that bodies are drawn with. Boxes and round shapes of every size share a few; other shapes get their own.
#pragma once

#include <map>
#include <unordered_map>

#include "render/gpu_mesh.hpp"

namespace sinew::viewer {

class MeshLibrary {
public:
    explicit MeshLibrary(Feedback feedback);

    // Each reaches 1 from its middle along every axis, but the capsule, whose caps are centred at y = -1 and 1.
    [[nodiscard]] const GpuMesh& box() const { return box_; }
    /// `share` is its radius over the height of the picture, and chooses how finely it is drawn.
    [[nodiscard]] const GpuMesh& capsule(double share) const;
    [[nodiscard]] const GpuMesh& cylinder(double share) const;

    const GpuMesh& rigid(const Shape& shape);
    /// `body` is any deforming body of that shape.
    const GpuMesh& skinned(const Shape& shape, const World& world, BodyId body);

    /// Call between pictures. It frees the meshes that have not been drawn for a while.
    void sweep();

private:
    struct Entry {
        Shape shape;  ///< Keeps the key from being used by another.
        std::map<std::filesystem::path, std::optional<gl::Texture>> textures;
        std::optional<GpuMesh> rigid;
        std::map<Solver, GpuMesh> skinned;
        int idlePictures = 0;
    };

    Entry& entryFor(const Shape& shape);
    FindTexture texturesOf(Entry& entry) const;

    Feedback feedback_;
    GpuMesh box_;
    std::vector<GpuMesh> capsules_;
    std::vector<GpuMesh> cylinders_;
    std::unordered_map<const ShapeData*, Entry> entries_;
};

}  // namespace sinew::viewer
