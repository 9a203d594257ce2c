// The two halves of `loadMesh`. A mesh that only collides as its triangles needs the first alone.
#pragma once

#include <sinew/files.hpp>

#include "io/file_store.hpp"

namespace sinew {

/// Warns of everything but the mesh's holes and sheets.
Shape readMeshFile(const FileStore& store, const std::filesystem::path& path, const MeshOptions& options,
                   const Feedback& feedback);
/// Warns that the holes of a shape from `readMeshFile` are filled, and its sheets thickened.
void warnOfOpenings(const Shape& shape, const std::filesystem::path& path, const Feedback& feedback);

}  // namespace sinew
