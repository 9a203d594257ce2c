// Asking for memory before it is needed.
#pragma once

#include <hwy/cache_control.h>

#include <atomic>
#include <cstddef>

namespace sinew {

inline constexpr std::size_t kCacheLine = 64;

inline void prefetchLine(const std::byte* address) {
#if HWY_ARCH_WASM
    // WebAssembly has no such hint. Nothing waits for the result of this load, so several misses still overlap.
    static_cast<void>(*static_cast<const volatile std::byte*>(address));
#else
    hwy::Prefetch(address);
#endif
    // It costs nothing. Without it GCC sees a function with no effect, and drops the call.
    std::atomic_signal_fence(std::memory_order_seq_cst);
}

/// Starts to bring the first `bytes` of `object` into the cache.
template <class T>
void prefetch(const T& object, std::size_t bytes = sizeof(T)) {
    const auto* first = reinterpret_cast<const std::byte*>(&object);
    for (std::size_t offset = 0; offset < bytes; offset += kCacheLine) prefetchLine(first + offset);
    if constexpr (alignof(T) < kCacheLine) prefetchLine(first + bytes - 1);
}

}  // namespace sinew
