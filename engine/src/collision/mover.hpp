// A collider at a place and on a course: all that collision detection knows of a body.
#pragma once

#include "collision/collider.hpp"

namespace sinew {

/// The convex cells that a soft skeleton collides as, at rest.
struct Cells {
    std::vector<Part> parts{};
    std::vector<std::uint32_t> firstVertex{};  ///< Of each cell, in `DeformedCells::vertices`.
    /// For each cell, those cut from the same part that it shares a face with.
    std::vector<std::vector<std::uint32_t>> siblings{};
};

/// Those cells as they are now, in the body's frame.
struct DeformedCells {
    const Cells* rest = nullptr;
    std::vector<Vec3> vertices{};
    std::vector<Aabb> boxes{};
    std::vector<Vec3> centers{};
    Aabb box{};
    double bulge = 0;    ///< m, the farthest that any point has moved
    double speed = 0;    ///< m/s, of the fastest point
    double mileage = 0;  ///< m: between two steps, no particle has moved by much more than this has grown
};

/// Holds the corners of a triangle while it is placed.
using TriangleCorners = std::array<Vec3, 3>;

/// Its pieces are the collider's parts or triangles, or a soft body's cells.
struct Mover {
    const Collider* collider = nullptr;
    const DeformedCells* cells = nullptr;
    Vec3 position{0};
    Quat orientation = kNoRotation;
    Mat3 rotation{1};  ///< The orientation again.
    Vec3 travel{0};    ///< m, over the coming step
    Vec3 turn{0};      ///< rad, likewise

    /// Where it will be after that share of the step.
    [[nodiscard]] Mover at(double time) const {
        Mover later = *this;
        later.position += travel * time;
        if (turn != Vec3{0}) {
            later.orientation = rotationBy(turn * time) * orientation;
            later.rotation = glm::mat3_cast(later.orientation);
        }
        return later;
    }

    [[nodiscard]] const std::vector<Part>& parts() const {
        return cells != nullptr ? cells->rest->parts : collider->parts;
    }
    [[nodiscard]] std::size_t pieceCount() const {
        return collider->isSurface() ? collider->surface.triangles.size() : parts().size();
    }
    /// m. A round soft body collides in its shape at rest, from which its surface may be this far.
    [[nodiscard]] double hiddenBulge() const { return cells != nullptr && cells->vertices.empty() ? cells->bulge : 0; }
    /// In the body's frame.
    [[nodiscard]] const Aabb& box() const { return cells != nullptr ? cells->box : collider->box; }
    [[nodiscard]] const Aabb& boxOf(std::uint32_t part) const {
        return cells != nullptr ? cells->boxes[part] : collider->parts[part].box;
    }

    [[nodiscard]] PlacedConvex piece(std::uint32_t index, TriangleCorners& corners) const {
        if (collider->isSurface()) {
            const TriangleSurface& surface = collider->surface;
            for (std::size_t i = 0; i < 3; ++i)
                corners[i] = position + rotation * surface.vertices[surface.triangles[index][i]];
            return placeTriangle(corners);
        }
        PlacedConvex placed = place(parts()[index], rotation, position);
        if (cells != nullptr && placed.kind == ConvexKind::Hull) {
            placed.vertices =
                std::span(cells->vertices).subspan(cells->rest->firstVertex[index], placed.vertices.size());
            placed.deformed = true;
        }
        return placed;
    }

    /// Calls `visit(index)` for each piece whose box overlaps `local`, a box in the body's frame.
    template <class Visit>
    void forEachPieceIn(const Aabb& local, Visit visit) const {
        if (cells == nullptr && collider->hasTree()) {
            collider->tree.query(compact(local), visit);
            return;
        }
        for (std::uint32_t i = 0; i < parts().size(); ++i) {
            if (overlap(boxOf(i), local)) visit(i);
        }
    }
};

inline Mover moverAt(const Collider& collider, const Pose& pose) {
    return {.collider = &collider,
            .position = pose.position,
            .orientation = pose.orientation,
            .rotation = glm::mat3_cast(pose.orientation)};
}

/// B's course as A sees it. B is not a surface.
class Approach {
public:
    Approach(const Mover& a, const Mover& b)
        : b_(b),
          rotation_(glm::transpose(a.rotation) * b.rotation),
          position_((b.position - a.position) * a.rotation),
          travel_((b.travel - a.travel) * a.rotation),
          ball_(grown({.low = position_, .high = position_},
                      b.collider->outerRadius + (b.cells != nullptr ? b.cells->bulge : 0))) {}

    /// In A's frame, around a piece of B and `margin` (m) more, as it travels.
    [[nodiscard]] Aabb boxOf(std::uint32_t piece, double margin) const {
        const Aabb turned = transformed(b_.boxOf(piece), rotation_, position_);
        return grown(
            swept({.low = glm::max(turned.low, ball_.low), .high = glm::min(turned.high, ball_.high)}, travel_),
            margin);
    }

private:
    const Mover& b_;
    Mat3 rotation_;
    Vec3 position_;
    Vec3 travel_;
    Aabb ball_;
};

/// Calls `visit(pieceOfA, pieceOfB)` for each pair whose boxes come within `margin` (m) as B travels past A.
template <class Visit>
void forEachNearPieces(const Mover& a, const Mover& b, double margin, Visit visit) {
    const Approach approach(a, b);
    for (std::uint32_t pieceB = 0; pieceB < b.parts().size(); ++pieceB) {
        const Aabb box = approach.boxOf(pieceB, margin);
        if (overlap(box, a.box())) a.forEachPieceIn(box, [&](std::uint32_t pieceA) { visit(pieceA, pieceB); });
    }
}

}  // namespace sinew
