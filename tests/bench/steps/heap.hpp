#pragma once

#include <cstddef>

namespace sinew::bench {

/// Calls of `new` so far, on all threads.
std::size_t allocationCount();
/// What the whole program has allocated and not freed, in MB. NaN where the C library does not say.
double heapMegabytes();

}  // namespace sinew::bench
