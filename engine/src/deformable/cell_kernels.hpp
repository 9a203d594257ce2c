// The elastic forces of hexahedral cells, sixteen cells at a time.
#pragma once

#include <span>

#include "deformable/nodes.hpp"

namespace sinew {

/// The second derivatives ∂²u/∂x∂y, ∂²u/∂y∂z and ∂²u/∂z∂x of the displacement: a cell's bending and twisting.
inline constexpr std::size_t kHourglassModes = 9;

/// Lengths are in `CellMaterial::unit`, and stiffnesses for a Young's modulus of 1. A spare lane has no volume or
/// stiffness.
struct CellBatch {
    std::array<Sliced<std::uint32_t>, 8> nodes;
    SlicedLanes3 centroid;  ///< From 0 to 1.
    SlicedLanes volume;
    /// The lower triangle of a symmetric matrix, row by row.
    std::array<SlicedLanes, kHourglassModes*(kHourglassModes + 1) / 2> hourglassStiffness;
    SlicedLanes3 warpingStiffness;  ///< Against ∂³u/∂x∂y∂z
    std::uint32_t count;
};

/// What sixteen cells remember.
struct CellHistory {
    SlicedQuat rotation;
    /// The strain's diagonal and its shears, and the three bilinear modes, as far as the material has relaxed to them.
    std::array<SlicedLanes3, 5> relaxed;
};

/// What stays of sixteen cells' deformation: the inverse plastic stretch less I, as its diagonal and its shears, and
/// the three bilinear modes.
using CellPlasticity = std::array<SlicedLanes3, 5>;

/// What all the cells of a body share.
struct CellMaterial {
    float unit = 1;            ///< m, the unit of length of a batch, in which its high powers fit single precision
    glm::vec3 inverseSize{0};  ///< In that unit.
    /// A strain counts for the lesser of these along its two axes. It is under 1 across a thin cell.
    glm::vec3 strainScale{1};
    float yieldStrain = 0;  ///< 0 if nothing is to yield.
    float hardening = 0;    ///< As `kPlasticHardening`.
};

struct CellResponse {
    float energy = 0;      ///< For a modulus of 1.
    float stiffening = 1;  ///< The most by which any cell is stiffer than at rest.
};

/// Adds the impulses for `modulusTime` (J s: modulus x unit³ x time) to the nodes. The material relaxes by the fraction
/// `relaxation`. The search for each cell's frame starts from the last, after the body's `turn` since then: a frame
/// that lagged behind a stretched cell would spin the body up. `plastic` is empty for an elastic material.
CellResponse applyCellForces(std::span<const CellBatch> batches, std::span<CellHistory> histories,
                             std::span<CellPlasticity> plastic, const CellMaterial& material, float modulusTime,
                             float relaxation, const glm::quat& turn, Nodes& nodes);

}  // namespace sinew
