// Counts allocations, in a program that links sinew_test_allocations.
#pragma once

#include <cstddef>

// Sanitizers replace `new` and `delete` themselves, so under them nothing is counted.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SINEW_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SINEW_SANITIZED
#endif
#endif

namespace sinew::test {

/// Calls of `new` so far, on all threads.
std::size_t allocationCount();

}  // namespace sinew::test
