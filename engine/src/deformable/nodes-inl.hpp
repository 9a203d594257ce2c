// Nodes, eight at a time.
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
