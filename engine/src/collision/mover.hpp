// A collider at a place and on a course: all that collision detection knows of a body.
#pragma once

#include <bit>

#include "collision/collider.hpp"

namespace sinew {

/// The convex cells that a soft skeleton collides as, at rest.
struct Cells {
    std::vector<Part> parts{};
    std::vector<std::uint32_t> firstBatch{};  ///< Of each cell's vertices, and one past the last.
    /// For each cell, those cut from the same part that it shares a face with.
    std::vector<std::vector<std::uint32_t>> siblings{};
};

/// Those cells as they are now, in the body's frame.
struct DeformedCells {
    const Cells* rest = nullptr;
    std::vector<Lanes3> vertices{};
    std::vector<BoxBatch> boxes{};
    std::vector<Vec3> centers{};
    Aabb box{};
    double bulge = 0;    ///< m, the farthest that any point has moved
    double speed = 0;    ///< m/s, of the fastest point
    double mileage = 0;  ///< m: between two steps, no particle has moved by much more than this has grown

    /// A round soft body has no vertices, and collides in its shape at rest.
    [[nodiscard]] bool isRound() const { return vertices.empty(); }
    /// m by which its surface may be away from what collides.
    [[nodiscard]] double hiddenBulge() const { return isRound() ? bulge : 0; }
    [[nodiscard]] Aabb boxOf(std::uint32_t cell) const { return widened(boxes[cell / kLanes].get(cell % kLanes)); }
    /// Calls `visit(cell)` for each of a batch whose box in `placed` overlaps `sought`.
    template <class Visit>
    void forEachOverlap(std::size_t batch, const BoxBatch& placed, const CompactBox& sought, Visit visit) const {
        for (std::uint32_t bits = overlapsOf(placed, sought); bits != 0; bits &= bits - 1) {
            const auto cell = static_cast<std::uint32_t>(batch * kLanes + std::countr_zero(bits));
            if (cell < centers.size()) visit(cell);
        }
    }
    [[nodiscard]] Cloud cloudOf(std::uint32_t cell) const {
        return Cloud(vertices).subspan(rest->firstBatch[cell], rest->firstBatch[cell + 1] - rest->firstBatch[cell]);
    }
};

/// A piece of each of two movers.
struct PiecePair {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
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
    [[nodiscard]] double hiddenBulge() const { return cells != nullptr ? cells->hiddenBulge() : 0; }
    /// In the body's frame.
    [[nodiscard]] const Aabb& box() const { return cells != nullptr ? cells->box : collider->box; }
    [[nodiscard]] Aabb boxOf(std::uint32_t part) const {
        return cells != nullptr ? cells->boxOf(part) : collider->parts[part].box;
    }

    [[nodiscard]] PlacedConvex piece(std::uint32_t index, TriangleCorners& corners) const {
        if (collider->isSurface()) {
            const TriangleSurface& surface = collider->surface;
            for (std::size_t i = 0; i < 3; ++i)
                corners[i] = position + rotation * surface.vertices[surface.triangles[index][i]];
            return placeTriangle(corners);
        }
        return place(parts()[index], rotation, position, cells != nullptr ? cells->cloudOf(index) : Cloud{});
    }

    /// Calls `visit(index)` for each piece whose box overlaps `local`, a box in the body's frame.
    template <class Visit>
    void forEachPieceIn(const Aabb& local, Visit visit) const {
        if (cells != nullptr) {
            const CompactBox sought = compact(local);
            for (std::size_t batch = 0; batch < cells->boxes.size(); ++batch)
                cells->forEachOverlap(batch, cells->boxes[batch], sought, visit);
        } else if (collider->hasTree()) {
            collider->tree.query(compact(local), visit);
        } else {
            for (std::uint32_t i = 0; i < collider->parts.size(); ++i) {
                if (overlap(collider->parts[i].box, local)) visit(i);
            }
        }
    }
};

/// Whether each cell is bounded by its own course, and not by the most that any point of its body moves. That saves
/// most of the work in a soft heap. Against anything hard the looser bound is kept, since a blow can reverse a spin.
inline bool followsCells(const Mover& a, const Mover& b) {
    return a.cells != nullptr && b.cells != nullptr && !b.cells->isRound();
}

/// A pair of pieces, in the world.
struct PlacedPair {
    const Mover& moverA;
    const Mover& moverB;
    PiecePair pieces;
    TriangleCorners corners;
    PlacedConvex a, b;

    PlacedPair(const Mover& ofA, const Mover& ofB, PiecePair which)
        : moverA(ofA), moverB(ofB), pieces(which), a(ofA.piece(which.a, corners)), b(ofB.piece(which.b, corners)) {}
    /// A triangle refers to `corners`.
    PlacedPair(const PlacedPair&) = delete;
    PlacedPair& operator=(const PlacedPair&) = delete;
};

inline Mover moverAt(const Collider& collider, const Pose& pose) {
    return {.collider = &collider,
            .position = pose.position,
            .orientation = pose.orientation,
            .rotation = glm::mat3_cast(pose.orientation)};
}

}  // namespace sinew
