// What is left of a shape after some cuts. Its convex parts and its drawn mesh are cut by the same planes, in the
// shape's frame (Müller, Chentanez and Kim, "Real Time Dynamic Fracture with Volumetric Approximate Convex
// Decompositions", 2013).
#pragma once

#include "geometry/cut_mesh.hpp"
#include "geometry/shape_data.hpp"

namespace sinew {

/// In all the cuts of one piece. docs/commands.md states it.
inline constexpr std::size_t kMaxPiecePlanes = 4096;

struct PiecePart {
    Polytope polytope{};
    MassProperties mass{};
    Aabb bounds{};
};

struct Piece {
    std::vector<Cut> cuts{};
    std::vector<PiecePart> parts{};
    CutMesh mesh{};
    /// Of what the mesh encloses, if that gave the uncut shape its mass and makes sense here. Otherwise the parts'.
    MassProperties mass{};
    bool meshGivesMass = false;
};

/// Round parts become polytopes of the same volume.
Piece uncutPiece(const ShapeData& shape);

/// What lies behind all the planes, and the rest.
std::array<std::vector<PiecePart>, 2> split(std::span<const PiecePart> parts, std::span<const Plane> planes);
/// Likewise, given its parts as they are after that split. A side with no part or no triangle has no mass.
std::array<Piece, 2> split(const Piece& piece, std::span<const Plane> planes,
                           std::array<std::vector<PiecePart>, 2> parts);

/// `parts` is not empty.
MassProperties massOf(std::span<const PiecePart> parts);
std::size_t planeCountOf(const Piece& piece);
/// Without the shavings, which are too thin to collide.
Solid solidOf(const Piece& piece);

/// The shape itself, unless it is a piece.
const Shape& wholeOf(const Shape& shape);
/// `piece` was cut from `shape`, and has mass.
Shape pieceShape(const Shape& shape, Piece piece);
/// Throws `Error` if the cut leaves nothing, or passes a limit.
Shape cutShape(const Shape& shape, const Cut& cut);

}  // namespace sinew
