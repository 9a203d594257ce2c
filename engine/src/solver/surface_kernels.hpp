// The contacts of ropes and cloth, sixteen at a time. surface_rows.cpp has the same arithmetic for one, with reasons.
#pragma once

#include <span>

#include "deformable/nodes.hpp"

namespace sinew {

/// `SurfaceRow`s that share no node, between two surfaces that have no rigid motion to take a share.
struct SurfaceBatch {
    /// A point of a face.
    struct Side {
        std::array<Sliced<std::uint32_t>, 3> nodes;
        std::array<SlicedLanes, 3> weights;
    };

    std::uint32_t count;
    std::size_t nodesOfA, nodesOfB;  ///< The most in any lane. The others have weights of zero.
    bool anyTurns;
    bool anyBounces;

    SlicedLanes force, lastForce, impulse, normalMass, tolerance;
    SlicedLanes gap, slack, friction, frictionMass;
    SlicedLanes3 normal, frictionForce, slip;
    SlicedLanes3 offset, movement;
    SlicedLanes reach, impactSpeed;
    SlicedLanes restitution, rebound;
    SlicedLanes turns;  ///< 1 or 0
    SlicedLanes3 axis;
    Side a, b;
};

/// `b` may be `a`, and is null for static bodies.
struct NodePair {
    Nodes* a;
    Nodes* b;
};

/// As `SurfacePair::warmStart`.
void warmStartSurfaces(std::span<SurfaceBatch> batches, NodePair nodes, float time);
/// As `SurfacePair::solve`.
bool solveSurfaces(std::span<SurfaceBatch> batches, NodePair nodes, float time);
/// Sums the impulses of a substep. Returns the greatest load that lasts (1/s²).
float finishSurfaces(std::span<SurfaceBatch> batches, float time);

}  // namespace sinew
