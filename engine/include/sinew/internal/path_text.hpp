// Paths to and from UTF-8.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace sinew {

/// With forward slashes.
inline std::string utf8Of(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

inline std::filesystem::path pathFromUtf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

}  // namespace sinew
