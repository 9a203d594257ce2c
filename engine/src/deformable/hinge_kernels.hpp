// The bending of cloth, sixteen hinges at a time.
#pragma once

#include <span>

#include "deformable/nodes.hpp"

namespace sinew {

/// A hinge is two faces with a common edge. The vector b = Σ weight x position vanishes while they lie flat, however
/// they shear, and its length is about the angle between them. The energy is stiffness |b|² / 2 (Bergou and others,
/// "A Quadratic Bending Model for Inextensible Surfaces", 2006).
struct HingeBatch {
    std::array<Sliced<std::uint32_t>, 4> nodes;
    std::array<SlicedLanes, 4> weights;  ///< 1/m
    SlicedLanes stiffness;               ///< N m
    SlicedLanes damping;                 ///< N m s, on the rate of |b|
    SlicedLanes edgeDamping;             ///< kg/s, on the rate of the common edge's length
    std::uint32_t count;
};

/// Applies `fraction` of the stiffness for `time` (s). Returns the energy (J).
float applyHingeForces(std::span<const HingeBatch> batches, float time, float fraction, Nodes& nodes);

}  // namespace sinew
