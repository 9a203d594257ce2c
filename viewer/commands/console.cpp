#include "commands/console.hpp"

#include <cerrno>
#include <chrono>
#include <ostream>

namespace sinew::commands {

Feedback consoleFeedback(std::ostream& messages) {
    using Clock = std::chrono::steady_clock;
    const auto lastReport = std::make_shared<Clock::time_point>(Clock::now());
    return {.warn = [&messages](std::string_view message) { messages << "sinew: " << message << '\n'; },
            .progress =
                [&messages, lastReport](std::string_view stage, double done) {
                    if (Clock::now() - *lastReport > std::chrono::seconds(1)) {
                        messages << "sinew: " << stage << ": " << static_cast<int>(100 * done) << "%\n";
                        *lastReport = Clock::now();
                    }
                    return true;
                }};
}

bool send(std::ostream& out, std::string_view text) {
    errno = 0;
    if (out << text << std::flush) return true;
    if (errno == EPIPE) return false;
    throw Error("the output cannot be written: " + std::generic_category().message(errno != 0 ? errno : EIO));
}

}  // namespace sinew::commands
