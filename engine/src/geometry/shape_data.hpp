// What a `Shape` points to.
#pragma once

#include <sinew/internal/shapes.hpp>

#include "geometry/lazy.hpp"
#include "geometry/solid.hpp"

namespace sinew {

class CookedShape;
struct MeshModel;
struct Piece;
struct RepairedMesh;

/// Safe to share between threads. Whatever is slow to make is made on first use, once.
class ShapeData : public std::enable_shared_from_this<ShapeData> {
public:
    /// `source` has been checked. A mesh comes with its `model`.
    explicit ShapeData(ShapeSource source, std::shared_ptr<const MeshModel> model = nullptr);
    /// `piece` is what the cuts leave, and has a part.
    ShapeData(PieceSource source, std::shared_ptr<const Piece> piece);

    [[nodiscard]] const ShapeSource& source() const { return source_; }
    /// The convex parts and mass of a moving body.
    [[nodiscard]] const Solid& solid(const Feedback& feedback = {}) const;
    /// The welded triangles that a static body collides as; null unless this is a mesh without a proxy.
    [[nodiscard]] const Mesh* triangles() const;
    [[nodiscard]] const Surface& surface() const;
    /// Around the surface.
    [[nodiscard]] const Aabb& bounds() const;
    /// Null unless this is a mesh.
    [[nodiscard]] const std::shared_ptr<const MeshModel>& model() const { return model_; }
    /// Any shape, ready to be cut.
    [[nodiscard]] const Piece& piece() const;
    /// Of a mesh, its proxy or else its surface, before scaling; of a piece, its closed surface. Otherwise null.
    [[nodiscard]] const RepairedMesh* collisionMesh() const;
    /// The nesting depth of compounds; 0 for any other shape.
    [[nodiscard]] std::size_t depth() const { return depth_; }
    /// Of a compound: which of the parts that it was made from holds that part of its `solid`.
    [[nodiscard]] std::uint32_t partOf(std::uint32_t convexPart) const;
    /// How many shapes it holds that are not compounds.
    [[nodiscard]] std::size_t leafCount() const { return leafCount_; }
    /// Where `cookedOf` keeps what it makes.
    [[nodiscard]] const Lazy<std::shared_ptr<const CookedShape>>& cooked(bool asTriangles) const {
        return asTriangles ? cookedTriangles_ : cookedSolid_;
    }

private:
    ShapeSource source_;
    std::shared_ptr<const MeshModel> model_;
    std::size_t depth_ = 0;
    std::size_t leafCount_ = 1;
    Lazy<Solid> solid_;
    Lazy<std::vector<std::size_t>> partEnds_;  ///< For each part of a compound, one past its last convex part.
    Lazy<Surface> surface_;
    Lazy<std::shared_ptr<const Piece>> piece_;
    Lazy<std::shared_ptr<const RepairedMesh>> pieceMesh_;
    Lazy<Aabb> bounds_;
    Lazy<std::shared_ptr<const CookedShape>> cookedSolid_;
    Lazy<std::shared_ptr<const CookedShape>> cookedTriangles_;
};

/// Throws `Error` for an empty shape.
const ShapeData& dataOf(const Shape& shape);

/// The triangles of a shape that is no compound.
Mesh meshOfLeaf(const ShapeData& leaf);

/// Visits each shape within `data` that is not a compound, with its pose.
void forEachLeaf(const ShapeData& data, const Pose& pose,
                 const std::function<void(const ShapeData&, const Pose&)>& visit);

}  // namespace sinew
