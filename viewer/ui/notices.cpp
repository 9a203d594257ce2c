#include "ui/notices.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

namespace sinew::viewer::ui {
namespace {

constexpr std::size_t kMostNotices = 4;
constexpr double kInfoSeconds = 6;
constexpr double kWarningSeconds = 15;

}  // namespace

void Notices::post(Severity severity, std::string text) {
    std::erase_if(notices_, [&](const Notice& notice) { return notice.text == text; });
    if (notices_.size() == kMostNotices) notices_.erase(std::ranges::min_element(notices_, {}, &Notice::severity));
    notices_.push_back({severity, std::move(text)});
    if (echo && severity != Severity::Info) echo(notices_.back());
}

bool Notices::attempt(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const std::bad_alloc&) {
        post(Severity::Error, "There is not enough memory for that.");
    } catch (const std::exception& error) {
        post(Severity::Error, error.what());
    }
    return false;
}

void Notices::age(double seconds) {
    for (Notice& notice : notices_) notice.age += seconds;
    std::erase_if(notices_, [](const Notice& notice) {
        if (notice.severity == Severity::Error) return false;
        return notice.age > (notice.severity == Severity::Info ? kInfoSeconds : kWarningSeconds);
    });
}

void Notices::dismiss(std::size_t index) {
    if (index < notices_.size()) notices_.erase(notices_.begin() + static_cast<std::ptrdiff_t>(index));
}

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

}  // namespace sinew::viewer::ui
