// The hexahedral cells in which a soft solid is embedded (Nesme and others, "Preserving Topology and Elasticity for
// Embedded Deformable Models", 2009). All of it is at rest, in the body's frame.
#pragma once

#include <array>
#include <cstdint>
#include <sinew/internal/vectors.hpp>
#include <vector>

namespace sinew {

/// One connected piece of material in one box of the grid. Two pieces in one box are two cells, and two cells share a
/// node only if material joins them.
struct Cell {
    /// Node i is at the high end of the grid's x, y and z where bits 0, 1 and 2 of i are set.
    std::array<std::uint32_t, 8> nodes{};
    double volume = 0;   ///< m³ of material
    Vec3 centroid{0};    ///< Of the material, from 0 to 1 across the box, along the grid's axes.
    Mat3 covariance{0};  ///< m², of the material about its centroid, along the grid's axes
};

/// A point of the material: a cell, and coordinates that run from 0 to 1 across it.
struct CellPoint {
    std::uint32_t cell = 0;
    glm::vec3 local{0};
};

struct Lattice {
    Mat3 axes{1};      ///< The grid's, as columns. A rotation.
    Vec3 cellSize{0};  ///< m, along them
    std::vector<Vec3> nodes{};
    std::vector<double> massFractions{};  ///< For each node; they sum to 1.
    std::vector<Cell> cells{};            ///< Neighbours in space are near in the list.

    /// Of a cell's material.
    [[nodiscard]] Vec3 centroidOf(std::uint32_t cell) const {
        return nodes[cells[cell].nodes[0]] + axes * (cells[cell].centroid * cellSize);
    }
    /// `point` in the coordinates of `cell`, which it may lie outside.
    [[nodiscard]] CellPoint pointIn(std::uint32_t cell, const Vec3& point) const {
        return {cell, ((point - nodes[cells[cell].nodes[0]]) * axes) / cellSize};
    }
};

/// The trilinear weights of a cell's nodes.
inline std::array<float, 8> weightsOf(const CellPoint& point) {
    std::array<float, 8> weights{};
    const glm::vec3& high = point.local;
    const glm::vec3 low = 1.0F - high;
    for (unsigned i = 0; i < 8; ++i)
        weights[i] = ((i & 1U) != 0 ? high : low).x * ((i & 2U) != 0 ? high : low).y * ((i & 4U) != 0 ? high : low).z;
    return weights;
}

}  // namespace sinew
