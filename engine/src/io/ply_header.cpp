#include "io/ply_header.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <sinew/error.hpp>

#include "io/obj_statements.hpp"
#include "io/text_file.hpp"

namespace sinew {
namespace {

constexpr std::size_t kMaxPlyProperties = 1000;

PlyType plyTypeNamed(std::string_view word) {
    constexpr std::array<std::string_view, 16> kNames{"char",  "uchar",  "short",   "ushort", "int",   "uint",
                                                      "float", "double", "int8",    "uint8",  "int16", "uint16",
                                                      "int32", "uint32", "float32", "float64"};
    const auto found = std::ranges::find(kNames, lowerCase(word));
    if (found == kNames.end()) throw Error(inQuotes(word) + " is no type of PLY; " + suggestion(word, kNames));
    return static_cast<PlyType>((found - kNames.begin()) % 8);
}

void readPlyFormat(Statements& line, PlyHeader& header) {
    const std::string format = lowerCase(line.word());
    if (format == "ascii") return;
    if (format != "binary_little_endian" && format != "binary_big_endian")
        throw Error("the format must be ascii, binary_little_endian or binary_big_endian, not " + inQuotes(format));
    header.order = format == "binary_big_endian" ? std::endian::big : std::endian::little;
}

void readPlyElement(Statements& line, PlyHeader& header) {
    PlyElement& element = header.elements.emplace_back(PlyElement{lowerCase(line.word())});
    const std::string_view count = line.word();
    const auto [end, error] = std::from_chars(count.data(), count.data() + count.size(), element.count);
    if (error != std::errc{} || end != count.data() + count.size())
        throw Error("an element's count must be a whole number, not " + inQuotes(count));
}

void readPlyProperty(Statements& line, PlyHeader& header) {
    if (header.elements.empty()) throw Error("a property must follow an element");
    std::vector<PlyProperty>& properties = header.elements.back().properties;
    if (properties.size() == kMaxPlyProperties)
        throw Error("over the limit of " + std::to_string(kMaxPlyProperties) + " properties");
    PlyProperty& property = properties.emplace_back();
    std::string_view type = line.word();
    if (lowerCase(type) == "list") {
        property.countType = plyTypeNamed(line.word());
        type = line.word();
    }
    property.type = plyTypeNamed(type);
    property.name = lowerCase(line.word());
}

/// A number in text takes two bytes at least.
void checkPlyRoom(const PlyHeader& header, std::size_t fileSize) {
    std::uint64_t room = fileSize - header.size + 1;
    for (const PlyElement& element : header.elements) {
        std::uint64_t least = 0;
        for (const PlyProperty& property : element.properties)
            least += header.order ? bytesIn(property.countType.value_or(property.type)) : 2;
        if (least > 0 && element.count > room / least) {
            throw Error("the file is cut short: it has no room for the " + std::to_string(element.count) + " of " +
                        inQuotes(element.name) + " that it claims");
        }
        room -= least * element.count;
    }
}

}  // namespace

std::size_t bytesIn(PlyType type) {
    constexpr std::array<std::size_t, 8> kSizes{1, 1, 2, 2, 4, 4, 4, 8};
    return kSizes[static_cast<std::size_t>(type)];
}

PlyHeader plyHeaderOf(std::string_view bytes) {
    constexpr std::string_view kEnd = "end_header";
    if (lowerCase(trimmed(bytes.substr(0, 64)).substr(0, 3)) != "ply")
        throw Error("this is no PLY file, which would begin with \"ply\"");
    const auto startsLine = [&](std::size_t at) {
        const std::size_t before = bytes.find_last_not_of(" \t", at - 1);
        return before != std::string_view::npos && (bytes[before] == '\n' || bytes[before] == '\r');
    };
    std::size_t end = bytes.find(kEnd);
    while (end != std::string_view::npos && !startsLine(end)) end = bytes.find(kEnd, end + 1);
    if (end == std::string_view::npos) throw Error("the file is cut short: its header has no \"end_header\"");

    // Binary data may begin with a line feed, which is no part of a header whose lines end in a carriage return alone.
    PlyHeader header{.size = std::min(bytes.find_first_of("\r\n", end), bytes.size() - 1) + 1};
    if (bytes.substr(header.size - 1).starts_with("\r\n") && bytes.find('\n') < end) ++header.size;
    const std::string text = decodedText(std::string(bytes.substr(0, end)));
    for (Statements line(text); line.next();) {
        try {
            if (line.keyword() == "format") readPlyFormat(line, header);
            if (line.keyword() == "element") readPlyElement(line, header);
            if (line.keyword() == "property") readPlyProperty(line, header);
            if (line.keyword() == "comment" && lowerCase(line.word()) == "texturefile")
                header.textures.emplace_back(line.rest());
        } catch (const Error& error) {
            throw Error("line " + std::to_string(line.line()) + ": " + error.what());
        }
    }
    checkPlyRoom(header, bytes.size());
    return header;
}

}  // namespace sinew
