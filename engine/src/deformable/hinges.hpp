// The bending elements of a cloth: one hinge at each edge between two faces.
#pragma once

#include <memory>
#include <numeric>
#include <sinew/body.hpp>

#include "deformable/block_schedule.hpp"
#include "deformable/collision_mesh.hpp"
#include "deformable/hinge_kernels.hpp"
#include "deformable/rest_faces.hpp"

namespace sinew {

class Hinges {
public:
    Hinges() = default;
    /// The cloth is flat at rest, and each link has its length. `bendingLength` is in m.
    Hinges(const CollisionMesh& mesh, const Nodes& nodes, const RestFaces& rest, double bendingLength);

    /// Applies the forces for `time` (s), less as far as they would be unstable.
    void apply(Nodes& nodes, float time, ParallelFor loops);

    /// Hz
    [[nodiscard]] float neededRate() const { return neededRate_; }
    /// J
    [[nodiscard]] double energy() const { return std::accumulate(energies_.begin(), energies_.end(), 0.0); }
    [[nodiscard]] std::size_t batchCount() const { return elements_ ? elements_->batches.size() : 0; }

private:
    struct Elements {
        std::vector<HingeBatch> batches;
        BlockSchedule schedule;
    };

    std::shared_ptr<const Elements> elements_;  ///< Shared with snapshots.
    std::vector<float> energies_;               ///< For each block.
    float neededRate_ = 0;
    bool isStiff_ = false;
    float waited_ = 0;  ///< s since the forces were last applied
};

}  // namespace sinew
