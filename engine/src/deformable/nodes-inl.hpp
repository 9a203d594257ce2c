// Nodes, eight at a time, and sums over them.
#if defined(SINEW_NODES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_NODES_INL
#undef SINEW_NODES_INL
#else
#define SINEW_NODES_INL
#endif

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
SINEW_INLINE float minOf(const Wide& a) { return -maxOf(-a); }
SINEW_INLINE glm::vec3 sumOf(const Wide3& a) { return {sumOf(a.x), sumOf(a.y), sumOf(a.z)}; }
SINEW_INLINE glm::vec3 minOf(const Wide3& a) { return {minOf(a.x), minOf(a.y), minOf(a.z)}; }
SINEW_INLINE glm::vec3 maxOf(const Wide3& a) { return {maxOf(a.x), maxOf(a.y), maxOf(a.z)}; }

/// Eight in a row.
SINEW_INLINE Wide4 loadNodes(const Float4* first) {
    return gather([&](std::size_t lane) { return floatsOf(first[lane]); });
}
SINEW_INLINE void storeNodes(Float4* first, const Wide4& values) {
    scatter(values, [&](std::size_t lane) { return floatsOf(first[lane]); });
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
