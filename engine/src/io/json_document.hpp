// A parsed JSON file in one flat array. Unlike nlohmann's tree, it keeps each value's position, for error messages.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sinew {

enum class JsonKind : std::uint8_t { Null, Flag, Number, Text, Array, Object };

/// An array or object is followed by its children, each of them followed by its own.
struct JsonNode {
    double number = 0;          ///< Also a flag's 0 or 1, and how many children an array or object has.
    std::uint32_t offset = 0;   ///< In the file's text: of its key if it has one, else of itself.
    std::uint32_t next = 0;     ///< The first node after its children.
    std::uint32_t strings = 0;  ///< Where its key, then its text, lie in the document's pool.
    std::uint32_t keySize = 0;
    std::uint32_t textSize = 0;
    JsonKind kind = JsonKind::Null;
};

class JsonDocument {
public:
    static constexpr std::size_t kMaxBytes = std::size_t{512} << 20U;
    static constexpr std::size_t kMaxValues = 50'000'000;
    static constexpr std::size_t kMaxDepth = 64;

    /// Parses UTF-8 `text` of at most twice `kMaxBytes`, comments allowed. Throws `Error` with the name and line.
    /// Text that is in no file has an empty name, and its messages give no line.
    JsonDocument(std::string name, std::string text);

    /// The root is node 0.
    [[nodiscard]] const JsonNode& operator[](std::uint32_t node) const { return nodes_[node]; }
    [[nodiscard]] std::string_view keyOf(std::uint32_t node) const;
    [[nodiscard]] std::string_view textOf(std::uint32_t node) const;
    /// Such as "scene.json:12: bodies[3].mass: ". It searches the file, so it is for messages only.
    [[nodiscard]] std::string prefixFor(std::uint32_t node) const;

private:
    class Builder;

    [[nodiscard]] std::string prefixAt(std::size_t offset) const;

    std::string name_;
    std::string text_;
    std::vector<JsonNode> nodes_;
    std::string pool_;
};

/// `text` quoted and escaped. Bytes that are not UTF-8 become U+FFFD.
std::string jsonStringLiteral(std::string_view text);

}  // namespace sinew
