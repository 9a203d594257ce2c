#include "heap.hpp"

#include <limits>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace sinew::bench {

double heapMegabytes() {
#ifdef __GLIBC__
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
#else
    return std::numeric_limits<double>::quiet_NaN();
#endif
}

}  // namespace sinew::bench
