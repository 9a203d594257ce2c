#pragma once

#include "geometry/shells.hpp"

namespace sinew {

/// How far each point near a mesh is from its surface, sampled on a grid. Negative inside.
class DistanceField {
public:
    /// `shells` says which triangles enclose something. Their lids count as surface.
    DistanceField(const Mesh& mesh, std::span<const Shell> shells);

    /// Exact beside a flat face, and elsewhere good to about half the spacing.
    [[nodiscard]] double at(const Vec3& point) const;
    /// The direction in which the distance grows.
    [[nodiscard]] Vec3 outward(const Vec3& point) const;
    [[nodiscard]] double spacing() const { return spacing_; }

private:
    struct Nearest {
        glm::vec3 point{0};  ///< In units of the grid, as is the next.
        float squared = std::numeric_limits<float>::infinity();
    };

    [[nodiscard]] std::size_t indexOf(const glm::ivec3& node) const {
        return (static_cast<std::size_t>(node.x) * count_.y + node.y) * count_.z + node.z;
    }
    void stamp(Triangle face, std::vector<Nearest>& nearest) const;
    void sweep(int direction, std::vector<Nearest>& nearest) const;
    void markInside(const Mesh& mesh, std::span<const Shell> shells);

    Vec3 origin_{0};
    double spacing_ = 0;
    glm::ivec3 count_{0};
    std::vector<float> distances_;  ///< In units of the grid.
};

/// The highest that `field` gets on a triangle, and where.
struct Peak {
    double distance = 0;
    Vec3 point{0};
};

/// Raises `peak` to the highest point of `face`, if that is higher.
void raisePeak(const DistanceField& field, const Triangle& face, Peak& peak);

}  // namespace sinew
