#pragma once

#include <sinew/files.hpp>
#include <string>

namespace sinew {

/// The scene in UTF-8 `text`, as if it were the file at `path`, which names it in messages and locates its meshes.
Scene parseScene(std::string text, const std::filesystem::path& path, const Feedback& feedback = {});

/// Throws the `Error` that `loadScene` would for a file of this text, less its name and line. It opens no mesh.
void checkScene(std::string text, const std::filesystem::path& path);

}  // namespace sinew
