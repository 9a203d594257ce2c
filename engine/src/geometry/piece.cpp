#include "geometry/piece.hpp"

#include <sinew/internal/portable_math.hpp>

#include "geometry/checks.hpp"
#include "geometry/facets.hpp"
#include "geometry/mesh_mass.hpp"
#include "geometry/moments.hpp"
#include "geometry/piece_surface.hpp"

namespace sinew {
namespace {

/// A shaving is thinner than the first fraction of the thickest part, and has under the second of the piece's volume.
constexpr double kShavingThicknessFraction = 0.1;
constexpr double kShavingVolumeFraction = 0.005;

PiecePart partFrom(Polytope polytope) {
    PiecePart part{.mass = massOf(polytope), .bounds = boxAround(polytope.vertices)};
    part.polytope = std::move(polytope);
    return part;
}

/// A round part is widened until its facets enclose its own volume.
Polytope polytopeOf(const Convex& part, int sides) {
    if (!part.polytope.vertices.empty()) return facetedPart(part, sides);
    const double shortfall = massOf(part).volume / massOf(facetedPart(part, sides)).volume;
    Convex wider = part;
    // A capsule's volume grows with a power of its radius between 2 and 3.
    const double caps =
        part.kind == ConvexKind::Cylinder ? 0 : 2 * part.halfSize.x / (2 * part.halfSize.x + 3 * part.halfSize.y);
    wider.halfSize.x = wider.halfSize.z = part.halfSize.x * portable::pow(shortfall, 1 / (2 + caps));
    return facetedPart(wider, sides);
}

void addPart(std::vector<PiecePart>& parts, Polytope polytope) {
    PiecePart part = partFrom(std::move(polytope));
    if (part.mass.volume > 0) parts.push_back(std::move(part));
}

/// Whether the whole of it lies on or in front of the plane.
bool isInFront(const Polytope& polytope, const Plane& plane) {
    return std::ranges::all_of(polytope.vertices,
                               [&](const Vec3& vertex) { return signedDistance(plane, vertex) >= 0; });
}

/// A part that the region misses, or holds, stays as it is.
void splitPart(const PiecePart& part, std::span<const Plane> planes, std::array<std::vector<PiecePart>, 2>& sides) {
    if (std::ranges::any_of(planes, [&](const Plane& plane) { return isInFront(part.polytope, plane); }))
        return sides[1].push_back(part);
    std::optional<Polytope> inside;
    std::vector<Polytope> outside;
    for (const Plane& plane : planes) {
        const Polytope& left = inside ? *inside : part.polytope;
        std::optional<Polytope> beyond = clipped(left, flipped(plane));
        if (!beyond) continue;
        outside.push_back(std::move(*beyond));
        inside = clipped(left, plane);
        if (!inside) return sides[1].push_back(part);
    }
    if (!inside) return sides[0].push_back(part);
    addPart(sides[0], std::move(*inside));
    for (Polytope& polytope : outside) addPart(sides[1], std::move(polytope));
}

MassProperties massOf(const Piece& piece) {
    if (piece.parts.empty() || piece.mesh.triangles.empty()) return {};
    if (piece.meshGivesMass) {
        const Aabb bounds = boxAround(piece.mesh.vertices);
        Moments moments(middleOf(bounds));
        for (const CutTriangle& triangle : piece.mesh.triangles) moments.addFace(piece.mesh[triangle]);
        if (const MassProperties enclosed = moments.total(); isPhysical(enclosed, bounds)) return enclosed;
    }
    return massOf(piece.parts);
}

/// m, of the largest ball about its centre.
double innerRadiusOf(const PiecePart& part) {
    double radius = kInfinity;
    for (const Face& face : part.polytope.faces)
        radius = std::min(radius, -signedDistance(face.plane, part.mass.center));
    return radius;
}

/// A saved piece may be so small that a proxy made anew misses it, or so far out on a proxy that the mesh does.
void fillInMissingForm(Piece& piece) {
    if (piece.parts.empty()) {
        if (std::optional<Polytope> hull = convexHull(piece.mesh.vertices)) addPart(piece.parts, std::move(*hull));
    } else if (piece.mesh.triangles.empty()) {
        Mesh mesh;
        for (const PiecePart& part : piece.parts) append(mesh, meshOf(hullPart(part.polytope)));
        piece.mesh.vertices = std::move(mesh.vertices);
        for (const TriangleIndices& corners : mesh.triangles)
            piece.mesh.triangles.push_back({corners, CutTriangle::kInside});
    }
    piece.mass = massOf(piece);
}

}  // namespace

Piece uncutPiece(const ShapeData& shape) {
    const Solid& solid = shape.solid();
    Piece piece{.mesh = cutMeshOf(shape), .mass = solid.mass};
    for (const Convex& part : solid.parts) addPart(piece.parts, polytopeOf(part, facetCountFor(solid)));
    piece.meshGivesMass =
        shape.triangles() != nullptr && std::ranges::none_of(piece.mesh.triangles, &CutTriangle::ofSheet);
    return piece;
}

std::array<std::vector<PiecePart>, 2> split(std::span<const PiecePart> parts, std::span<const Plane> planes) {
    std::array<std::vector<PiecePart>, 2> sides;
    for (const PiecePart& part : parts) splitPart(part, planes, sides);
    return sides;
}

std::array<Piece, 2> split(const Piece& piece, std::span<const Plane> planes,
                           std::array<std::vector<PiecePart>, 2> parts) {
    std::array<CutMesh, 2> meshes = split(piece.mesh, planes);
    std::array<Piece, 2> sides;
    for (std::size_t i = 0; i < 2; ++i) {
        sides[i] = {.cuts = piece.cuts,
                    .parts = std::move(parts[i]),
                    .mesh = std::move(meshes[i]),
                    .meshGivesMass = piece.meshGivesMass};
        sides[i].cuts.push_back({{planes.begin(), planes.end()}, i == 1});
        sides[i].mass = massOf(sides[i]);
    }
    return sides;
}

MassProperties massOf(std::span<const PiecePart> parts) {
    Moments moments(parts.front().mass.center);
    for (const PiecePart& part : parts) moments.add(part.mass);
    return moments.total();
}

std::size_t planeCountOf(const Piece& piece) {
    std::size_t count = 0;
    for (const Cut& cut : piece.cuts) count += cut.planes.size();
    return count;
}

Solid solidOf(const Piece& piece) {
    double thickest = 0;
    double volume = 0;
    for (const PiecePart& part : piece.parts) {
        thickest = std::max(thickest, innerRadiusOf(part));
        volume += part.mass.volume;
    }
    std::vector<Convex> parts;
    for (const PiecePart& part : piece.parts) {
        const bool isShaving = innerRadiusOf(part) < kShavingThicknessFraction * thickest &&
                               part.mass.volume < kShavingVolumeFraction * volume;
        if (!isShaving) parts.push_back(hullPart(part.polytope));
    }
    return solidOf(std::move(parts), piece.mass);
}

const Shape& wholeOf(const Shape& shape) {
    const auto* source = std::get_if<PieceSource>(&sourceOf(shape));
    return source != nullptr ? source->whole : shape;
}

Shape pieceShape(const Shape& shape, Piece piece) {
    PieceSource source{wholeOf(shape), piece.cuts};
    return Shape(std::make_shared<ShapeData>(std::move(source), std::make_shared<const Piece>(std::move(piece))));
}

Shape cutShape(const Shape& shape, const Cut& cut) {
    const Piece& before = dataOf(shape).piece();
    if (planeCountOf(before) + cut.planes.size() > kMaxPiecePlanes)
        throw Error("a piece's cuts can have at most " + std::to_string(kMaxPiecePlanes) + " planes in all");
    Piece piece = std::move(split(before, cut.planes, split(before.parts, cut.planes))[cut.removes ? 1 : 0]);
    if (piece.parts.size() > kMaxCompoundLeaves)
        throw Error("a piece can have at most " + std::to_string(kMaxCompoundLeaves) + " convex parts");
    if (!(piece.mass.volume > 0)) fillInMissingForm(piece);
    if (!(piece.mass.volume > 0)) throw Error("this cut leaves nothing of the shape");
    return pieceShape(shape, std::move(piece));
}

}  // namespace sinew
