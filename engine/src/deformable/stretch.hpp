// Where a soft solid is stretched most.
#pragma once

#include "deformable/nodes.hpp"
#include "lattice/lattice.hpp"

namespace sinew {

struct PeakStretch {
    float strain = 0;  ///< The greatest principal stretch, less 1.
    std::uint32_t cell = 0;
    glm::mat3 tensor{1};  ///< That cell's right Cauchy-Green tensor FᵀF, along the lattice's axes.

    /// Of that stretch, in the body's frame at rest.
    [[nodiscard]] Vec3 direction(const Lattice& lattice) const;
};

/// A bent cell counts by its outermost fibres. `strainScale` is as in `CellMaterial`.
PeakStretch findPeakStretch(const Lattice& lattice, const Nodes& nodes, const glm::vec3& strainScale);

}  // namespace sinew
