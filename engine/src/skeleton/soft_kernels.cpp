#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "skeleton/soft_kernels.cpp"
#include "skeleton/soft_kernels.hpp"

#include <hwy/foreach_target.h>

#include <limits>

#include "tuning.hpp"
#include "wide/wide-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {

/// A link's force comes of a long chain of steps that each wait on the last. The processor overlaps the chains of
/// several batches only in short loops, so this many batches go through each stage before the next.
constexpr std::size_t kLinkRun = 16;

struct StretchedLinks {
    Wide3 span;
    Wide length, stretch;
    Wide tension;  ///< Over the length.
};

SINEW_INLINE void measure(const LinkBatch& batch, const Float4* offsets, StretchedLinks& now) {
    const Wide3 change = gather(offsets, batch.b).xyz - gather(offsets, batch.a).xyz;
    now.span = change + batch.span;
    now.length = sqrt(dot(now.span, now.span)) + Wide(batch.length) * 1e-6F;
    // The plain difference of lengths would lose the stretch of a nearly stiff link to rounding.
    now.stretch = dot(change, now.span + batch.span) / (now.length + batch.length);
}

/// Returns the strain.
SINEW_INLINE Wide tighten(const LinkBatch& batch, const LinkResponse& response, LinkHistory& history,
                          StretchedLinks& now) {
    const Wide unsettled = (now.stretch - history.settled) * (1 - response.settling);
    const Wide strain = now.stretch * batch.perLength;
    const Wide felt = now.stretch * (1 - min(strain, 0) * kCompressionStiffening) +
                      (now.stretch - history.stretch) * response.viscosity + unsettled * response.relaxing;
    now.tension = felt * (Wide(batch.stiffness) / now.length);
    store(history.stretch, now.stretch);
    store(history.settled, now.stretch - unsettled);
    return strain;
}

SINEW_INLINE void addToEnds(const LinkBatch& batch, const StretchedLinks& now, Float4* forces) {
    PerLane<Float4> tensions;
    scatter({now.span * now.tension, 0}, [&](std::size_t lane) { return floatsOf(tensions[lane]); });
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
        forces[batch.a[lane]] = forces[batch.a[lane]] + tensions[lane];
        forces[batch.b[lane]] = forces[batch.b[lane]] - tensions[lane];
    }
}

StrainRange addLinkForcesWide(std::span<const LinkBatch> links, const LinkResponse& response, const Float4* offsets,
                              LinkHistory* histories, Float4* forces) {
    Wide least{};
    Wide most{};
    std::array<StretchedLinks, kLinkRun> run;
    for (std::size_t first = 0; first < links.size(); first += kLinkRun) {
        const std::size_t count = std::min(kLinkRun, links.size() - first);
        for (std::size_t i = 0; i < count; ++i) measure(links[first + i], offsets, run[i]);
        for (std::size_t i = 0; i < count; ++i) {
            const Wide strain = tighten(links[first + i], response, histories[first + i], run[i]);
            least = min(least, strain);
            most = max(most, strain);
        }
        for (std::size_t i = 0; i < count; ++i) addToEnds(links[first + i], run[i], forces);
    }
    return {minOf(least), maxOf(most)};
}

float minVolumeRatioWide(std::span<const TetrahedronBatch> tetrahedra, const Float4* positions) {
    Wide least = 1;
    for (const TetrahedronBatch& batch : tetrahedra) {
        const Wide3 origin = gather(positions, batch.corners[0]).xyz;
        const Wide3 base =
            cross(gather(positions, batch.corners[1]).xyz - origin, gather(positions, batch.corners[2]).xyz - origin);
        least = min(least, dot(base, gather(positions, batch.corners[3]).xyz - origin) * batch.perVolume);
    }
    return minOf(least);
}

MovedCell moveCellWide(const CellSkin& skin, std::size_t first, std::size_t last, const Float4* offsets,
                       Lanes3* vertices) {
    Wide3 low(glm::vec3{std::numeric_limits<float>::max()});
    Wide3 high = -low;
    Wide3 mean{};
    Wide maxOffset{};
    for (std::size_t index = first; index < last; ++index) {
        const VertexBatch& batch = skin.batches[index];
        Wide3 offset{};
        for (std::size_t i = batch.firstShare; i < batch.firstShare + batch.shareCount; ++i)
            offset = offset + Wide3(offsets[skin.particles[i]].xyz) * Wide(skin.shares[i]);
        const Wide3 moved = offset + batch.rest;
        store(vertices[index], moved);
        low = min(low, moved);
        high = max(high, moved);
        mean = mean + offset * Wide(batch.inMean);
        maxOffset = max(maxOffset, dot(offset, offset));
    }
    return {{.low = minOf(low), .high = maxOf(high)}, sumOf(mean), maxOf(maxOffset)};
}

glm::vec3 accelerateModesWide(const Modes& modes, const Float4* forces, float kick, float kept, ModeMotion& motion) {
    const std::size_t count = modes.rest.size() * kLanes;
    Wide3 momentum{};
    for (std::size_t batch = 0; batch < modes.rest.size(); ++batch) {
        const Lanes* values = &modes.atParticles[batch * count];
        // Two sums keep the processor from waiting on either.
        Wide3 even{};
        Wide3 odd{};
        for (std::size_t i = 0; i < count; i += 2) {
            even = even + Wide3(forces[i].xyz) * Wide(values[i]);
            odd = odd + Wide3(forces[i + 1].xyz) * Wide(values[i + 1]);
        }
        const Wide3 rate =
            Wide3(motion.rates[batch]) * Wide(kept) + (even + odd) * (Wide(motion.mobility[batch]) * kick);
        store(motion.rates[batch], rate);
        momentum = momentum + cross(modes.rest[batch], rate);
    }
    return sumOf(momentum);
}

void sumModesWide(const Modes& modes, const glm::vec3& modalSpin, ModeMotion& motion, Float4* velocities) {
    const std::size_t batches = modes.rest.size();
    for (std::size_t batch = 0; batch < batches; ++batch) {
        store(motion.rates[batch],
              motion.rates[batch] - cross(Wide3(modalSpin), modes.rest[batch]) * Wide(motion.mobility[batch]));
    }
    const Lanes* values = modes.ofModes.data();
    for (std::size_t batch = 0; batch < batches; ++batch) {
        Wide3 even{};
        Wide3 odd{};
        for (const Lanes3& rates : motion.rates) {
            for (std::size_t lane = 0; lane < kLanes; lane += 2, values += 2) {
                even = even + Wide3(rates.get(lane)) * Wide(values[0]);
                odd = odd + Wide3(rates.get(lane + 1)) * Wide(values[1]);
            }
        }
        scatter({even + odd, 0}, [&](std::size_t lane) { return floatsOf(velocities[batch * kLanes + lane]); });
    }
}

void findModalPointWide(const Modes& modes, const ModeMotion& motion, const Weights& weights, ModalPoint& modalPoint) {
    Wide mobility{};
    Wide3 arm{};
    for (std::size_t batch = 0; batch < modes.rest.size(); ++batch) {
        const Lanes* values = &modes.atParticles[batch * modes.rest.size() * kLanes];
        Wide value{};
        for (std::size_t i = 0; i < kSkinParticles; ++i)
            value = value + Wide(values[weights.particles[i]]) * weights.weights[i];
        store(modalPoint.values[batch], value);
        const Wide moved = value * motion.mobility[batch];
        mobility = mobility + value * moved;
        arm = arm + Wide3(modes.rest[batch]) * moved;
    }
    modalPoint.mobility = sumOf(mobility);
    modalPoint.arm = sumOf(arm);
}

glm::vec3 rateAtWide(const ModalPoint& modalPoint, const ModeMotion& motion) {
    Wide3 sum{};
    for (std::size_t batch = 0; batch < motion.rates.size(); ++batch)
        sum = sum + Wide3(motion.rates[batch]) * Wide(modalPoint.values[batch]);
    return sumOf(sum);
}

void kickAtWide(const ModalPoint& modalPoint, const glm::vec3& kick, ModeMotion& motion) {
    const Wide3 each(kick);
    const Lanes* value = modalPoint.values.data();
    const Lanes* mobility = motion.mobility.data();
    for (Lanes3& rates : motion.rates) store(rates, each * (Wide(*value++) * *mobility++) + rates);
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(addLinkForcesWide);
HWY_EXPORT(minVolumeRatioWide);
HWY_EXPORT(moveCellWide);
HWY_EXPORT(accelerateModesWide);
HWY_EXPORT(sumModesWide);
HWY_EXPORT(findModalPointWide);
HWY_EXPORT(rateAtWide);
HWY_EXPORT(kickAtWide);

StrainRange addLinkForces(std::span<const LinkBatch> links, const LinkResponse& response, const Float4* offsets,
                          LinkHistory* histories, Float4* forces) {
    return HWY_DYNAMIC_DISPATCH(addLinkForcesWide)(links, response, offsets, histories, forces);
}

float minVolumeRatio(std::span<const TetrahedronBatch> tetrahedra, const Float4* positions) {
    return HWY_DYNAMIC_DISPATCH(minVolumeRatioWide)(tetrahedra, positions);
}

MovedCell moveCell(const CellSkin& skin, std::size_t first, std::size_t last, const Float4* offsets, Lanes3* vertices) {
    return HWY_DYNAMIC_DISPATCH(moveCellWide)(skin, first, last, offsets, vertices);
}

glm::vec3 accelerateModes(const Modes& modes, const Float4* forces, float kick, float kept, ModeMotion& motion) {
    return HWY_DYNAMIC_DISPATCH(accelerateModesWide)(modes, forces, kick, kept, motion);
}

void sumModes(const Modes& modes, const glm::vec3& modalSpin, ModeMotion& motion, Float4* velocities) {
    HWY_DYNAMIC_DISPATCH(sumModesWide)(modes, modalSpin, motion, velocities);
}

void findModalPoint(const Modes& modes, const ModeMotion& motion, const Weights& weights, ModalPoint& modalPoint) {
    HWY_DYNAMIC_DISPATCH(findModalPointWide)(modes, motion, weights, modalPoint);
}

glm::vec3 rateAt(const ModalPoint& modalPoint, const ModeMotion& motion) {
    return HWY_DYNAMIC_DISPATCH(rateAtWide)(modalPoint, motion);
}

void kickAt(const ModalPoint& modalPoint, const glm::vec3& kick, ModeMotion& motion) {
    HWY_DYNAMIC_DISPATCH(kickAtWide)(modalPoint, kick, motion);
}

}  // namespace sinew
#endif
