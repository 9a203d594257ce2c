// An imported mesh: its file, its import options, and the body made from it.
#pragma once

#include <sinew/internal/mesh_report.hpp>
#include <sinew/internal/shapes.hpp>

#include "stage/mesh_import.hpp"
#include "stage/stage.hpp"
#include "ui/document/document.hpp"

namespace sinew::viewer::ui {

struct MeshAsset {
    std::filesystem::path file{};  ///< Absolute; empty for a demo's mesh, which cannot be read again.
    ImportOptions options{};
    ImportedMesh imported{};
    MeshReport report{};
    std::size_t particles = 0;  ///< Of its skeleton.
    std::size_t links = 0;

    [[nodiscard]] std::string name() const;
    [[nodiscard]] const Shape& shape() const { return imported.body.def.shape; }
    /// Whether a shape was made from the same mesh, at any scale and with any options.
    [[nodiscard]] bool isSourceOf(const Shape& other) const;
    [[nodiscard]] ItemSet copiesIn(const Document& document) const;
};

/// Null unless the shape is a mesh.
const MeshSource* meshSourceOf(const Shape& shape);

// These are slow, and any thread may call them. Failures throw `Error`.
MeshAsset loadMeshAsset(const std::filesystem::path& file, const ImportOptions& options, const Feedback& feedback);
/// Describes the mesh of a body that came with a scene, at its scale there.
MeshAsset meshAssetOf(const Entity& entity, const Feedback& feedback);

}  // namespace sinew::viewer::ui
