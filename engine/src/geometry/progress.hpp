// Progress reports for slow work on meshes.
#pragma once

#include <algorithm>
#include <sinew/files.hpp>

namespace sinew {

/// Throws `Error` if the user cancels.
void reportProgress(const Feedback& feedback, std::string_view stage, double done);

/// Reports now and then on a loop of about `count` short turns.
class ProgressCounter {
public:
    ProgressCounter(const Feedback& feedback, std::string_view stage, std::size_t count)
        : feedback_(feedback), stage_(stage), count_(count) {}

    void advance() {
        constexpr std::size_t kTurnsPerReport = 8192;
        if (++done_ % kTurnsPerReport == 0)
            reportProgress(feedback_, stage_,
                           static_cast<double>(done_) / static_cast<double>(std::max(count_, done_)));
    }

private:
    const Feedback& feedback_;
    std::string_view stage_;
    std::size_t count_;
    std::size_t done_ = 0;
};

}  // namespace sinew
