#include <numeric>
#include <sinew/internal/portable_sort.hpp>
#include <vector>

#include "support/catch.hpp"
#include "support/dice.hpp"

using namespace sinew;
using namespace sinew::test;

TEST_CASE("sorting fills all the places, or those asked for, whatever the length and the number of ties") {
    Dice dice(1);
    for (std::size_t count = 1; count < 300; ++count) {
        std::vector<std::uint32_t> values(count);
        const std::uint32_t kinds = 1 + dice.below(2 * count);
        for (std::uint32_t& value : values) value = dice.below(kinds);
        std::vector<std::uint32_t> expected = values;
        std::ranges::sort(expected);

        const std::size_t place = dice.below(count);
        portable::sortPlaces(values, place, place + 1);
        CHECK(values[place] == expected[place]);
        CHECK(std::ranges::max(std::span(values).first(place + 1)) == expected[place]);
        CHECK(std::ranges::min(std::span(values).subspan(place)) == expected[place]);
        portable::sort(values, std::greater{});
        CHECK(std::ranges::equal(values | std::views::reverse, expected));
    }
}

// McIlroy, "A Killer Adversary for Quicksort" (1999): a key is decided only when it must be, to make the pivot small.
TEST_CASE("sorting takes n log n comparisons, even against an adversary") {
    constexpr std::size_t kCount = 1U << 12U;
    std::vector<std::size_t> keys(kCount, kCount);
    std::vector<std::size_t> items(kCount);
    std::iota(items.begin(), items.end(), 0);
    std::size_t decided = 0;
    std::size_t pivot = 0;
    std::size_t comparisons = 0;
    portable::sort(items, [&](std::size_t a, std::size_t b) {
        ++comparisons;
        if (keys[a] == kCount && keys[b] == kCount) keys[a == pivot ? a : b] = decided++;
        if (keys[a] == kCount || keys[b] == kCount) pivot = keys[a] == kCount ? a : b;
        return keys[a] < keys[b];
    });
    CHECK(std::ranges::is_sorted(items, {}, [&](std::size_t item) { return keys[item]; }));
    CHECK(comparisons < 5 * kCount * 12);
}

TEST_CASE("sorting by keys that have no order loses no element") {
    Dice dice(1);
    std::vector<int> items(1000);
    std::iota(items.begin(), items.end(), 0);
    const std::vector<int> original = items;
    portable::sort(items, [&](int, int) { return dice.oneIn(2); });
    CHECK(std::ranges::is_permutation(items, original));
}
