#include "deformable/stretch.hpp"

#include <sinew/internal/portable_math.hpp>

#include "geometry/linear_algebra.hpp"

namespace sinew {
namespace {

/// Of a symmetric matrix, by the trigonometric solution of its cubic (Smith, 1961).
float greatestEigenvalue(const glm::mat3& matrix) {
    const float mean = (matrix[0][0] + matrix[1][1] + matrix[2][2]) / 3;
    const glm::mat3 deviator = matrix - glm::mat3{mean};
    const float radius = std::sqrt(
        (glm::dot(deviator[0], deviator[0]) + glm::dot(deviator[1], deviator[1]) + glm::dot(deviator[2], deviator[2])) /
        6);
    if (radius < 1e-9F) return mean;
    const double angle = portable::acos(std::clamp(glm::determinant(deviator / radius) / 2, -1.0F, 1.0F)) / 3;
    return mean + 2 * radius * static_cast<float>(portable::cos(angle));
}

/// The fibres along each axis are lengthened to the most that bending makes of them at the edge of the material.
glm::mat3 cauchyGreenOf(const Lattice& lattice, const Cell& cell, const Nodes& nodes, const glm::vec3& strainScale) {
    std::array<glm::vec3, 8> field{};
    for (std::size_t i = 0; i < 8; ++i)
        field[i] = (nodes.starts[cell.nodes[i]] + nodes.displacements[cell.nodes[i]]).xyz;
    // Entry i becomes the derivative, at the centroid, along the axes whose bits are set in i.
    glm::vec3 halfWidth;
    for (int axis = 0; axis < 3; ++axis) {
        halfWidth[axis] = static_cast<float>(std::sqrt(3 * cell.covariance[axis][axis]) / lattice.cellSize[axis]);
        for (unsigned low = 0; low < 8; ++low) {
            const unsigned high = low | 1U << axis;
            if (high == low) continue;
            field[high] -= field[low];
            field[low] += field[high] * static_cast<float>(cell.centroid[axis]);
        }
    }
    glm::mat3 gradient;
    for (int axis = 0; axis < 3; ++axis) {
        const glm::vec3& fibre = field[1U << axis];
        float bending = 0;
        for (const int other : {(axis + 1) % 3, (axis + 2) % 3})
            bending += std::abs(glm::dot(field[1U << axis | 1U << other], fibre)) * halfWidth[other];
        gradient[axis] = fibre * ((1 + bending / std::max(glm::dot(fibre, fibre), 1e-30F)) /
                                  static_cast<float>(lattice.cellSize[axis]));
    }
    glm::mat3 strain = glm::transpose(gradient) * gradient - glm::mat3{1};
    for (int axis = 0; axis < 3; ++axis) strain[axis] *= glm::min(strainScale, strainScale[axis]);
    return glm::mat3{1} + strain;
}

}  // namespace

Vec3 PeakStretch::direction(const Lattice& lattice) const {
    const Mat3 axes = glm::mat3_cast(principalAxes(tensor));
    const auto stretchAlong = [&](const Vec3& axis) { return glm::dot(axis, Mat3(tensor) * axis); };
    return lattice.axes * std::ranges::max({axes[0], axes[1], axes[2]}, {}, stretchAlong);
}

PeakStretch findPeakStretch(const Lattice& lattice, const Nodes& nodes, const glm::vec3& strainScale) {
    PeakStretch peak;
    for (std::uint32_t cell = 0; cell < lattice.cells.size(); ++cell) {
        const glm::mat3 tensor = cauchyGreenOf(lattice, lattice.cells[cell], nodes, strainScale);
        const float strain = std::sqrt(greatestEigenvalue(tensor)) - 1;
        if (strain > peak.strain) peak = {strain, cell, tensor};
    }
    return peak;
}

}  // namespace sinew
