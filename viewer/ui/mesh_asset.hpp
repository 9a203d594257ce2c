// An imported mesh: its file, its import options, and the body made from it.
#pragma once

#include <set>
#include <sinew/internal/mesh_report.hpp>
#include <sinew/internal/shapes.hpp>

#include "stage/mesh_import.hpp"
#include "stage/stage.hpp"

namespace sinew::viewer::ui {

struct MeshAsset {
    std::filesystem::path file{};  ///< Absolute; empty for a demo's mesh, which cannot be read again.
    ImportOptions options{};
    ImportedMesh imported{};
    MeshReport report{};
    std::size_t particles = 0;  ///< Of its skeleton.
    std::size_t links = 0;
    /// Every shape imported from the file so far, since undo and rewinding can bring earlier ones back.
    std::set<const ShapeData*> shapes{};

    [[nodiscard]] std::string name() const;
    /// Whether the entity's shape was made from this mesh.
    [[nodiscard]] bool isSourceOf(const Entity& entity) const;
};

/// Null unless the shape is a mesh.
const MeshSource* meshSourceOf(const Shape& shape);

// These are slow, and any thread may call them. Failures throw `Error`.
MeshAsset loadMeshAsset(const std::filesystem::path& file, const ImportOptions& options, const Feedback& feedback);
/// Describes the mesh of a body that came with a scene, at its scale there.
MeshAsset meshAssetOf(const Entity& entity, const Feedback& feedback);

}  // namespace sinew::viewer::ui
