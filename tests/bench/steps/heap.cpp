#include "heap.hpp"

#include <atomic>
#include <cstdlib>
#include <limits>
#include <new>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace {

std::atomic<std::size_t>& counter() {
    static std::atomic<std::size_t> calls{0};
    return calls;
}

void* allocate(std::size_t size, std::size_t alignment) {
    counter().fetch_add(1, std::memory_order_relaxed);
    if (void* block = std::aligned_alloc(alignment, size + alignment - size % alignment)) return block;
    throw std::bad_alloc{};
}

}  // namespace

void* operator new(std::size_t size) { return allocate(size, alignof(std::max_align_t)); }
void* operator new(std::size_t size, std::align_val_t to) { return allocate(size, static_cast<std::size_t>(to)); }
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t) noexcept { std::free(block); }
void operator delete(void* block, std::align_val_t) noexcept { std::free(block); }
void operator delete(void* block, std::size_t, std::align_val_t) noexcept { std::free(block); }

namespace sinew::bench {

std::size_t allocationCount() { return counter(); }

double heapMegabytes() {
#ifdef __GLIBC__
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
#else
    return std::numeric_limits<double>::quiet_NaN();
#endif
}

}  // namespace sinew::bench
