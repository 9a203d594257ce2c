// `SpatialVector` and `InverseMass` for a body in each lane, gathered from their slots.
#if defined(SINEW_SUBSTEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_SUBSTEP_INL
#undef SINEW_SUBSTEP_INL
#else
#define SINEW_SUBSTEP_INL
#endif

#include "solver/substep.hpp"
#include "wide/wide-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE::inline SINEW_LAYOUT {

struct WideInverseMass {
    Wide linear;
    Wide3 diagonal, offDiagonal;
    Wide lockedAxes;

    [[nodiscard]] SINEW_INLINE Wide3 freePart(const Wide3& v) const {
        const Wide z = lockedAxes - 3;
        const Wide belowZ = ifPositive(z, lockedAxes - 4, lockedAxes);
        const Wide y = belowZ - 1;
        const Wide x = ifPositive(y, belowZ - 2, belowZ);
        return {ifPositive(x, 0, v.x), ifPositive(y, 0, v.y), ifPositive(z, 0, v.z)};
    }
    [[nodiscard]] SINEW_INLINE Wide3 overGyration(const Wide3& v) const {
        return {diagonal.x * v.x + offDiagonal.x * v.y + offDiagonal.z * v.z,
                offDiagonal.x * v.x + diagonal.y * v.y + offDiagonal.y * v.z,
                offDiagonal.z * v.x + offDiagonal.y * v.y + diagonal.z * v.z};
    }
    [[nodiscard]] SINEW_INLINE Wide3 angularResponse(const Wide3& v) const { return overGyration(v) * linear; }
    [[nodiscard]] SINEW_INLINE Wide inverseInertiaTrace() const {
        return linear * (dot(diagonal, diagonal) + 2 * dot(offDiagonal, offDiagonal));
    }
};

struct WideSpatialVector {
    Wide3 linear, angular;
};

SINEW_INLINE WideSpatialVector gather(const SpatialVector* motions, const Slots& slots) {
    return {gather([&](std::size_t lane) { return floatsOf(motions[slots[lane]].linear); }).xyz,
            gather([&](std::size_t lane) { return floatsOf(motions[slots[lane]].angular); }).xyz};
}

SINEW_INLINE WideInverseMass gather(const InverseMass* inverseMasses, const Slots& slots) {
    const Wide4 diagonal = gather([&](std::size_t lane) { return floatsOf(inverseMasses[slots[lane]].diagonal); });
    const Wide4 offDiagonal =
        gather([&](std::size_t lane) { return floatsOf(inverseMasses[slots[lane]].offDiagonal); });
    return {diagonal.w, diagonal.xyz, offDiagonal.xyz, offDiagonal.w};
}

/// Leaves the static slot alone, which other threads may be reading.
SINEW_INLINE void scatter(const WideSpatialVector& motion, SpatialVector* motions, const Slots& slots) {
    const hn::RebindToUnsigned<Tag> tag;
    bool allMove = true;
    for (std::size_t i = 0; i < kLanes; i += kWidth)
        allMove = allMove && hn::AllFalse(tag, hn::Eq(hn::LoadU(tag, &slots[i]), hn::Set(tag, kStaticSlot)));
    if (allMove) {
        scatter({motion.linear, 0}, [&](std::size_t lane) { return floatsOf(motions[slots[lane]].linear); });
        scatter({motion.angular, 0}, [&](std::size_t lane) { return floatsOf(motions[slots[lane]].angular); });
        return;
    }
    SpatialVector unused;
    PerLane<SpatialVector*> targets;
    for (std::size_t lane = 0; lane < kLanes; ++lane)
        targets[lane] = slots[lane] == kStaticSlot ? &unused : motions + slots[lane];
    scatter({motion.linear, 0}, [&](std::size_t lane) { return floatsOf(targets[lane]->linear); });
    scatter({motion.angular, 0}, [&](std::size_t lane) { return floatsOf(targets[lane]->angular); });
}

}  // namespace sinew::HWY_NAMESPACE::inline SINEW_LAYOUT
HWY_AFTER_NAMESPACE();

#endif
