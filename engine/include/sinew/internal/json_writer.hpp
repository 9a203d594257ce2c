// A streaming JSON writer.
#pragma once

#include <cstdint>
#include <sinew/math.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace sinew {

/// Places the commas itself: `out.key("mass").number(2)`.
class JsonWriter {
public:
    enum class Spacing : std::uint8_t { Tight, Readable };

    explicit JsonWriter(Spacing spacing = Spacing::Tight) : spacing_(spacing) {}

    /// Names the next value.
    JsonWriter& key(std::string_view name);
    /// The shortest digits that read back exactly. Throws `Error` if it is not finite, which JSON cannot spell.
    void number(double value);
    /// Writes null if it is not finite.
    void numberOrNull(double value);
    void whole(std::uint64_t value);
    void flag(bool value);
    /// Bytes that are not UTF-8 become U+FFFD.
    void text(std::string_view value);
    void vector(const Vec3& value);
    /// As [x, y, z, w].
    void rotation(const Quat& value);

    /// An object of the keys and values that `fill` writes.
    void object(const auto& fill) {
        open('{');
        fill();
        close('}');
    }
    /// An array of the values that `fill` writes.
    void array(const auto& fill) {
        open('[');
        fill();
        close(']');
    }
    /// An array of what `write` writes for each item.
    void array(const auto& items, const auto& write) {
        array([&] {
            for (const auto& item : items) write(item);
        });
    }

    /// Puts the next key or value on a new line, indented by its depth. Its array or object then ends on a new line.
    JsonWriter& newLine();

    /// The text so far. It may be sent on and cleared at any point.
    [[nodiscard]] std::string& buffer() { return buffer_; }

private:
    void beginValue();
    void open(char bracket);
    void close(char bracket);
    void breakLine();

    Spacing spacing_;
    std::string buffer_;
    bool needsComma_ = false;
    bool needsLine_ = false;
    std::vector<bool> levels_;  ///< For each open array or object, whether it spans lines.
};

}  // namespace sinew
