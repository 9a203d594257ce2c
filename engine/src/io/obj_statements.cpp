#include "io/obj_statements.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <sinew/internal/text.hpp>

namespace sinew {
namespace {

/// A comment is never continued, since it may end in the name of a Windows folder.
bool isContinued(std::string_view line) { return line.ends_with('\\') && line.find('#') == std::string_view::npos; }

/// Microsoft's C library printed NaN and infinity as 1.#IND, 1.#QNAN, 1.#INF and the like.
bool isWindowsNan(std::string_view word, std::size_t hash) {
    if (hash < 2 || word[hash - 2] != '1' || (word[hash - 1] != '.' && word[hash - 1] != ',')) return false;
    const std::string code = lowerCase(word.substr(hash + 1, 2));
    return code == "in" || code == "io" || code == "qn" || code == "sn";
}

std::optional<double> plainNumber(std::string_view word) {
    double value = 0;
    const auto [end, error] = fromChars(word.data(), word.data() + word.size(), value);
    if (word.empty() || end != word.data() + word.size()) return std::nullopt;
    if (error != std::errc::result_out_of_range) return value;
    return word.find('-', 1) != std::string_view::npos ? 0 : std::numeric_limits<double>::infinity();
}

}  // namespace

std::string_view Statements::nextLine() {
    const std::size_t start = position_;
    while (position_ < text_.size() && text_[position_] != '\n' && text_[position_] != '\r') ++position_;
    const std::string_view line = text_.substr(start, position_ - start);
    // CR CR LF is what CR LF becomes when it is converted twice.
    const std::string_view end = text_.substr(position_);
    position_ += end.starts_with("\r\r\n") ? 3 : end.starts_with("\r\n") ? 2 : std::min<std::size_t>(end.size(), 1);
    ++linesRead_;
    return trimmed(line);
}

bool Statements::next() {
    while (position_ < text_.size()) {
        rest_ = nextLine();
        line_ = linesRead_;
        if (isContinued(rest_)) {
            joined_.clear();
            for (; isContinued(rest_); rest_ = nextLine()) joined_.append(rest_.substr(0, rest_.size() - 1)) += ' ';
            rest_ = joined_.append(rest_);
        }
        keyword_ = word();
        for (char& c : keyword_) c = lowerCase(c);
        if (!keyword_.empty()) return true;
    }
    return false;
}

std::string_view Statements::word() {
    rest_ = trimmed(rest_);
    std::size_t length = 0;
    while (length < rest_.size() && !isBlank(rest_[length]) && (rest_[length] != '#' || isWindowsNan(rest_, length)))
        ++length;
    const std::string_view found = rest_.substr(0, length);
    rest_.remove_prefix(length);
    return found;
}

std::string_view Statements::rest() const { return trimmed(rest_); }

std::optional<double> numberIn(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    if (const auto value = plainNumber(word)) return value;
    if (word.find('#') != std::string_view::npos) return std::numeric_limits<double>::quiet_NaN();
    if (word.ends_with(',')) word.remove_suffix(1);
    std::string dotted(word);
    std::ranges::replace(dotted, ',', '.');
    return plainNumber(dotted);
}

std::string withPlainSpacing(std::string text) {
    constexpr std::array<std::array<std::string_view, 2>, 2> kPlain{{{"\u00A0", "  "}, {"\uFEFF", "   "}}};
    for (const auto& [fancy, plain] : kPlain) {
        for (std::size_t at = text.find(fancy); at != std::string::npos; at = text.find(fancy, at))
            text.replace(at, fancy.size(), plain);
    }
    return text;
}

std::string_view withoutComment(std::string_view text) { return trimmed(text.substr(0, text.find('#'))); }

}  // namespace sinew
