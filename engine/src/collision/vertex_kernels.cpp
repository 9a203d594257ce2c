#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/vertex_kernels.cpp"
#include "collision/vertex_kernels.hpp"

#include <hwy/foreach_target.h>

#include <limits>

#include "wide/wide-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {

template <class Score>
SINEW_INLINE std::uint32_t firstBest(VertexBatches vertices, const Score& scoreOf) {
    static constexpr Lanes kFirstIndices{{0, 1, 2, 3, 4, 5, 6, 7}};
    Wide index = kFirstIndices;
    Wide best = index;
    Wide highest = scoreOf(vertices.front());
    for (const Lanes3& points : vertices.subspan(1)) {
        const Wide score = scoreOf(points);
        index = index + kLanes;
        best = ifPositive(score - highest, index, best);
        highest = max(score, highest);
    }
    const Wide shortfall = Wide(maxOf(highest)) - highest;
    return static_cast<std::uint32_t>(minOf(ifPositive(shortfall, std::numeric_limits<float>::max(), best)));
}

std::uint32_t farthestAlongWide(VertexBatches vertices, const glm::vec3& direction) {
    return firstBest(vertices, [&](const Wide3& points) { return dot(points, Wide3(direction)); });
}

std::uint32_t nearestToWide(VertexBatches vertices, const glm::vec3& point) {
    return firstBest(vertices, [&](const Wide3& points) { return dot(points - Wide3(point), Wide3(point) - points); });
}

BoxBatch sweptAlongWide(const BoxBatch& boxes, const RelativeMotion& motion, float margin) {
    const auto turned = [](const glm::mat3& rotation, const Wide3& v) {
        return Wide3(rotation[0]) * v.x + Wide3(rotation[1]) * v.y + Wide3(rotation[2]) * v.z;
    };
    const glm::mat3& axes = motion.rotation;
    const Wide3 arm = turned(axes, (Wide3(boxes.low) + boxes.high) * Wide(0.5F));
    const Wide3 half = turned({magnitudes(axes[0]), magnitudes(axes[1]), magnitudes(axes[2])},
                              (Wide3(boxes.high) - boxes.low) * Wide(0.5F));
    const Wide3 middle = arm + Wide3(motion.position);
    const Wide3 reach = half + Wide3(glm::vec3{margin});

    // A cell is small beside its body, so a moderate turn carries all of it much the same way.
    const glm::vec3 rate = magnitudes(motion.angularMotion);
    const Wide3 path = Wide3(motion.frameMotion) + cross(Wide3(motion.angularMotion), arm);
    const Wide3 spread =
        turned({0, rate.z, rate.y, rate.z, 0, rate.x, rate.y, rate.x, 0}, half) + Wide3(glm::vec3{motion.maxCurvature});
    const Wide3 back =
        max(min(path, Wide3{}) - spread, Wide3(glm::min(motion.linearMotion, 0.0F) - motion.maxRotationMotion));
    const Wide3 ahead =
        min(max(path, Wide3{}) + spread, Wide3(glm::max(motion.linearMotion, 0.0F) + motion.maxRotationMotion));
    BoxBatch swept;
    store(swept.low, middle - reach + back);
    store(swept.high, middle + reach + ahead);
    return swept;
}

std::uint32_t overlapsOfWide(const BoxBatch& boxes, const FloatAabb& box) {
    const Wide3 gap = max(boxes.low - Wide3(box.high), Wide3(box.low) - boxes.high);
    return bitsOfPositive(max(max(gap.x, gap.y), gap.z)) ^ ((1U << kLanes) - 1);
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(farthestAlongWide);
HWY_EXPORT(nearestToWide);
HWY_EXPORT(sweptAlongWide);
HWY_EXPORT(overlapsOfWide);

std::uint32_t farthestAlong(VertexBatches vertices, const glm::vec3& direction) {
    return HWY_DYNAMIC_DISPATCH(farthestAlongWide)(vertices, direction);
}

std::uint32_t nearestTo(VertexBatches vertices, const glm::vec3& point) {
    return HWY_DYNAMIC_DISPATCH(nearestToWide)(vertices, point);
}

BoxBatch sweptAlong(const BoxBatch& boxes, const RelativeMotion& motion, float margin) {
    return HWY_DYNAMIC_DISPATCH(sweptAlongWide)(boxes, motion, margin);
}

std::uint32_t overlapsOf(const BoxBatch& boxes, const FloatAabb& box) {
    return HWY_DYNAMIC_DISPATCH(overlapsOfWide)(boxes, box);
}

}  // namespace sinew
#endif
