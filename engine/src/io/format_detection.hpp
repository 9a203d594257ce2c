// Recognizes pictures, and the files that are most often mistaken for OBJ.
#pragma once

#include <optional>
#include <string_view>

namespace sinew {

/// Whether the size matches that of a binary STL file: an 80-byte header, a count, and 50 bytes for each triangle.
bool isBinaryStl(std::string_view bytes);

/// What decoded `text` is, such as "a PLY file", if its beginning shows that it is not OBJ.
std::optional<std::string_view> otherFormatOf(std::string_view text);

/// ".png", ".jpg", ".gif", ".bmp" or ".tga", by the file's beginning.
std::optional<std::string_view> pictureExtensionOf(std::string_view bytes);

}  // namespace sinew
