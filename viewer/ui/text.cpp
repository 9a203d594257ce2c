#include "ui/text.hpp"

#include <array>
#include <cmath>
#include <cstdio>

namespace sinew::viewer::ui {

std::string figure(double value, int digits) {
    const bool whole = std::abs(value) >= std::pow(10, digits) - 0.5 && std::abs(value) < 1e7;
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), whole ? "%.*f" : "%.*g", whole ? 0 : digits, value == 0 ? 0.0 : value);
    return text.data();
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
    std::string text = std::to_string(count);
    for (auto at = std::ssize(text) - 3; at > 0; at -= 3) text.insert(static_cast<std::size_t>(at), ",");
    return text.append(" ").append(count == 1 ? one : many);
}

std::string utf8(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::filesystem::path pathFromUtf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

}  // namespace sinew::viewer::ui
