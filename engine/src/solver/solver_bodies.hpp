// The bodies of one solve: copies them into slots, integrates them, and copies them back.
#pragma once

#include "solver/body_kernels.hpp"
#include "solver/island_builder.hpp"
#include "solver/parallel_for.hpp"

namespace sinew {

class SolverBodies {
public:
    /// Gives the group's own bodies the slots after the static one.
    void begin(const StepContext& context, const IslandBuilder& islands, const IslandGroup& group, ParallelFor loops);
    /// For a constraint between two bodies, of which A may be `kNoIndex`. A moving kinematic body gets a new slot for
    /// each constraint, so that they share nothing.
    SlotPair slotsFor(std::uint32_t a, std::uint32_t b);
    /// Once every constraint has its slots. With `renewInertia`, `currentInverseMasses` is kept up to date.
    void load(std::uint32_t substeps, bool renewInertia);
    /// Once the constraints have applied their warm start.
    void adoptWarmStart();
    void integrateVelocities();
    void integratePositions();
    void store();

    [[nodiscard]] const StepContext& context() const { return *context_; }
    [[nodiscard]] const Substep& substep() const { return substep_; }
    [[nodiscard]] ParallelFor loops() const { return loops_; }
    /// With the static slot, and the spare ones that fill the last batch.
    [[nodiscard]] std::size_t slotCount() const { return 1 + batchesFor(bodies_.size()) * kLanes; }
    /// The body in each slot, from slot 1.
    [[nodiscard]] std::span<const std::uint32_t> bodies() const { return bodies_; }

    /// What the coming substep adds to the velocity of a body in free flight. One that is supported gains nothing.
    [[nodiscard]] glm::vec3 freeFallVelocity(std::uint32_t slot) const;
    /// Gives a body this velocity from `delay` (s) into the coming substep on. The change stays out of the warm start.
    void setVelocityAfterImpact(std::uint32_t slot, const SpatialVector& velocity, float delay);

private:
    template <class Kernel>
    void forEachBatch(const Kernel& kernel);
    void loadBatch(std::size_t index);
    void storeBody(std::size_t index);

    const StepContext* context_ = nullptr;
    const IslandBuilder* islands_ = nullptr;
    ParallelFor loops_;
    Substep substep_;
    bool renewInertia_ = false;

    std::vector<std::uint32_t> bodies_;
    std::size_t dynamicCount_ = 0;  ///< They come first.
    std::vector<BodyBatch> batches_;
    std::vector<SpatialVector> velocities_;
    std::vector<SpatialVector> displacements_;
    std::vector<InverseMass> inverseMasses_;
    std::vector<InverseMass> currentInverseMasses_;
    std::vector<Float4> orientations_;
};

}  // namespace sinew
