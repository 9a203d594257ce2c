// All that a soft solid takes from its shape. Bodies of one shape and resolution share it.
#pragma once

#include <sinew/body.hpp>

#include "collision/collider.hpp"
#include "geometry/shape_data.hpp"
#include "lattice/lattice.hpp"

namespace sinew {

class CellLocator;

/// What the solid collides as: triangles just under its surface, each thickened by `radius`.
struct Shell {
    double radius = 0;      ///< m
    bool hasInside = true;  ///< False if part of it is the mid-surface of a sheet.
    std::vector<Vec3> vertices{};
    std::vector<std::array<std::uint32_t, 3>> triangles{};
    std::vector<std::uint32_t> vertexCells{};    ///< The cell of each vertex.
    std::vector<std::uint32_t> triangleCells{};  ///< The cell of each triangle's centre.
};

/// The skeleton as users see it: points of the material, and links that pass only through it.
struct ParticleSkeleton {
    std::vector<Vec3> positions{};
    std::vector<std::uint32_t> cells{};
    std::vector<double> massFractions{};  ///< They give the solid's centre and inertia.
    std::vector<Link> links{};            ///< Each with its length.
};

struct Embedding {
    Lattice lattice{};
    Shell shell{};
    ParticleSkeleton particles{};
    std::shared_ptr<const CellLocator> locator{};  ///< What `cellAt` searches.

    /// The cell whose material is nearest `point`.
    [[nodiscard]] std::uint32_t cellAt(const Vec3& point) const;
    /// The point of a cell's material that is nearest `point`.
    [[nodiscard]] Vec3 materialNear(std::uint32_t cell, const Vec3& point) const;
};

/// `resolution` is the number of cells along the longest side, or 0 for what suits the shape.
Embedding embed(const ShapeData& shape, const Collider& collider, int resolution);

}  // namespace sinew
