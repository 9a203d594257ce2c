#pragma once

#include <array>
#include <charconv>
#include <string>

namespace sinew {

/// Appends the shortest digits that read back as that type of number.
void appendDigits(std::string& text, auto number) {
    std::array<char, 32> digits{};
    text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

/// Likewise for each entry of a vector, after a space.
template <class Vector>
void appendEntries(std::string& text, const Vector& vector) {
    for (int i = 0; i < Vector::length(); ++i) appendDigits(text += ' ', vector[i]);
}

}  // namespace sinew
