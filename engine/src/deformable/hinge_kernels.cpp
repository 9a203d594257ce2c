#define SINEW_ONE_REGISTER
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "deformable/hinge_kernels.cpp"
#include "deformable/hinge_kernels.hpp"

#include <hwy/foreach_target.h>

#include <numeric>

#include "tuning.hpp"
#include "wide/slice-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

SINEW_INLINE Wide dampingFactor(float rubbing, const Wide& rateSquared) {
    return 1 + Wide(rubbing) / (1 + rateSquared * (1 / (kRubbingRate * kRubbingRate)));
}

/// Finds the `changes` of the velocities of its nodes. Returns twice the energy.
SINEW_INLINE Wide evaluateHinges(Slice slice, const HingeBatch& batch, float time, float fraction, float rubbing,
                                 const Nodes& nodes, std::array<Sliced<Float4>, 4>& changes) {
    Wide3 bend{};
    Wide3 bending{};
    std::array<Wide3, 4> positions;
    std::array<Wide4, 4> velocities;
    for (std::size_t i = 0; i < 4; ++i) {
        positions[i] = slice.gather(nodes.evaluated.data(), batch.nodes[i]).xyz;
        velocities[i] = slice.gather(nodes.velocities.data(), batch.nodes[i]);
        bend = bend + positions[i] * slice(batch.weights[i]);
        bending = bending + velocities[i].xyz * slice(batch.weights[i]);
    }
    // The damping acts along b, as the stiffness does, so neither resists a rigid rotation.
    const Wide stiffness = slice(batch.stiffness) * Wide(fraction);
    const Wide squared = dot(bend, bend);
    const Wide folding = dot(bend, bending) / (squared + 1e-8F);
    const Wide damping =
        slice(batch.damping) * dampingFactor(rubbing, folding * folding * squared) + stiffness * (kViscosity * time);
    const Wide3 impulse = bend * ((stiffness + damping * folding) * -time);
    // A weave shears by changing the length of its unlinked edges.
    const Wide3 edge = positions[1] - positions[0];
    const Wide shearing = dot(edge, velocities[1].xyz - velocities[0].xyz) / (dot(edge, edge) + 1e-30F);
    const Wide3 shear =
        edge * (shearing * slice(batch.edgeDamping) * dampingFactor(rubbing, shearing * shearing) * time);
    const std::array impulses{impulse * slice(batch.weights[0]) + shear, impulse * slice(batch.weights[1]) - shear,
                              impulse * slice(batch.weights[2]), impulse * slice(batch.weights[3])};
    for (std::size_t i = 0; i < 4; ++i) slice.store(changes[i], impulses[i] * velocities[i].w);
    return stiffness * squared;
}

}  // namespace

float applyHingeForcesWide(std::span<const HingeBatch> batches, float time, float fraction, Nodes& nodes) {
    // Yarns rub, so slow motion is damped more: as much more as is stable at this substep.
    const float rubbing = std::max(std::min(1 / time, kMaxHeapRate) / static_cast<float>(kBaseSubstepRate) - 1, 0.0F);
    SlicedLanes energy{};
    std::array<Sliced<Float4>, 4> changes;
    for (const HingeBatch& batch : batches) {
        for (Slice slice{0}; slice.first < batch.count; slice.first += kLanes)
            slice.store(energy, slice(energy) + evaluateHinges(slice, batch, time, fraction, rubbing, nodes, changes));
        for (std::size_t i = 0; i < 4; ++i)
            scatterAdd(nodes.velocities.data(), batch.nodes[i], changes[i], batch.count);
    }
    return std::accumulate(energy.lane.begin(), energy.lane.end(), 0.0F) / 2;
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(applyHingeForcesWide);

float applyHingeForces(std::span<const HingeBatch> batches, float time, float fraction, Nodes& nodes) {
    return HWY_DYNAMIC_DISPATCH(applyHingeForcesWide)(batches, time, fraction, nodes);
}

}  // namespace sinew
#endif
