// Atomic file writes, through a temporary file and a rename.
#pragma once

#include <filesystem>
#include <string_view>

namespace sinew {

/// Replaces the file's bytes, or throws `Error` and leaves it as it was. Links are followed and permissions kept.
void writeFileWhole(const std::filesystem::path& path, std::string_view bytes);

/// Throws the `Error` that `writeFileWhole` would for a missing or read-only folder, so long work can fail early.
void requireWritable(const std::filesystem::path& path);

}  // namespace sinew
