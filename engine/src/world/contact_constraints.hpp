// From a pair's manifolds to the solver's constraints: all that the later stages need to know of each, found while the
// manifold is still in the cache.
#pragma once

#include "solver/step_context.hpp"
#include "world/state.hpp"

namespace sinew {

struct PairStatus {
    bool touching = false;        ///< Now, or within the step.
    bool needsSeamCheck = false;  ///< See world/seam_finder.hpp.
};

/// The manifolds must be up to date. Their separations are then measured from their rest depths.
PairStatus appendConstraints(const WorldState& state, const Speculation& speculation, ContactPair& pair,
                             std::vector<ContactConstraint>& constraints);

}  // namespace sinew
