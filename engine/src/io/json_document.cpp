// The only file of the library and the program that includes nlohmann/json.hpp, which is slow to compile.
#include "io/json_document.hpp"

#include <algorithm>
#include <sinew/error.hpp>
#include <sinew/internal/text.hpp>

// Under a name of our own, so that the linker cannot swap its inline functions for a host's, built with other options.
#define nlohmann sinew_nlohmann
#include <nlohmann/json.hpp>

namespace sinew {
namespace {

using Json = nlohmann::json;

/// An input iterator that records the last position read, which the SAX interface does not report.
struct TrackingIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* at;
    const char** lastRead;

    reference operator*() const { return *at; }
    TrackingIterator& operator++() {
        *lastRead = at++;
        return *this;
    }
    bool operator==(const TrackingIterator&) const = default;
};

bool endsWithTrailingComma(std::string_view text) {
    if (!text.ends_with(']') && !text.ends_with('}')) return false;
    text.remove_suffix(1);
    return text.substr(0, text.find_last_not_of(" \t\r\n") + 1).ends_with(',');
}

/// The run of characters around `offset` that holds no space or punctuation of JSON's.
std::string_view wordAt(std::string_view text, std::size_t offset) {
    constexpr std::string_view kGaps = " \t\r\n,:[]{}";
    const std::size_t begin = text.substr(0, offset).find_last_of(kGaps) + 1;
    return text.substr(begin, text.find_first_of(kGaps, offset) - begin);
}

/// Why the parser stopped at `offset`, without its error's identifier, position and echo of the input.
std::string causeOf(const Json::exception& error, std::string_view text, std::size_t offset) {
    if (endsWithTrailingComma(text.substr(0, offset + 1))) return "remove the comma after the last item";
    std::string_view message = error.what();
    const std::size_t dash = message.find(" - ");
    message.remove_prefix(dash != std::string_view::npos ? dash + 3 : message.find("] ") + 2);
    if (message.starts_with("invalid literal")) {
        return excerpt(wordAt(text, offset)) + " is not a number, true, false, or text in double quotes";
    }
    return excerpt(message.substr(0, message.find("; last read")), 200);
}

}  // namespace

class JsonDocument::Builder final : public nlohmann::json_sax<Json> {
public:
    explicit Builder(JsonDocument& document) : document_(document), lastRead_(document.text_.data()) {}

    void parse() {
        const std::string& text = document_.text_;
        Json::sax_parse(TrackingIterator{text.data(), &lastRead_},
                        TrackingIterator{text.data() + text.size(), &lastRead_}, this, Json::input_format_t::json,
                        /*strict=*/true, /*ignore_comments=*/true);
    }

    bool null() override { return add(JsonKind::Null); }
    bool boolean(bool value) override { return add(JsonKind::Flag, value ? 1 : 0); }
    bool number_integer(number_integer_t value) override { return add(JsonKind::Number, static_cast<double>(value)); }
    bool number_unsigned(number_unsigned_t value) override { return add(JsonKind::Number, static_cast<double>(value)); }
    bool number_float(number_float_t value, const string_t&) override { return add(JsonKind::Number, value); }
    bool string(string_t& value) override { return add(JsonKind::Text, 0, value); }
    bool binary(binary_t&) override { return false; }
    bool start_array(std::size_t) override { return open(JsonKind::Array); }
    bool start_object(std::size_t) override { return open(JsonKind::Object); }
    bool end_array() override { return close(); }
    bool end_object() override { return close(); }

    bool key(string_t& name) override {
        key_ = name;
        keyOffset_ = offset();
        return true;
    }

    bool parse_error(std::size_t, const std::string&, const Json::exception& error) override {
        fail("not valid JSON: " + causeOf(error, document_.text_, offset()));
    }

private:
    [[nodiscard]] std::uint32_t offset() const {
        return static_cast<std::uint32_t>(lastRead_ - document_.text_.data());
    }
    [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(document_.nodes_.size()); }
    [[noreturn]] void fail(const std::string& cause) const { throw Error(document_.prefixAt(offset()) + cause); }

    bool add(JsonKind kind, double number = 0, std::string_view text = {}) {
        if (count() == kMaxValues)
            fail("the file holds more than the limit of " + std::to_string(kMaxValues) + " values");
        if (!parents_.empty()) ++document_.nodes_[parents_.back()].number;
        document_.nodes_.push_back({.number = number,
                                    .offset = key_.empty() ? offset() : keyOffset_,
                                    .next = count() + 1,
                                    .strings = static_cast<std::uint32_t>(document_.pool_.size()),
                                    .keySize = static_cast<std::uint32_t>(key_.size()),
                                    .textSize = static_cast<std::uint32_t>(text.size()),
                                    .kind = kind});
        document_.pool_.append(key_).append(text);
        key_.clear();
        return true;
    }

    bool open(JsonKind kind) {
        if (parents_.size() == kMaxDepth)
            fail("nested deeper than the limit of " + std::to_string(kMaxDepth) + " levels");
        add(kind);
        parents_.push_back(count() - 1);
        return true;
    }

    bool close() {
        document_.nodes_[parents_.back()].next = count();
        parents_.pop_back();
        return true;
    }

    JsonDocument& document_;
    const char* lastRead_;
    std::vector<std::uint32_t> parents_;
    std::string key_;  ///< Of the value to come.
    std::uint32_t keyOffset_ = 0;
};

JsonDocument::JsonDocument(std::string name, std::string text) : name_(std::move(name)), text_(std::move(text)) {
    if (text_.find_first_not_of(" \t\r\n") == std::string::npos) throw Error(name_ + ": the file is empty");
    Builder(*this).parse();
}

std::string_view JsonDocument::keyOf(std::uint32_t node) const {
    return {pool_.data() + nodes_[node].strings, nodes_[node].keySize};
}

std::string_view JsonDocument::textOf(std::uint32_t node) const {
    return {pool_.data() + nodes_[node].strings + nodes_[node].keySize, nodes_[node].textSize};
}

std::string JsonDocument::prefixFor(std::uint32_t node) const {
    std::string path;
    for (std::uint32_t parent = 0; parent != node;) {
        std::uint32_t child = parent + 1;
        std::size_t position = 0;
        for (; nodes_[child].next <= node; child = nodes_[child].next) ++position;
        if (nodes_[parent].kind == JsonKind::Array) {
            path.append("[").append(std::to_string(position)).append("]");
        } else {
            path.append(parent == 0 ? "" : ".").append(excerpt(keyOf(child)));
        }
        parent = child;
    }
    return prefixAt(nodes_[node].offset) + path + (path.empty() ? "" : ": ");
}

std::string JsonDocument::prefixAt(std::size_t offset) const {
    if (name_.empty()) return {};
    std::size_t line = 1;
    for (std::size_t i = 0; i < offset; ++i) {
        if (text_[i] == '\n' || (text_[i] == '\r' && text_[i + 1] != '\n')) ++line;
    }
    return name_ + ":" + std::to_string(line) + ": ";
}

std::string jsonStringLiteral(std::string_view text) {
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace sinew
