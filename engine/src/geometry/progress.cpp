#include "geometry/progress.hpp"

#include <sinew/error.hpp>
#include <sinew/internal/yield.hpp>

namespace sinew {

void reportProgress(const Feedback& feedback, std::string_view stage, double done) {
    yieldToHost();
    if (feedback.progress && !feedback.progress(stage, done)) throw Error("cancelled");
}

}  // namespace sinew
