// A reader for each format but OBJ. Each throws `Error` with the cause, and its time and memory follow the size of the
// file, whatever counts that claims.
#pragma once

#include "io/mesh_contents.hpp"

namespace sinew {

MeshContents readStl(std::string bytes, const Feedback& feedback);
MeshContents readPly(std::string bytes, Companions& companions, const Feedback& feedback);
MeshContents read3mf(std::string bytes, Companions& companions, const Feedback& feedback);

enum class AssimpFormat : std::uint8_t { Gltf, Fbx, Collada };
MeshContents readWithAssimp(AssimpFormat format, std::string bytes, Companions& companions, const Feedback& feedback);

/// Checks a glTF or GLB file's container, and the extensions that it uses. Returns the URIs of the buffers that are in
/// other files.
std::vector<std::string> checkGltf(std::string_view bytes, Companions& companions);

}  // namespace sinew
