#include "solver/colouring.hpp"

#include <bit>
#include <cassert>
#include <numeric>

namespace sinew {
namespace {

constexpr std::size_t kOverflow = 64;
constexpr std::size_t kKinds = 9;

}  // namespace

void Colouring::colour(std::size_t slotCount, bool separateKinds) {
    blocks_.clear();
    colours_.clear();
    overflowCount_ = 0;
    if (edges_.empty()) return;
    used_.assign(slotCount, 0);
    std::array<std::uint32_t, (kOverflow + 1) * kKinds> starts{};
    const auto keyOf = [](const Edge& edge) { return edge.colour * kKinds + edge.kind; };
    for (Edge& edge : edges_) {
        const std::uint64_t taken = used_[edge.a] | used_[edge.b];
        const std::uint64_t lowestFree = ~taken & (taken + 1);
        used_[edge.a] |= lowestFree;
        used_[edge.b] |= lowestFree;
        used_[kStaticSlot] = 0;
        edge.colour = static_cast<std::uint8_t>(std::countr_one(taken));
        assert(edge.kind < kKinds);
        ++starts[keyOf(edge)];
        overflowCount_ += edge.colour == kOverflow ? 1 : 0;
    }
    // A counting sort by colour and kind.
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    sorted_.resize(edges_.size());
    for (const Edge& edge : edges_) sorted_[starts[keyOf(edge)]++] = edge;

    // Each entry of `starts` has moved on to its key's end.
    std::uint32_t next = 0;
    for (std::size_t key = 0; next < sorted_.size(); ++key) {
        if (!separateKinds && key % kKinds != kKinds - 1) continue;
        const bool alone = key / kKinds == kOverflow;
        while (next < starts[key]) {
            if (next == 0 || alone || sorted_[next - 1].colour != sorted_[next].colour) {
                colours_.push_back({.first = static_cast<std::uint32_t>(blocks_.size())});
            }
            const std::uint32_t count = std::min<std::uint32_t>(starts[key] - next, alone ? 1 : kBlockSize);
            blocks_.push_back({next, count});
            ++colours_.back().count;
            next += count;
        }
    }
}

}  // namespace sinew
