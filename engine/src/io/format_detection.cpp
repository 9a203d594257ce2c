#include "io/format_detection.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <sinew/internal/text.hpp>

#include "io/byte_order.hpp"

namespace sinew {

bool isBinaryStl(std::string_view bytes) {
    return bytes.size() >= 84 && bytes.size() == 84 + 50 * std::uint64_t{numberAt<std::uint32_t>(bytes, 80)};
}

std::optional<std::string_view> otherFormatOf(std::string_view text) {
    constexpr std::array<std::array<std::string_view, 2>, 13> kSignatures{
        {{"solid", "an STL file"},
         {"<?xml", "an XML file"},
         {"<", "an HTML web page"},
         {"ply", "a PLY file"},
         {"off", "an OFF file"},
         {"gltf", "a glTF file"},
         {"{", "a JSON file"},
         {"kaydara fbx", "an FBX file"},
         {"; fbx", "an FBX file"},
         {"pk\3\4", "a ZIP archive"},
         {"\37\302\213", "a gzip archive"},  // 1F 8B, decoded as Latin-1
         {"newmtl", "an MTL material library"},
         {"version https://git-lfs", "a Git LFS pointer"}}};
    const std::string head = lowerCase(text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()), 4096));
    for (const auto& [signature, format] : kSignatures) {
        if (head.starts_with(signature)) return format;
    }
    const auto controls = std::ranges::count_if(head, [](unsigned char c) { return c < '\t'; });
    if (static_cast<std::size_t>(controls) > head.size() / 50 + 4) return "binary data";
    return std::nullopt;
}

std::optional<std::string_view> pictureExtensionOf(std::string_view bytes) {
    constexpr std::array<std::array<std::string_view, 2>, 4> kSignatures{
        {{"\211PNG", ".png"}, {"\377\330\377", ".jpg"}, {"GIF8", ".gif"}, {"BM", ".bmp"}}};
    for (const auto& [signature, extension] : kSignatures) {
        if (bytes.starts_with(signature)) return extension;
    }
    // TGA has no signature, but few values are possible for its colour map, its type and its depth.
    const auto isOneOf = [&](std::size_t at, std::initializer_list<char> values) {
        return std::ranges::count(values, bytes[at]) > 0;
    };
    if (bytes.size() > 18 && isOneOf(1, {0, 1}) && isOneOf(2, {1, 2, 3, 9, 10, 11}) && isOneOf(16, {8, 15, 16, 24, 32}))
        return ".tga";
    return std::nullopt;
}

}  // namespace sinew
