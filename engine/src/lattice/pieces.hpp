// Cuts convex parts into the connected pieces of material in each box of a grid. All of it is in the grid's frame.
#pragma once

#include "lattice/grid.hpp"

namespace sinew {

/// Parts touch if their gap is under this fraction of the longest side. A convex decomposition leaves such gaps.
inline constexpr double kTouchingGapFraction = 0.003;

struct MaterialPiece {
    glm::ivec3 box{0};
    /// The parts clipped to the box. None if one of them fills it.
    std::vector<Polytope> fragments{};
    Aabb bounds{};
    double volume = 0;  ///< m³, no more than the box's
    Vec3 centroid{0};
    Mat3 covariance{0};  ///< m², about the centroid
    /// The pieces that material joins it to across a face of its box.
    std::vector<std::uint32_t> neighbours{};
    /// Empty unless it is a sliver, which gets no cell: then the pieces whose cells reach out to cover it.
    std::vector<std::uint32_t> hosts{};

    [[nodiscard]] bool isSliver() const { return !hosts.empty(); }
    [[nodiscard]] Vec3 closestPoint(const Vec3& point) const;
};

struct CutMaterial {
    /// In the Morton order of their boxes.
    std::vector<MaterialPiece> pieces{};
    /// For each part, one of the pieces that hold it.
    std::vector<std::uint32_t> pieceOfPart{};
};

CutMaterial cutIntoPieces(std::span<const Polytope> parts, const LatticeGrid& grid);

}  // namespace sinew
