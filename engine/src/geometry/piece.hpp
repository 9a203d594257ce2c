// Cutting a model in two where that best frees its hollows. Lengths are shares of the model's longest side.
#pragma once

#include "geometry/distance_field.hpp"
#include "geometry/rough_hull.hpp"

namespace sinew {

/// The hull that a piece collides as. Past its count of vertices, only a round piece needs more.
inline constexpr HullLimits kPartLimits{.close = 0.005, .vertices = 24, .loose = 0.012};

/// Keeps at most `most` items, evenly spaced.
template <class Item>
void thinOut(std::vector<Item>& items, std::size_t most) {
    if (items.size() <= most) return;
    for (std::size_t i = 0; i < most; ++i) items[i] = items[i * items.size() / most];
    items.resize(most);
}

struct Scrap {
    Triangle triangle{};
    bool sheet = false;
};

/// The part of a model within a convex cell.
struct Piece {
    Polytope cell{};
    std::vector<Scrap> surface{};
    RoughHull hull;
    Peak hollow{};  ///< Where the hull is furthest outside the model.
};

/// `surface` is not empty, and lies in `cell`.
Piece pieceOf(Polytope cell, std::vector<Scrap> surface, const DistanceField& field);

Peak hollowOf(const RoughHull& hull, const DistanceField& field);

/// Nothing if no plane tried leaves something on both sides.
std::optional<std::array<Piece, 2>> split(const Piece& piece, const DistanceField& field);

}  // namespace sinew
