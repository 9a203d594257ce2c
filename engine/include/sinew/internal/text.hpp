// String helpers for parsers, messages and panels. Those for paths are in path_text.hpp, which needs <filesystem>.
#pragma once

#include <charconv>
#include <concepts>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sinew {

using Words = std::span<const std::string_view>;

/// Only ASCII letters change case, whatever the locale.
constexpr char lowerCase(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr char upperCase(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; }
std::string lowerCase(std::string_view text);
std::string upperCase(std::string_view text);
/// With its first letter in upper case.
std::string capitalized(std::string_view text);

/// A space or a control character. Some programs pad their files with zeros, or end them with Ctrl-Z.
constexpr bool isBlank(char c) { return static_cast<unsigned char>(c) <= ' '; }

/// Without blanks at either end.
constexpr std::string_view trimmed(std::string_view text) {
    while (!text.empty() && isBlank(text.front())) text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back())) text.remove_suffix(1);
    return text;
}

/// The fields between any of the characters in `separators`, each trimmed. Empty ones are kept.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);
/// "a, b, c", or with " and " as `lastSeparator`, "a, b and c".
std::string listed(Words words, std::string_view lastSeparator = ", ");
/// "a and b", or "a, b, c and 7 more": the start of a list of `count` items, each given by `nameAt(index)`.
std::string firstFew(std::size_t count, const std::function<std::string(std::size_t)>& nameAt);

/// UTF-8 text from a file, made safe for a message: truncated, and with '?' for each control character.
std::string excerpt(std::string_view text, std::size_t maxBytes = 60);
/// An `excerpt` in double quotes.
std::string inQuotes(std::string_view text, std::size_t maxBytes = 60);

/// As `std::from_chars`, which some standard libraries have only for whole numbers.
std::from_chars_result fromChars(const char* first, const char* last, double& value);
template <std::integral Whole>
std::from_chars_result fromChars(const char* first, const char* last, Whole& value) {
    return std::from_chars(first, last, value);
}

/// Nothing unless all of `text` is one decimal number.
template <class Number>
std::optional<Number> numberFrom(std::string_view text) {
    Number value{};
    const char* last = std::to_address(text.end());
    const auto [end, error] = fromChars(std::to_address(text.begin()), last, value);
    return error == std::errc{} && end == last ? std::optional(value) : std::nullopt;
}

/// The shortest text that reads back as `value`.
std::string numberText(double value);
/// To `digits` significant figures, with an exponent only when it is very large or small.
std::string figure(double value, int digits = 3);
/// "1 face", "12000 faces": for messages, which scripts may read.
std::string counted(std::size_t count, std::string_view one, std::string_view many);
/// "1 body", "12,000 bodies": for the screen.
std::string countedWithCommas(std::size_t count, std::string_view one, std::string_view many);

/// The first of `words`, which must not be empty, at the least edit distance from `word`, ignoring case.
std::string_view nearestWord(std::string_view word, Words words);
/// `did you mean "mass"?`, followed by all of `words` unless the nearest is a close match.
std::string suggestion(std::string_view word, Words words);

}  // namespace sinew
