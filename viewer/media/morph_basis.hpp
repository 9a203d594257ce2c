// The morph targets of a deforming surface, found as it goes. They are an orthogonal basis of the shapes so far (Gram
// and Schmidt), so a body that wobbles in a few ways needs a few targets, however long it does.
#pragma once

#include <sinew/internal/shapes.hpp>
#include <span>

namespace sinew::viewer {

class MorphBasis {
public:
    static constexpr std::size_t kMaxTargets = 32;
    using Weights = std::array<float, kMaxTargets>;

    /// What is added to each vertex, as x, y and z in turn.
    struct Target {
        std::vector<float> positions{};
        std::vector<float> normals{};
    };

    explicit MorphBasis(std::span<const SurfaceVertex> base);

    /// Weights that give these vertices within 0.2% of the surface's size, with a new target if that takes one. None if
    /// there is no room for it.
    std::optional<Weights> fit(std::span<const SurfaceVertex> vertices);

    [[nodiscard]] std::size_t size() const { return targets_.size(); }
    [[nodiscard]] Target target(std::size_t index) const;

private:
    /// All positions, and then all normals as lengths.
    [[nodiscard]] std::vector<float> coordinatesOf(std::span<const SurfaceVertex> vertices) const;

    float size_;  ///< m
    std::vector<float> base_;
    std::vector<std::vector<float>> targets_;
    std::vector<double> squaredLengths_;
};

}  // namespace sinew::viewer
