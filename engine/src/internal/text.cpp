#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <sinew/internal/portable_math.hpp>
#include <sinew/internal/text.hpp>

namespace sinew {
namespace {

/// Levenshtein distance, ignoring case. Only prefixes are compared, to bound the quadratic cost.
std::size_t editDistance(std::string_view a, std::string_view b) {
    constexpr std::size_t kMaxCompared = 40;
    a = a.substr(0, kMaxCompared);
    b = b.substr(0, kMaxCompared);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 0; i < b.size(); ++i) {
            const bool same = lowerCase(letter) == lowerCase(b[i]);
            const std::size_t best = std::min({diagonal + (same ? 0 : 1), row[i] + 1, row[i + 1] + 1});
            diagonal = row[i + 1];
            row[i + 1] = best;
        }
    }
    return row.back();
}

}  // namespace

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = lowerCase(c);
    return lower;
}

std::string upperCase(std::string_view text) {
    std::string upper(text);
    for (char& c : upper) c = upperCase(c);
    return upper;
}

std::string capitalized(std::string_view text) {
    std::string result(text);
    if (!result.empty()) result.front() = upperCase(result.front());
    return result;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> fields;
    for (std::size_t begin = 0; begin <= text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, begin), text.size());
        fields.push_back(trimmed(text.substr(begin, end - begin)));
        begin = end + 1;
    }
    return fields;
}

std::string listed(Words words, std::string_view lastSeparator) {
    std::string list;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0) list += i + 1 == words.size() ? lastSeparator : ", ";
        list += words[i];
    }
    return list;
}

std::string firstFew(std::size_t count, const std::function<std::string(std::size_t)>& nameAt) {
    constexpr std::size_t kMaxNamed = 3;
    std::vector<std::string> names(std::min(count, kMaxNamed));
    for (std::size_t i = 0; i < names.size(); ++i) names[i] = nameAt(i);
    if (count > kMaxNamed) names.push_back(std::to_string(count - kMaxNamed) + " more");
    return listed(std::vector<std::string_view>(names.begin(), names.end()), " and ");
}

std::string excerpt(std::string_view text, std::size_t maxBytes) {
    const auto isContinuationByte = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; };
    std::size_t size = std::min(text.size(), maxBytes);
    while (size > 0 && size < text.size() && isContinuationByte(text[size])) --size;
    std::string shown(text.substr(0, size));
    std::replace_if(shown.begin(), shown.end(), [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, '?');
    return size < text.size() ? shown + "..." : shown;
}

std::string inQuotes(std::string_view text, std::size_t maxBytes) { return '"' + excerpt(text, maxBytes) + '"'; }

std::string numberText(double value) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

std::string figure(double value, int digits) {
    const bool whole = std::abs(value) >= portable::pow(10, digits) - 0.5 && std::abs(value) < 1e7;
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), whole ? "%.*f" : "%.*g", whole ? 0 : digits, value == 0 ? 0.0 : value);
    return text.data();
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
    return std::to_string(count).append(" ").append(count == 1 ? one : many);
}

std::string countedWithCommas(std::size_t count, std::string_view one, std::string_view many) {
    std::string text = counted(count, one, many);
    for (std::size_t end = text.find(' '); end > 3; end -= 3) text.insert(end - 3, 1, ',');
    return text;
}

std::string_view nearestWord(std::string_view word, Words words) {
    return *std::ranges::min_element(words, {}, [&](std::string_view other) { return editDistance(word, other); });
}

std::string suggestion(std::string_view word, Words words) {
    const std::string_view nearest = nearestWord(word, words);
    const std::string question = "did you mean " + inQuotes(nearest) + "?";
    return 3 * editDistance(word, nearest) <= nearest.size() ? question : question + " Known here: " + listed(words);
}

}  // namespace sinew
