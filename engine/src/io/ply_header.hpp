// The header of a PLY file, which lays out the rest.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sinew {

enum class PlyType : std::uint8_t { Int8, Uint8, Int16, Uint16, Int32, Uint32, Float32, Float64 };

std::size_t bytesIn(PlyType type);

struct PlyProperty {
    std::string name{};  ///< In lower case.
    PlyType type = PlyType::Float32;
    std::optional<PlyType> countType{};  ///< For a list.
};

struct PlyElement {
    std::string name{};  ///< In lower case.
    std::uint64_t count = 0;
    std::vector<PlyProperty> properties{};
};

struct PlyHeader {
    std::optional<std::endian> order{};  ///< None for text.
    std::vector<PlyElement> elements{};
    std::vector<std::string> textures{};
    std::size_t size = 0;  ///< Bytes.
};

/// Throws `Error`, naming the line, if it is malformed or counts more than the file has room for.
PlyHeader plyHeaderOf(std::string_view bytes);

}  // namespace sinew
