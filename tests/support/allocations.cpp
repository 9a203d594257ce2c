#include "support/allocations.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::size_t>& calls() {
    static std::atomic<std::size_t> count{0};
    return count;
}

}  // namespace

std::size_t sinew::test::allocationCount() { return calls(); }

#ifndef SINEW_SANITIZED

namespace {

void* counted(void* memory) {
    if (memory == nullptr) throw std::bad_alloc{};
    calls().fetch_add(1, std::memory_order_relaxed);
    return memory;
}

}  // namespace

// The array and non-throwing forms call these.
void* operator new(std::size_t size) { return counted(std::malloc(std::max<std::size_t>(size, 1))); }
void* operator new(std::size_t size, std::align_val_t alignment) {
    const auto unit = static_cast<std::size_t>(alignment);
    return counted(std::aligned_alloc(unit, (size / unit + 1) * unit));
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { std::free(memory); }

#endif
