// Point location in the material of a lattice, in the grid's frame.
#pragma once

#include "lattice/pieces.hpp"

namespace sinew {

class CellLocator {
public:
    /// The pieces of one box are consecutive. Those that are not slivers are the cells, in order.
    CellLocator(const LatticeGrid& grid, std::vector<MaterialPiece> pieces);

    [[nodiscard]] const LatticeGrid& grid() const { return grid_; }
    [[nodiscard]] const MaterialPiece& pieceOf(std::uint32_t cell) const { return pieces_[pieceOfCell_[cell]]; }

    /// The cell whose material is nearest `point`, or a cell joined to it whose box is nearer. The choice then changes
    /// at the faces of boxes, where trilinear interpolation is continuous.
    [[nodiscard]] std::uint32_t cellAt(const Vec3& point) const;
    /// Whether there is material within `distance` (m) of `point`.
    [[nodiscard]] bool isNearMaterial(const Vec3& point, double distance) const;

private:
    struct PieceRange {
        std::uint32_t first = 0;
        std::uint32_t end = 0;
    };
    struct Nearest {
        std::uint32_t piece = kNoIndex;
        double distance = kInfinity;  ///< m
    };

    /// Improves `nearest` with the pieces in the boxes that `region` overlaps.
    void search(const Aabb& region, const Vec3& point, Nearest& nearest) const;
    [[nodiscard]] std::uint32_t nearestPiece(const Vec3& point) const;
    /// Of `best` and those of `others` that are cells, the one whose box is nearest `point`.
    [[nodiscard]] std::uint32_t nearestBox(std::uint32_t best, std::span<const std::uint32_t> others,
                                           const Vec3& point) const;

    LatticeGrid grid_;
    std::vector<MaterialPiece> pieces_;
    std::vector<PieceRange> inBox_;
    std::vector<std::uint32_t> cellOfPiece_;  ///< `kNoIndex` for a sliver.
    std::vector<std::uint32_t> pieceOfCell_;
};

}  // namespace sinew
