// OBJ text, and that of MTL, STL and PLY, in the forms that people save: line continuations, trailing comments,
// upper-case keywords, control characters as spaces, and decimal commas.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sinew {

/// Iterates over a file's logical lines. A trailing backslash continues a line.
class Statements {
public:
    explicit Statements(std::string_view text) : text_(text) {}

    /// Moves to the next statement that is not blank or a comment. False at the end.
    bool next();

    /// In lower case.
    [[nodiscard]] std::string_view keyword() const { return keyword_; }
    /// The statement's next word. Empty at its end or at a comment.
    std::string_view word();
    /// All that is left of the statement, trimmed. A name may hold a '#', so this keeps any comment.
    [[nodiscard]] std::string_view rest() const;

    /// Where the statement starts, counted from 1.
    [[nodiscard]] std::size_t line() const { return line_; }
    [[nodiscard]] double fractionRead() const {
        return static_cast<double>(position_) / static_cast<double>(text_.size());
    }

private:
    std::string_view nextLine();

    std::string_view text_;
    std::size_t position_ = 0;
    std::size_t linesRead_ = 0;
    std::size_t line_ = 0;
    std::string joined_;
    std::string keyword_;
    std::string_view rest_;
};

/// The correctly rounded value of `word`, which may have a plus sign or a decimal comma. It may be NaN or infinite.
std::optional<double> numberIn(std::string_view word);

/// Text copied from a web page has no-break spaces, and concatenated files have byte-order marks in the middle.
std::string withPlainSpacing(std::string text);

/// `text` up to its first '#', trimmed.
std::string_view withoutComment(std::string_view text);

}  // namespace sinew
