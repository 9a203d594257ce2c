// Numbers and paths as the user reads them.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace sinew::viewer::ui {

/// To `digits` significant figures, with an exponent only when it is very large or small.
std::string figure(double value, int digits = 3);
/// "1 body", "12,000 bodies".
std::string counted(std::size_t count, std::string_view one, std::string_view many);
std::string utf8(const std::filesystem::path& path);
std::filesystem::path pathFromUtf8(std::string_view text);

}  // namespace sinew::viewer::ui
