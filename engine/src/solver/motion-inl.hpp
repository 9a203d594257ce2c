// The motions of eight bodies, and how they respond to impulses.
#if defined(SINEW_MOTION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_MOTION_INL
#undef SINEW_MOTION_INL
#else
#define SINEW_MOTION_INL
#endif

#include "solver/batches.hpp"
#include "wide/wide-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {

/// Eight `Response`.
struct WideResponse {
    Wide inverseMass;
    Wide3 diagonal, across;

    [[nodiscard]] SINEW_INLINE Wide3 turnFrom(const Wide3& v) const {
        return {diagonal.x * v.x + across.x * v.y + across.z * v.z, across.x * v.x + diagonal.y * v.y + across.y * v.z,
                across.z * v.x + across.y * v.y + diagonal.z * v.z};
    }
};

struct WideMotion {
    Wide3 linear, angular;
};

SINEW_INLINE WideMotion gather(const Motion* motions, const Slots& slots) {
    return {gather([&](std::size_t lane) { return floatsOf(motions[slots[lane]].linear); }).xyz,
            gather([&](std::size_t lane) { return floatsOf(motions[slots[lane]].angular); }).xyz};
}

SINEW_INLINE WideResponse gather(const Response* responses, const Slots& slots) {
    const Wide4 diagonal = gather([&](std::size_t lane) { return floatsOf(responses[slots[lane]].diagonal); });
    return {diagonal.w, diagonal.xyz,
            gather([&](std::size_t lane) { return floatsOf(responses[slots[lane]].across); }).xyz};
}

/// Leaves the static slot alone, which other threads may be reading.
SINEW_INLINE void scatter(const WideMotion& motion, Motion* motions, const Slots& slots) {
    Motion unused;
    PerLane<Motion*> targets;
    for (std::size_t lane = 0; lane < kLanes; ++lane)
        targets[lane] = slots[lane] == kStaticSlot ? &unused : motions + slots[lane];
    scatter({motion.linear, 0}, [&](std::size_t lane) { return floatsOf(targets[lane]->linear); });
    scatter({motion.angular, 0}, [&](std::size_t lane) { return floatsOf(targets[lane]->angular); });
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
