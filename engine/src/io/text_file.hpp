// Text files as people save them.
#pragma once

#include <cstdint>
#include <sinew/internal/path_text.hpp>
#include <sinew/internal/text.hpp>

namespace sinew {

/// The file's bytes. Throws `Error`, naming the file, if it is missing, unreadable or over `maxBytes`.
std::string readFile(const std::filesystem::path& path, std::uintmax_t maxBytes);

/// UTF-8 with no byte-order mark, from UTF-8, UTF-16 of either order, or else Latin-1. Line ends stay as they are.
std::string decodedText(std::string bytes);

/// `decodedText(readFile(...))`
std::string readTextFile(const std::filesystem::path& path, std::uintmax_t maxBytes);

/// Either slash separates folders.
std::filesystem::path pathWithEitherSlash(std::string_view text);

/// `folder / name`, or failing that the entry whose name differs only in case, as it may on Windows.
std::filesystem::path entryIn(const std::filesystem::path& folder, const std::filesystem::path& name);

}  // namespace sinew
