#include "io/format_detection.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <sinew/internal/text.hpp>

namespace sinew {

bool isBinaryStl(std::string_view bytes) {
    if (bytes.size() < 84) return false;
    std::uint64_t count = 0;
    for (std::size_t i = 84; i-- > 80;) count = count << 8U | static_cast<unsigned char>(bytes[i]);
    return bytes.size() == 84 + 50 * count;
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

}  // namespace sinew
