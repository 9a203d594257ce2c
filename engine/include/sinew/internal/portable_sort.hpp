// Sorting and selection that leave equal elements in the same order with every standard library, and do not allocate.
// The standard leaves that order open, and `std::stable_sort` allocates.
#pragma once

#include <algorithm>
#include <bit>
#include <functional>
#include <iterator>
#include <ranges>

namespace sinew::portable {
namespace detail {

/// Shorter ranges are sorted by insertion.
inline constexpr std::ptrdiff_t kMinPartitioned = 16;

template <class Iterator, class Less>
void insertionSort(Iterator first, Iterator last, const Less& less) {
    for (Iterator next = first; next != last; ++next) {
        if (next == first || !less(*next, next[-1])) continue;
        std::iter_value_t<Iterator> value = std::move(*next);
        Iterator hole = next;
        for (; hole != first && less(value, hole[-1]); --hole) *hole = std::move(hole[-1]);
        *hole = std::move(value);
    }
}

/// Hoare's partition about the median of three. Returns the pivot's final place.
template <class Iterator, class Less>
Iterator partition(Iterator first, Iterator last, const Less& less) {
    const Iterator middle = first + (last - first) / 2;
    Iterator low = first + 1;
    Iterator high = last - 1;
    if (less(*middle, *low)) std::iter_swap(middle, low);
    if (less(*high, *middle)) std::iter_swap(high, middle);
    if (less(*middle, *low)) std::iter_swap(middle, low);
    std::iter_swap(first, middle);
    // The scans are bounded, so that keys with no order, such as NaN, cannot lead them out of the range.
    for (;; ++low, --high) {
        while (low <= high && less(*low, *first)) ++low;
        while (low <= high && less(*first, *high)) --high;
        if (low >= high) break;
        std::iter_swap(low, high);
    }
    std::iter_swap(first, high);
    return high;
}

/// Quicksort, of only those parts that reach into the range from `from` to `to`. Where it goes deeper than `depth`, a
/// stable sort bounds the time (Musser, 1997). Only an input that defeats the pivots gets that far, and allocates.
template <class Iterator, class Less>
void sortPart(Iterator first, Iterator last, Iterator from, Iterator to, const Less& less, int depth) {
    while (first < to && from < last) {
        if (last - first < kMinPartitioned) return insertionSort(first, last, less);
        if (depth-- == 0) return std::stable_sort(first, last, less);
        const Iterator pivot = detail::partition(first, last, less);
        sortPart(first, pivot, from, to, less, depth);
        first = pivot + 1;
    }
}

}  // namespace detail

/// Gives the places from `from` to `to` the elements that sorting would. None before them is greater, and none after
/// them is less.
template <std::ranges::random_access_range Range, class Compare = std::ranges::less, class Key = std::identity>
void sortPlaces(Range&& range, std::size_t from, std::size_t to, Compare compare = {}, Key key = {}) {
    const auto less = [&](const auto& a, const auto& b) { return compare(std::invoke(key, a), std::invoke(key, b)); };
    const auto first = std::ranges::begin(range);
    detail::sortPart(first, std::ranges::end(range), first + static_cast<std::ptrdiff_t>(from),
                     first + static_cast<std::ptrdiff_t>(to), less,
                     3 * static_cast<int>(std::bit_width(std::ranges::size(range))));
}

/// As `std::ranges::sort`.
template <std::ranges::random_access_range Range, class Compare = std::ranges::less, class Key = std::identity>
void sort(Range&& range, Compare compare = {}, Key key = {}) {
    sortPlaces(range, 0, std::ranges::size(range), compare, key);
}

/// Sorts a vector, and keeps one of each value.
template <class Vector, class Compare = std::ranges::less>
void sortUnique(Vector& items, Compare compare = {}) {
    portable::sort(items, compare);
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace sinew::portable
