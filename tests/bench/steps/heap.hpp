#pragma once

#include "support/allocations.hpp"

namespace sinew::bench {

using test::allocationCount;

/// What the whole program has allocated and not freed, in MB. NaN where the C library does not say.
double heapMegabytes();

}  // namespace sinew::bench
