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
    double bulge = 0;  ///< m, the farthest that any point has moved
    double speed = 0;  ///< m/s, of the fastest point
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

/// Calls `visit(pieceOfA, pieceOfB)` for each pair whose boxes come within `margin` (m) as B travels past A.
/// B is not a surface.
template <class Visit>
void forEachNearPieces(const Mover& a, const Mover& b, double margin, Visit visit) {
    const Mat3 intoA = glm::transpose(a.rotation);
    const Mat3 rotation = intoA * b.rotation;
    const Vec3 position = intoA * (b.position - a.position);
    const Vec3 travel = intoA * (b.travel - a.travel);
    const Aabb ball =
        grown({.low = position, .high = position}, b.collider->outerRadius + (b.cells != nullptr ? b.cells->bulge : 0));
    for (std::uint32_t pieceB = 0; pieceB < b.parts().size(); ++pieceB) {
        const Aabb turned = transformed(b.boxOf(pieceB), rotation, position);
        const Aabb tight{.low = glm::max(turned.low, ball.low), .high = glm::min(turned.high, ball.high)};
        const Aabb box = grown(swept(tight, travel), margin);
        if (overlap(box, a.box())) a.forEachPieceIn(box, [&](std::uint32_t pieceA) { visit(pieceA, pieceB); });
    }
}

}  // namespace sinew
