#include "window/font_file.hpp"

#include <cstdint>

namespace sinew::viewer::ui {
namespace {

/// Big-endian; 0 beyond the end.
std::size_t numberAt(std::string_view bytes, std::size_t at, std::size_t size) {
    if (at + size > bytes.size()) return 0;
    std::size_t value = 0;
    for (const char byte : bytes.substr(at, size)) value = value << 8U | static_cast<unsigned char>(byte);
    return value;
}

/// Empty if the table is missing or cut short. `face` is the offset of its table directory.
std::string_view tableOf(std::string_view bytes, std::size_t face, std::string_view tag) {
    for (std::size_t i = 0; i < numberAt(bytes, face + 4, 2); ++i) {
        const std::size_t record = face + 12 + 16 * i;
        if (numberAt(bytes, record, 4) != numberAt(tag, 0, 4)) continue;
        const std::size_t offset = numberAt(bytes, record + 8, 4);
        const std::size_t length = numberAt(bytes, record + 12, 4);
        if (offset <= bytes.size() && length <= bytes.size() - offset) return bytes.substr(offset, length);
    }
    return {};
}

}  // namespace

std::optional<float> lineHeightOf(std::string_view bytes, int faceIndex) {
    const std::size_t face =
        bytes.starts_with("ttcf") ? numberAt(bytes, 12 + 4 * static_cast<std::size_t>(faceIndex), 4) : 0;
    const auto table = [&](std::string_view tag) { return tableOf(bytes, face, tag); };
    if (table("cmap").empty() || table("hmtx").empty() || (table("glyf").empty() && table("CFF ").empty()))
        return std::nullopt;
    const std::size_t unitsPerEm = numberAt(table("head"), 18, 2);
    const auto ascender = static_cast<std::int16_t>(numberAt(table("hhea"), 4, 2));
    const auto descender = static_cast<std::int16_t>(numberAt(table("hhea"), 6, 2));
    if (unitsPerEm == 0 || ascender <= descender) return std::nullopt;
    return static_cast<float>(ascender - descender) / static_cast<float>(unitsPerEm);
}

}  // namespace sinew::viewer::ui
