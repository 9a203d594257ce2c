#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "deformable/hinge_kernels.cpp"
#include "deformable/hinge_kernels.hpp"

#include <hwy/foreach_target.h>

#include "deformable/nodes-inl.hpp"
#include "tuning.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

SINEW_INLINE Wide dampingFactor(float rubbing, const Wide& rateSquared) {
    return 1 + Wide(rubbing) / (1 + rateSquared * (1 / (kRubbingRate * kRubbingRate)));
}

}  // namespace

float applyHingeForcesWide(std::span<const HingeBatch> batches, float time, float fraction, Nodes& nodes) {
    // Yarns rub, so slow motion is damped more: as much more as is stable at this substep.
    const float rubbing = std::max(std::min(1 / time, kMaxHeapRate) / static_cast<float>(kBaseSubstepRate) - 1, 0.0F);
    Wide energy = 0;
    for (const HingeBatch& batch : batches) {
        Wide3 bend{};
        Wide3 bending{};
        std::array<Wide3, 4> positions;
        std::array<Wide4, 4> velocities;
        for (std::size_t i = 0; i < 4; ++i) {
            positions[i] = gather(nodes.evaluated.data(), batch.nodes[i]).xyz;
            velocities[i] = gather(nodes.velocities.data(), batch.nodes[i]);
            bend = bend + positions[i] * batch.weights[i];
            bending = bending + velocities[i].xyz * batch.weights[i];
        }
        // The damping acts along b, as the stiffness does, so neither resists a rigid rotation.
        const Wide stiffness = batch.stiffness * Wide(fraction);
        const Wide squared = dot(bend, bend);
        const Wide folding = dot(bend, bending) / (squared + 1e-8F);
        const Wide damping =
            batch.damping * dampingFactor(rubbing, folding * folding * squared) + stiffness * (kViscosity * time);
        const Wide3 impulse = bend * ((stiffness + damping * folding) * -time);
        // A weave shears by changing the length of its unlinked edges.
        const Wide3 edge = positions[1] - positions[0];
        const Wide shearing = dot(edge, velocities[1].xyz - velocities[0].xyz) / (dot(edge, edge) + 1e-30F);
        const Wide3 shear = edge * (shearing * batch.edgeDamping * dampingFactor(rubbing, shearing * shearing) * time);
        const std::array impulses{impulse * batch.weights[0] + shear, impulse * batch.weights[1] - shear,
                                  impulse * batch.weights[2], impulse * batch.weights[3]};
        for (std::size_t i = 0; i < 4; ++i)
            addToNodes(nodes.velocities.data(), batch.nodes[i], impulses[i] * velocities[i].w);
        energy = energy + stiffness * squared;
    }
    return sumOf(energy) / 2;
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
