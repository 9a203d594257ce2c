#include <sinew/internal/yield.hpp>

// In web/tasks.js.
extern "C" bool isTaskDueToPause();
extern "C" void pauseTask();

namespace sinew {

void yieldToHost() {
    if (isTaskDueToPause()) pauseTask();
}

void yieldToHostSometimes() {
    static unsigned calls = 0;
    if (++calls % 1024 == 0) yieldToHost();
}

}  // namespace sinew

// meshoptimizer takes seconds over a large mesh, and has no callback. It is compiled to call this in its functions.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" void __cyg_profile_func_enter_bare() { sinew::yieldToHostSometimes(); }
