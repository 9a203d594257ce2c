// Messages for the user.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace sinew::viewer::ui {

enum class Severity : std::uint8_t { Info, Warning, Error };

struct Notice {
    Severity severity = Severity::Info;
    std::string text{};
    double age = 0;  ///< s
};

/// The most recent messages. Errors stay until they are dismissed, and the others expire.
class Notices {
public:
    void post(Severity severity, std::string text);
    /// Runs `action`, and posts anything that it throws. Returns whether it succeeded.
    bool tryRun(const std::function<void()>& action);
    void age(double seconds);
    void dismiss(std::size_t index);
    void clear() { notices_.clear(); }
    [[nodiscard]] const std::vector<Notice>& all() const { return notices_; }

    /// Called for each warning and error.
    std::function<void(const Notice&)> echo{};
    /// Changes each text before it is posted.
    std::function<void(std::string&)> reword{};

private:
    std::vector<Notice> notices_;
};

}  // namespace sinew::viewer::ui
