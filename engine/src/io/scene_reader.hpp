#pragma once

#include <sinew/files.hpp>
#include <string>

namespace sinew {

/// The scene in UTF-8 `text`, as if it were the file at `path`, which names it in messages and locates its meshes.
Scene parseScene(std::string text, const std::filesystem::path& path, const Feedback& feedback = {});

}  // namespace sinew
