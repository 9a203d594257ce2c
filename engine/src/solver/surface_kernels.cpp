#define SINEW_ONE_REGISTER
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/surface_kernels.cpp"
#include "solver/surface_kernels.hpp"

#include <hwy/foreach_target.h>

#include <bit>

#include "tuning.hpp"
#include "wide/prefetch.hpp"
#include "wide/slice-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

/// The weighted sum of the nodes' `values`.
SINEW_INLINE Wide3 valueAt(Slice slice, const SurfaceBatch::Side& side, std::size_t count, const Float4* values) {
    Wide3 sum = slice.gather(values, side.nodes[0]).xyz * slice(side.weights[0]);
    for (std::size_t i = 1; i < count; ++i)
        sum = sum + slice.gather(values, side.nodes[i]).xyz * slice(side.weights[i]);
    return sum;
}

/// B's less A's.
SINEW_INLINE Wide3 relative(Slice slice, const SurfaceBatch& batch, NodePair nodes,
                            std::vector<Float4> Nodes::* values) {
    const Wide3 ofA = valueAt(slice, batch.a, batch.nodesOfA, (nodes.a->*values).data());
    return nodes.b != nullptr ? valueAt(slice, batch.b, batch.nodesOfB, (nodes.b->*values).data()) - ofA : -ofA;
}

/// N s on B, and their opposites on A, in the `lanes` whose bits are set.
SINEW_INLINE void applyImpulses(const SurfaceBatch& batch, NodePair nodes, const Sliced<Float4>& impulses,
                                std::uint32_t lanes) {
    const auto push = [&](const SurfaceBatch::Side& side, std::size_t count, Float4* velocities, float sign) {
        for (std::size_t i = 0; i < count; ++i) {
            for (std::uint32_t bits = lanes; bits != 0; bits &= bits - 1) {
                const auto lane = static_cast<std::size_t>(std::countr_zero(bits));
                Float4& velocity = velocities[side.nodes[i][lane]];
                velocity = velocity + impulses[lane] * (sign * side.weights[i].lane[lane] * velocity.w);
            }
        }
    };
    push(batch.a, batch.nodesOfA, nodes.a->velocities.data(), -1);
    if (nodes.b != nullptr) push(batch.b, batch.nodesOfB, nodes.b->velocities.data(), 1);
}

/// Calls `work(slice, batch, impulses)`, which returns a bit for each of its lanes that has an impulse, and applies
/// them.
template <class Work>
SINEW_INLINE void forEachSlice(std::span<SurfaceBatch> batches, NodePair nodes, std::size_t bytesRead,
                               const Work& work) {
    Sliced<Float4> impulses;
    for (SurfaceBatch& batch : batches) {
        // A large cloth's batches do not fit in the cache.
        const SurfaceBatch& next = &batch == &batches.back() ? batch : (&batch)[1];
        prefetch(next, bytesRead);
        prefetch(next.a);
        if (nodes.b != nullptr) prefetch(next.b);
        std::uint32_t lanes = 0;
        for (std::size_t first = 0; first < batch.count; first += kLanes)
            lanes |= work(Slice{first}, batch, impulses) << first;
        applyImpulses(batch, nodes, impulses, lanes);
    }
}

SINEW_INLINE Wide3 withoutPartAlong(const Wide3& unit, const Wide3& vector) {
    return vector - unit * dot(unit, vector);
}

/// As `SurfacePair::measure`. Returns the slip.
SINEW_INLINE Wide3 measure(Slice slice, SurfaceBatch& batch, NodePair nodes, Wide3& normal, Wide3& frictionForce) {
    const Wide3 movement = relative(slice, batch, nodes, &Nodes::displacements);
    const Wide reach = slice(batch.reach);
    Wide3 offset = slice(batch.offset) + movement;
    if (batch.anyTurns) {
        offset = ifPositive(slice(batch.turns), withoutPartAlong(slice(batch.axis), offset), offset);
        const Wide turns = min(slice(batch.turns), dot(offset, normal) - reach * 0.5F);
        normal = ifPositive(turns, offset * reciprocal(sqrt(dot(offset, offset))), normal);
        frictionForce = ifPositive(turns, withoutPartAlong(normal, frictionForce), frictionForce);
        slice.store(batch.normal, normal);
    }
    const Wide gap = dot(normal, offset) - reach;
    const Wide3 slip = withoutPartAlong(normal, slice(batch.slip) + movement - slice(batch.movement));
    slice.store(batch.movement, movement);
    slice.store(batch.gap, gap);
    slice.store(batch.slack, min(max(-gap, 0), slice(batch.slack)));
    return slip;
}

}  // namespace

void warmStartSurfacesWide(std::span<SurfaceBatch> batches, NodePair nodes, float time) {
    const float repeated = 1 - leakAt(time);
    const float slipPerForce = (1 - repeated) * time / biasRateAt(time);
    forEachSlice(batches, nodes, offsetof(SurfaceBatch, impactSpeed),
                 [&](Slice slice, SurfaceBatch& batch, Sliced<Float4>& impulses) {
                     Wide3 normal = slice(batch.normal);
                     Wide3 friction = slice(batch.frictionForce);
                     const Wide3 slip = measure(slice, batch, nodes, normal, friction);
                     if (batch.anyBounces) slice.store(batch.rebound, 0);
                     const Wide force = ifPositive(slice(batch.lastForce), slice(batch.force), 0);
                     slice.store(batch.lastForce, slice(batch.force));
                     const Wide most =
                         slice(batch.friction) * force * slipPerForce * reciprocal(slice(batch.frictionMass));
                     friction = friction * ifPositive(force, repeated, 0);
                     slice.store(batch.slip, slip * clampFactor(most, dot(slip, slip)));
                     slice.store(batch.force, force * repeated);
                     slice.store(batch.frictionForce, friction);
                     slice.store(impulses, (normal * (force * repeated) + friction) * time);
                     return bitsOfPositive(force);
                 });
}

bool solveSurfacesWide(std::span<SurfaceBatch> batches, NodePair nodes, float time) {
    const float rate = 1 / time;
    const float biasRate = biasRateAt(time);
    std::uint32_t disturbed = 0;
    forEachSlice(
        batches, nodes, offsetof(SurfaceBatch, offset),
        [&](Slice slice, SurfaceBatch& batch, Sliced<Float4>& impulses) {
            const Wide before = slice(batch.force);
            const Wide tolerance = slice(batch.tolerance);
            const Wide mass = slice(batch.normalMass);
            const Wide3 normal = slice(batch.normal);
            const Wide gap = slice(batch.gap) + slice(batch.slack);
            const Wide3 velocity = relative(slice, batch, nodes, &Nodes::velocities);
            const Wide parting = dot(velocity, normal);
            const Wide near = min(gap, tolerance * kSurfaceCushion);
            Wide least = min((near - gap) * rate - near * biasRate, kDepenetrationSpeed);
            const Wide lands = ifPositive(before, 0, least - parting);
            const Wide acts = max(before, lands);
            const std::uint32_t lanes = bitsOfPositive(acts);
            if (lanes == 0) return lanes;

            const Wide impactSpeed = slice(batch.impactSpeed);
            slice.store(batch.impactSpeed, ifPositive(ifPositive(slice(batch.impulse), 0, lands),
                                                      max(impactSpeed, -parting), impactSpeed));
            if (batch.anyBounces) {
                const Wide restitution = slice(batch.restitution);
                const Wide rebound = ifPositive(min(min(lands, restitution), -parting - kMinSurfaceBounceSpeed),
                                                -parting * restitution, slice(batch.rebound));
                slice.store(batch.rebound, rebound);
                least = ifPositive(rebound, max(least, rebound), least);
            }
            const Wide force = ifPositive(acts, max(before + (least - parting) * mass * rate, 0), before);
            const Wide3 oldFriction = slice(batch.frictionForce);
            Wide3 friction = oldFriction - (velocity - normal * parting + slice(batch.slip) * biasRate) *
                                               (slice(batch.frictionMass) * rate);
            friction = ifPositive(acts, friction * clampFactor(slice(batch.friction) * force, dot(friction, friction)),
                                  oldFriction);
            slice.store(impulses, (normal * (force - before) + (friction - oldFriction)) * time);
            disturbed |= bitsOfPositive(abs(force - before) * (time * time) - tolerance * mass);
            slice.store(batch.force, force);
            slice.store(batch.frictionForce, friction);
            return lanes;
        });
    return disturbed != 0;
}

float finishSurfacesWide(std::span<SurfaceBatch> batches, float time) {
    Wide most = 0;
    for (SurfaceBatch& batch : batches) {
        for (Slice slice{0}; slice.first < batch.count; slice.first += kLanes) {
            const Wide force = slice(batch.force);
            slice.store(batch.impulse, slice(batch.impulse) + force * time);
            most =
                max(min(force, slice(batch.lastForce)) * reciprocal(slice(batch.normalMass) * slice(batch.tolerance)),
                    most);
        }
    }
    Lanes lanes;
    store(lanes, most);
    return std::ranges::max(lanes.lane);
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(warmStartSurfacesWide);
HWY_EXPORT(solveSurfacesWide);
HWY_EXPORT(finishSurfacesWide);

void warmStartSurfaces(std::span<SurfaceBatch> batches, NodePair nodes, float time) {
    HWY_DYNAMIC_DISPATCH(warmStartSurfacesWide)(batches, nodes, time);
}

bool solveSurfaces(std::span<SurfaceBatch> batches, NodePair nodes, float time) {
    return HWY_DYNAMIC_DISPATCH(solveSurfacesWide)(batches, nodes, time);
}

float finishSurfaces(std::span<SurfaceBatch> batches, float time) {
    return HWY_DYNAMIC_DISPATCH(finishSurfacesWide)(batches, time);
}

}  // namespace sinew
#endif
