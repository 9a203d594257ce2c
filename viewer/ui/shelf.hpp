// The meshes that the user has brought in, and how each was made into a body.
#pragma once

#include <set>
#include <sinew/internal/mesh_report.hpp>

#include "stage/open.hpp"
#include "stage/stage.hpp"

namespace sinew::viewer::ui {

struct ShelvedMesh {
    std::filesystem::path file{};  ///< Absolute; empty for a demo's mesh, which cannot be read again.
    ImportOptions options{};
    ImportedMesh imported{};
    MeshReport report{};
    std::size_t particles = 0;  ///< Of its skeleton.
    std::size_t links = 0;
    /// Every shape that it has had. Undo and the timeline can bring the earlier ones back.
    std::set<const ShapeData*> shapes{};

    [[nodiscard]] std::string name() const;
    /// Whether the actor is a copy of this mesh.
    [[nodiscard]] bool makes(const Actor& actor) const;
};

/// Null unless the shape is a mesh.
const MeshSource* meshSourceOf(const Shape& shape);

// These are slow, and any thread may call them. Failures throw `Error`.
ShelvedMesh shelveFile(const std::filesystem::path& file, const ImportOptions& options, const Feedback& feedback);
/// The mesh of a body that came with a scene, at the size that it has there.
ShelvedMesh shelveActor(const Actor& actor, const Feedback& feedback);

}  // namespace sinew::viewer::ui
