#include <algorithm>
#include <array>
#include <cmath>
#include <sinew/error.hpp>
#include <sinew/internal/json_writer.hpp>

#include "io/digits.hpp"
#include "io/json_document.hpp"

namespace sinew {
namespace {

bool needsNoEscape(char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; }

}  // namespace

JsonWriter& JsonWriter::key(std::string_view name) {
    text(name);
    buffer_ += ':';
    if (spacing_ == Spacing::Readable) buffer_ += ' ';
    needsComma_ = false;
    return *this;
}

void JsonWriter::number(double value) {
    if (!std::isfinite(value)) throw Error("a number is infinite or NaN, which JSON cannot hold");
    beginValue();
    appendDigits(buffer_, value == 0 ? 0.0 : value);  // Never "-0".
}

void JsonWriter::whole(std::uint64_t value) {
    beginValue();
    appendDigits(buffer_, value);
}

void JsonWriter::flag(bool value) {
    beginValue();
    buffer_ += value ? "true" : "false";
}

void JsonWriter::numberOrNull(double value) {
    if (std::isfinite(value)) return number(value);
    beginValue();
    buffer_ += "null";
}

void JsonWriter::text(std::string_view value) {
    beginValue();
    if (std::all_of(value.begin(), value.end(), needsNoEscape)) {
        buffer_ += '"';
        buffer_ += value;
        buffer_ += '"';
    } else {
        buffer_ += jsonStringLiteral(value);
    }
}

void JsonWriter::vector(const Vec3& value) {
    array(std::array{value.x, value.y, value.z}, [&](double part) { number(part); });
}

void JsonWriter::rotation(const Quat& value) {
    array(std::array{value.x, value.y, value.z, value.w}, [&](double part) { number(part); });
}

JsonWriter& JsonWriter::newLine() {
    needsLine_ = true;
    levels_.back() = true;
    return *this;
}

void JsonWriter::beginValue() {
    if (needsComma_) buffer_ += ',';
    if (needsLine_) {
        breakLine();
    } else if (needsComma_ && spacing_ == Spacing::Readable) {
        buffer_ += ' ';
    }
    needsComma_ = true;
}

void JsonWriter::open(char bracket) {
    beginValue();
    buffer_ += bracket;
    levels_.push_back(false);
    needsComma_ = false;
}

void JsonWriter::close(char bracket) {
    const bool spansLines = levels_.back();
    levels_.pop_back();
    if (spansLines) breakLine();
    buffer_ += bracket;
    needsComma_ = true;
}

void JsonWriter::breakLine() {
    buffer_ += '\n';
    buffer_.append(2 * levels_.size(), ' ');
    needsLine_ = false;
}

}  // namespace sinew
