// Reading text files, and finding files by the names that they contain.
#pragma once

#include <cstdint>
#include <sinew/internal/path_text.hpp>
#include <sinew/internal/text.hpp>

namespace sinew {

/// "64 MB", rounded up.
std::string megabytes(std::uintmax_t bytes);

/// The file's bytes. Throws `Error`, naming the file, if it is missing, unreadable or over `maxBytes`.
std::string readFile(const std::filesystem::path& path, std::uintmax_t maxBytes);

/// UTF-8 with no byte-order mark, from UTF-8 or UTF-16 of either byte order. A byte that is not valid UTF-8 is read as
/// Latin-1, and an unpaired surrogate becomes U+FFFD. Line ends stay as they are.
std::string decodedText(std::string bytes);

/// For comparing file names: every letter of any script is in lower case.
std::string caseFolded(std::string_view name);

/// Either slash separates folders.
std::filesystem::path pathWithEitherSlash(std::string_view text);

/// `folder / name`, or failing that the entry whose name differs only in case, as it may on Windows.
std::filesystem::path entryIn(const std::filesystem::path& folder, const std::filesystem::path& name);

}  // namespace sinew
