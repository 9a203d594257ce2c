// The GPU meshes of bodies. Primitive shapes share unit meshes, and other shapes are uploaded on first use.
#pragma once

#include <map>
#include <unordered_map>

#include "render/gpu_mesh.hpp"
#include "stage/stage.hpp"

namespace sinew::viewer {

class GpuMeshCache {
public:
    explicit GpuMeshCache(Feedback feedback);

    // Unit meshes, with half extents of 1. The capsule has a radius of 1, and its caps are centred at y = -1 and 1.
    [[nodiscard]] const GpuMesh& box() const { return box_; }
    /// `screenFraction` is the radius / viewport height, and chooses the level of detail.
    [[nodiscard]] const GpuMesh& capsule(double screenFraction) const;
    [[nodiscard]] const GpuMesh& cylinder(double screenFraction) const;

    const GpuMesh& rigid(const Shape& shape);
    /// Deforming bodies of one shape and resolution share it.
    const GpuMesh& skinned(const World& world, const Entity& entity);
    /// It is new each time, and only its textures are kept.
    GpuMesh cloth(const Entity& entity, std::span<const Vec3> particles);

    /// Call before each view is drawn. It frees the meshes that have not been used recently.
    void evictUnused();

private:
    struct LoadedMaps {
        Material material{};  ///< Only what its texture depends on.
        std::optional<gl::Texture> texture{};
        bool hasAlpha = false;
    };
    struct Entry {
        Shape shape;  ///< Keeps the shape alive, so that its address stays a unique key.
        std::vector<LoadedMaps> textures;
        std::optional<GpuMesh> rigid;
        std::map<std::pair<Solver, std::optional<int>>, GpuMesh> skinned;  ///< By solver and resolution.
        int unusedViews = 0;
    };

    Entry& entryFor(const Shape& shape);
    FindTexture texturesOf(const Shape& shape);

    Feedback feedback_;
    GpuMesh box_;
    std::vector<GpuMesh> capsules_;
    std::vector<GpuMesh> cylinders_;
    std::unordered_map<const ShapeData*, Entry> entries_;
};

}  // namespace sinew::viewer
