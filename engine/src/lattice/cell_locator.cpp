#include "lattice/cell_locator.hpp"

#include "collision/proximity.hpp"

namespace sinew {

CellLocator::CellLocator(const LatticeGrid& grid, std::vector<MaterialPiece> pieces)
    : grid_(grid), pieces_(std::move(pieces)), inBox_(grid.boxCount()), cellOfPiece_(pieces_.size(), kNoIndex) {
    for (std::uint32_t piece = 0; piece < pieces_.size(); ++piece) {
        PieceRange& range = inBox_[grid.indexOf(pieces_[piece].box)];
        if (range.end == 0) range.first = piece;
        range.end = piece + 1;
        if (pieces_[piece].isSliver()) continue;
        cellOfPiece_[piece] = static_cast<std::uint32_t>(pieceOfCell_.size());
        pieceOfCell_.push_back(piece);
    }
}

void CellLocator::search(const Aabb& region, const Vec3& point, Nearest& nearest) const {
    const glm::ivec3 low = grid_.boxAt(region.low);
    const glm::ivec3 high = grid_.boxAt(region.high);
    for (glm::ivec3 box = low; box.z <= high.z; ++box.z) {
        for (box.y = low.y; box.y <= high.y; ++box.y) {
            for (box.x = low.x; box.x <= high.x; ++box.x) {
                const PieceRange range = inBox_[grid_.indexOf(box)];
                for (std::uint32_t i = range.first; i < range.end; ++i) {
                    if (i == nearest.piece || gapBetween(pieces_[i].bounds, {point, point}) >= nearest.distance)
                        continue;
                    const double distance = glm::distance(pieces_[i].closestPoint(point), point);
                    if (distance < nearest.distance) nearest = {.piece = i, .distance = distance};
                }
            }
        }
    }
}

std::uint32_t CellLocator::nearestPiece(const Vec3& point) const {
    const PieceRange own = inBox_[grid_.indexOf(grid_.boxAt(point))];
    const Aabb at{point, point};
    if (own.end == own.first + 1 && overlap(pieces_[own.first].bounds, at)) return own.first;

    Nearest nearest;
    search(at, point, nearest);
    const Vec3 inside = closestPointIn(grid_.bounds, point);
    for (double reach = grid_.spacing / 4; nearest.piece == kNoIndex; reach *= 2) {
        if (reach > 4 * longestSide(grid_.bounds)) return 0;  // The point is not finite.
        search(grown({inside, inside}, reach), point, nearest);
    }
    search(grown(at, nearest.distance), point, nearest);
    return nearest.piece;
}

std::uint32_t CellLocator::nearestBox(std::uint32_t best, std::span<const std::uint32_t> others,
                                      const Vec3& point) const {
    const auto toBox = [&](std::uint32_t piece) {
        return lengthSquared((closestPointIn(grid_.boundsOf(pieces_[piece].box), point) - point) / grid_.cellSize);
    };
    const auto toMaterial = [&](std::uint32_t piece) {
        return lengthSquared(pieces_[piece].closestPoint(point) - point);
    };
    double least = toBox(best);
    for (const std::uint32_t other : others) {
        if (least == 0 && pieces_[other].box != pieces_[best].box) continue;
        if (other == best || pieces_[other].isSliver()) continue;
        const double distance = toBox(other);
        if (pieces_[other].box == pieces_[best].box ? toMaterial(other) >= toMaterial(best) : !(distance < least))
            continue;
        best = other;
        least = distance;
    }
    return best;
}

std::uint32_t CellLocator::cellAt(const Vec3& point) const {
    std::uint32_t piece = nearestPiece(point);
    if (pieces_[piece].isSliver()) piece = nearestBox(pieces_[piece].hosts.front(), pieces_[piece].hosts, point);
    for (std::uint32_t previous = kNoIndex; piece != previous;) {
        previous = piece;
        piece = nearestBox(piece, pieces_[piece].neighbours, point);
    }
    return cellOfPiece_[piece];
}

bool CellLocator::isNearMaterial(const Vec3& point, double distance) const {
    Nearest nearest{.distance = distance};
    search({point, point}, point, nearest);
    if (nearest.piece == kNoIndex) search(grown({point, point}, distance), point, nearest);
    return nearest.piece != kNoIndex;
}

}  // namespace sinew
