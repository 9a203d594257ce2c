// Nodes, eight at a time, and sums over them.
#if defined(SINEW_NODES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_NODES_INL
#undef SINEW_NODES_INL
#else
#define SINEW_NODES_INL
#endif

#include <functional>

#include "deformable/nodes.hpp"
#include "wide/wide-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {

/// Combines the lanes in one order, whatever the width of a register.
template <class Combine>
SINEW_INLINE float reduce(const Wide& a, const Combine& combine) {
    Lanes lanes;
    store(lanes, a);
    std::array<Float4::Packed, 2> halves;
    std::memcpy(halves.data(), &lanes, sizeof(lanes));
    const Float4::Packed four = combine(halves[0], halves[1]);
    const Float4::Packed two = combine(four, __builtin_shufflevector(four, four, 2, 3, 2, 3));
    return combine(two[0], two[1]);
}
SINEW_INLINE float sumOf(const Wide& a) {
    return reduce(a, [](auto x, auto y) { return x + y; });
}
SINEW_INLINE float maxOf(const Wide& a) {
    return reduce(a, [](auto x, auto y) { return x > y ? x : y; });
}

/// Eight in a row.
SINEW_INLINE Wide4 loadNodes(const Float4* first) {
    return gather([&](std::size_t lane) { return floatsOf(first[lane]); });
}
SINEW_INLINE void storeNodes(Float4* first, const Wide4& values) {
    scatter(values, [&](std::size_t lane) { return floatsOf(first[lane]); });
}

/// Two in a row, as they lie in memory, for sums that treat all their numbers alike.
SINEW_INLINE Wide loadPair(const Float4* first) {
    Wide pair;
    for (std::size_t i = 0; i < kRegisters; ++i) pair.part[i] = hn::LoadU(Tag{}, floatsOf(*first) + i * kWidth);
    return pair;
}
SINEW_INLINE void storePair(Float4* first, const Wide& pair) {
    for (std::size_t i = 0; i < kRegisters; ++i) hn::StoreU(pair.part[i], Tag{}, floatsOf(*first) + i * kWidth);
}

/// Four numbers at once.
template <class Combine>
SINEW_INLINE Float4 reduce(const Wide4& a, const Combine& combine) {
    PerLane<Float4> each;
    storeNodes(each.data(), a);
    return combine(combine(combine(each[0], each[4]), combine(each[2], each[6])),
                   combine(combine(each[1], each[5]), combine(each[3], each[7])));
}
SINEW_INLINE glm::vec3 sumOf(const Wide3& a) { return reduce(Wide4{a, 0}, std::plus{}).xyz; }
SINEW_INLINE Float4 minOf(const Wide4& a) {
    return reduce(a, [](const Float4& x, const Float4& y) { return min(x, y); });
}

/// Lane by lane, so lanes may share a node.
SINEW_INLINE void addToNodes(Float4* values, const Slots& nodes, const Wide3& changes) {
    PerLane<Float4> each;
    storeNodes(each.data(), {changes, 0});
    for (std::size_t lane = 0; lane < kLanes; ++lane) values[nodes[lane]] = values[nodes[lane]] + each[lane];
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
