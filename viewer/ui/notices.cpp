#include "ui/notices.hpp"

#include <algorithm>

namespace sinew::viewer::ui {
namespace {

constexpr std::size_t kMaxNotices = 4;
constexpr double kInfoSeconds = 6;
constexpr double kWarningSeconds = 15;

}  // namespace

void Notices::post(Severity severity, std::string text) {
    if (reword) reword(text);
    std::erase_if(notices_, [&](const Notice& notice) { return notice.text == text; });
    if (notices_.size() == kMaxNotices) notices_.erase(std::ranges::min_element(notices_, {}, &Notice::severity));
    notices_.push_back({severity, std::move(text)});
    if (echo && severity != Severity::Info) echo(notices_.back());
}

bool Notices::tryRun(const std::function<void()>& action) {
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

}  // namespace sinew::viewer::ui
