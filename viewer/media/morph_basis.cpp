#include "media/morph_basis.hpp"

#include <numbers>
#include <numeric>

namespace sinew::viewer {
namespace {

/// Of the surface's size. An error of 0.1 in a normal counts as much as one of the tolerance in a position.
constexpr float kMorphTolerance = 0.002F;
constexpr float kNormalLength = 10 * kMorphTolerance;
/// Numbers in all the targets of one surface, unless that is under four targets.
constexpr std::size_t kMaxMorphNumbers = 16'000'000;

float extentOf(std::span<const SurfaceVertex> vertices) {
    Aabb box = kEmptyBox;
    for (const SurfaceVertex& vertex : vertices) box = merged(box, Vec3(vertex.position));
    return std::max(static_cast<float>(largest(sizeOf(box))), std::numeric_limits<float>::min());
}

double dotOf(const std::vector<float>& a, const std::vector<float>& b) {
    return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0, std::plus{}, std::multiplies<double>{});
}

}  // namespace

MorphBasis::MorphBasis(std::span<const SurfaceVertex> base) : size_(extentOf(base)), base_(coordinatesOf(base)) {}

std::vector<float> MorphBasis::coordinatesOf(std::span<const SurfaceVertex> vertices) const {
    std::vector<float> coordinates(6 * vertices.size());
    for (std::size_t i = 0; i < 3 * vertices.size(); ++i) {
        const auto axis = static_cast<int>(i % 3);
        coordinates[i] = vertices[i / 3].position[axis];
        coordinates[3 * vertices.size() + i] = vertices[i / 3].normal[axis] * (kNormalLength * size_);
    }
    return coordinates;
}

std::optional<MorphBasis::Weights> MorphBasis::fit(std::span<const SurfaceVertex> vertices) {
    std::vector<float> residual = coordinatesOf(vertices);
    std::ranges::transform(residual, base_, residual.begin(), std::minus{});
    Weights weights{};
    for (std::size_t k = 0; k < targets_.size(); ++k) {
        const float weight = weights[k] = static_cast<float>(dotOf(residual, targets_[k]) / squaredLengths_[k]);
        for (std::size_t i = 0; i < residual.size(); ++i) residual[i] -= weight * targets_[k][i];
    }
    const float error = std::abs(std::ranges::max(residual, {}, [](float entry) { return std::abs(entry); }));
    if (error * std::numbers::sqrt3_v<float> <= kMorphTolerance * size_) return weights;
    if (targets_.size() == std::clamp<std::size_t>(kMaxMorphNumbers / base_.size(), 4, kMaxTargets))
        return std::nullopt;
    // A target as large as the surface keeps its weights within the range that editors allow.
    weights[targets_.size()] = error / size_;
    for (float& entry : residual) entry *= size_ / error;
    squaredLengths_.push_back(dotOf(residual, residual));
    targets_.push_back(std::move(residual));
    return weights;
}

MorphBasis::Target MorphBasis::target(std::size_t index) const {
    const std::vector<float>& all = targets_[index];
    const auto middle = all.begin() + std::ssize(all) / 2;
    Target target{{all.begin(), middle}, {middle, all.end()}};
    for (float& entry : target.normals) entry /= kNormalLength * size_;
    return target;
}

}  // namespace sinew::viewer
