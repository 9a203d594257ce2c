// Batches of sixteen lanes, which a kernel takes as many at a time as its `Wide` has.
//
// For the same bits at any width, whatever joins lanes waits until all of a batch's slices are done.
#if defined(SINEW_SLICE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_SLICE_INL
#undef SINEW_SLICE_INL
#else
#define SINEW_SLICE_INL
#endif

#include "wide/wide-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE::inline SINEW_LAYOUT {

static_assert(kRegisters == 1, "define SINEW_ONE_REGISTER");

struct Slice {
    std::size_t first;

    SINEW_INLINE Wide operator()(const SlicedLanes& lanes) const {
        Wide value;
        value.part[0] = hn::Load(Tag{}, &lanes.lane[first]);
        return value;
    }
    SINEW_INLINE Wide3 operator()(const SlicedLanes3& lanes) const {
        return {(*this)(lanes.x), (*this)(lanes.y), (*this)(lanes.z)};
    }
    SINEW_INLINE Wide4 operator()(const SlicedQuat& lanes) const { return {(*this)(lanes.xyz), (*this)(lanes.w)}; }

    SINEW_INLINE void store(SlicedLanes& lanes, const Wide& value) const {
        hn::Store(value.part[0], Tag{}, &lanes.lane[first]);
    }
    SINEW_INLINE void store(SlicedLanes3& lanes, const Wide3& value) const {
        store(lanes.x, value.x);
        store(lanes.y, value.y);
        store(lanes.z, value.z);
    }
    SINEW_INLINE void store(SlicedQuat& lanes, const Wide4& value) const {
        store(lanes.xyz, value.xyz);
        store(lanes.w, value.w);
    }
    /// With zero for each number.
    SINEW_INLINE void store(Sliced<Float4>& each, const Wide3& value) const {
        scatter({value, 0}, [&](std::size_t lane) { return floatsOf(each[first + lane]); });
    }

    [[nodiscard]] SINEW_INLINE Wide4 gather(const Float4* values, const Sliced<std::uint32_t>& slots) const {
        return sinew::HWY_NAMESPACE::gather([&](std::size_t lane) { return floatsOf(values[slots[first + lane]]); });
    }
};

/// Adds the first `count` of the `changes`, lane by lane, so lanes may share a slot.
SINEW_INLINE void scatterAdd(Float4* values, const Sliced<std::uint32_t>& slots, const Sliced<Float4>& changes,
                             std::size_t count) {
    for (std::size_t lane = 0; lane < count; ++lane) {
        Float4& value = values[slots[lane]];
        value = value + changes[lane];
    }
}

}  // namespace sinew::HWY_NAMESPACE::inline SINEW_LAYOUT
HWY_AFTER_NAMESPACE();

#endif
