// Counts allocations by replacing `new` and `delete`. Sanitizers replace them too, and there they are left alone.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SINEW_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SINEW_SANITIZED
#endif
#endif

#ifndef SINEW_SANITIZED

#include <atomic>
#include <cstdlib>
#include <new>

#include "lab.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

std::atomic<std::size_t>& allocations() {
    static std::atomic<std::size_t> count{0};
    return count;
}

void* counted(void* memory) {
    if (memory == nullptr) throw std::bad_alloc{};
    ++allocations();
    return memory;
}

}  // namespace

// The array and non-throwing forms call these. Inlined, they would look mismatched to GCC.
[[gnu::noinline]] void* operator new(std::size_t size) { return counted(std::malloc(std::max<std::size_t>(size, 1))); }
[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
    const auto unit = static_cast<std::size_t>(alignment);
    return counted(std::aligned_alloc(unit, (size / unit + 1) * unit));
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { std::free(memory); }

TEST_CASE("a steady step allocates nothing") {
    const std::size_t atStart = allocations();
    // On one thread: with more, each grows its scratch space whenever it first happens to take a larger island.
    Lab lab;
    lab.add(ground());
    lab.addAll(pyramid(12));
    lab.addAll(tower(2, {.type = BodyType::Skeleton, .shape = box(Vec3{1}), .position = {0, 0, 5}, .softness = 0.4}));
    const BodyId wheel = lab.add({.shape = cylinder(1, 0.2), .position = {0, 2, -5}});
    lab.join({.type = JointType::Hinge,
              .a = wheel,
              .anchor = lab.center(wheel),
              .motor = Motor{.speed = 2, .maxTorque = 1e4}});
    lab.run(3);
    const std::size_t whenSettled = allocations();
    lab.run(1);
    const std::size_t whileSteady = allocations() - whenSettled;
    CHECK(whenSettled > atStart);
    CHECK(whileSteady == 0);
}

#endif
