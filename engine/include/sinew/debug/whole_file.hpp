// Saving that cannot damage a file. No part of the public API: it may change in any release.
#pragma once

#include <filesystem>
#include <string_view>

namespace sinew::debug {

/// Replaces the file's bytes, or throws `Error` and leaves it as it was. Links are followed and permissions kept.
void writeFileWhole(const std::filesystem::path& path, std::string_view bytes);

/// Throws the `Error` that `writeFileWhole` would for a missing or read-only folder, so long work can fail early.
void requireWritable(const std::filesystem::path& path);

}  // namespace sinew::debug
