#include <sinew/internal/yield.hpp>

namespace sinew {

void yieldToHost() {}
void yieldToHostSometimes() {}

}  // namespace sinew
