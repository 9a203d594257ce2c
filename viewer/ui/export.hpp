// Writes OBJ files, and posts a notice of each. Failures throw `Error`.
#pragma once

#include "ui/mesh_asset.hpp"
#include "ui/session.hpp"

namespace sinew::viewer::ui {

/// Whether it would refer to other files, if saved as a scene file.
bool needsMeshFiles(const Document& document);
/// Throws if the file cannot be written, or is one that the scene was read from.
void requireExportable(const Session& session, const std::filesystem::path& file);

/// An OBJ file with an object for each body, posed and deformed as it is drawn. A mesh keeps its file's vertices, faces
/// and texture coordinates, in their order.
std::string posedObjText(const Stage& stage, std::span<const BodyId> bodies);

/// Exports the selection, or else the foreground bodies, posed and deformed as they are drawn.
void exportMeshes(Session& session, const std::filesystem::path& file);
/// Exports a mesh's proxy in the units of the mesh's file, so that it can serve as that file's proxy.
void exportProxy(Session& session, const MeshAsset& asset, const std::filesystem::path& file);

}  // namespace sinew::viewer::ui
