#pragma once

#include "geometry/components.hpp"

namespace sinew {

/// A signed distance field of a mesh, sampled on a uniform grid. Negative inside.
class DistanceField {
public:
    /// The caps over holes in `components` count as surface. The grid is `refinement` times finer than usual.
    DistanceField(const Mesh& mesh, std::span<const Component> components, double refinement = 1);

    /// Trilinear interpolation: exact beside a flat face, and within about half the spacing elsewhere.
    [[nodiscard]] double at(const Vec3& point) const;
    /// The unit gradient, by central differences.
    [[nodiscard]] Vec3 gradientDirection(const Vec3& point) const;
    [[nodiscard]] double spacing() const { return spacing_; }
    /// That of the grid with no refinement, which is close enough to find a maximum over a face.
    [[nodiscard]] double searchSpacing() const { return searchSpacing_; }

private:
    struct ClosestPoint {
        glm::vec3 point{0};  ///< In grid units, as is the distance.
        float distanceSquared = std::numeric_limits<float>::infinity();
    };

    [[nodiscard]] std::size_t indexOf(const glm::ivec3& node) const {
        return (static_cast<std::size_t>(node.x) * count_.y + node.y) * count_.z + node.z;
    }
    void rasterize(Triangle face, std::vector<ClosestPoint>& closest) const;
    void sweep(int direction, std::vector<ClosestPoint>& closest) const;
    void markInside(const Mesh& mesh, std::span<const Component> components);

    Vec3 origin_{0};
    double spacing_ = 0;
    double searchSpacing_ = 0;
    glm::ivec3 count_{0};
    std::vector<float> distances_;  ///< In units of the grid.
};

/// The greatest value of a distance field on some surface, and where it is.
struct FieldMaximum {
    double distance = 0;
    Vec3 point{0};
};

/// Updates `maximum` with the maximum of `field` over `face`, found by branch and bound.
void updateMaximum(const DistanceField& field, const Triangle& face, FieldMaximum& maximum);

}  // namespace sinew
