// The bodies of one solve: copies them into slots, integrates them level by level, and copies them back.
#pragma once

#include "solver/body_kernels.hpp"
#include "solver/island_builder.hpp"
#include "solver/parallel_for.hpp"

namespace sinew {

/// Levels are those of solver/substep_chooser.hpp: each has half the substep of the one before.
class SolverBodies {
public:
    /// Gives the group's own bodies their slots.
    void begin(const StepContext& context, const IslandBuilder& islands, const IslandGroup& group, ParallelFor loops);
    /// For a constraint at `level` between two bodies, of which A may be `kNoIndex`. A moving kinematic body gets a new
    /// slot for each constraint, so that they share nothing.
    SlotPair slotsFor(std::uint32_t a, std::uint32_t b, Level level, bool renewsJacobians);
    /// Once every constraint has its slots. `keepOrientations` is for joints and deformables: see `Substep`.
    void load(bool keepOrientations);
    /// Once the constraints at `level` have applied their warm start, from the coarsest level on.
    void adoptWarmStart(Level level);
    /// The bodies finer than `level` take up what its constraints did to them in its last substep.
    void updateFinerWarmStarts(Level level);
    /// Around their substeps within one of `level`; `finer` is the next level that has bodies. They have had the
    /// impulses of its solve, which must not reach their warm start until its next substep, or momentum would be made.
    void beginFinerSubsteps(Level level);
    void endFinerSubsteps(Level level, Level finer);
    void integrateVelocities(Level level);
    void integratePositions(Level level);
    void store();

    [[nodiscard]] const StepContext& context() const { return *context_; }
    [[nodiscard]] const Substep& substep(Level level) const { return levels_[level].substep; }
    [[nodiscard]] bool hasBodies(Level level) const { return levels_[level].batchCount > 0; }
    [[nodiscard]] ParallelFor loops() const { return loops_; }
    /// With the static slot, and the spare ones that fill each level's last batch.
    [[nodiscard]] std::size_t slotCount() const { return bodies_.size(); }

    /// m/s², of a body in free flight. It is zero for one that a constraint holds.
    [[nodiscard]] glm::vec3 freeFallAcceleration(std::uint32_t slot) const;
    /// Gives a body this velocity from `delay` (s) into the coming substep on. The change stays out of the warm start.
    void setVelocityAfterImpact(std::uint32_t slot, const SpatialVector& velocity, float delay);

private:
    struct LevelBodies {
        Substep substep;
        std::vector<BodyBatch> batches;
        std::vector<SpatialVector> held;  ///< For each slot of a finer body: see `beginFinerSubsteps`.
        std::size_t batchCount = 0;
        std::uint32_t nextSlot = 1;  ///< In its last batch.
        double time = 0;             ///< s since the world's step began, to which its bodies have moved
    };
    /// Which batch has eight of the slots.
    struct BatchIndex {
        Level level;
        std::uint32_t index;
    };

    std::uint32_t addSlot(std::uint32_t body, Level level);
    template <class Kernel>
    void forEachBatch(Level level, const Kernel& kernel);
    void prefetchBodies(const BodyBatch& batch) const;
    void loadBatch(BodyBatch& batch, float time) const;
    void prepareLockedRotation(BodyBatch& batch, std::size_t lane);
    void updateLockedOrientation(const BodyBatch& batch, std::size_t lane);
    [[nodiscard]] Pose poseOf(const BodyBatch& batch, std::size_t lane) const;
    void storeBody(const BodyBatch& batch, std::size_t lane) const;

    const StepContext* context_ = nullptr;
    const IslandBuilder* islands_ = nullptr;
    ParallelFor loops_;
    Level finest_ = 0;
    bool keepOrientations_ = false;

    std::vector<LevelBodies> levels_;
    std::vector<BatchIndex> batchIndices_;  ///< In the order of the slots.
    std::vector<std::uint32_t> bodies_;     ///< For each slot; `kNoIndex` for the static one and the spares.
    std::vector<std::uint8_t>
        renewed_;  ///< For each slot: whether a constraint's Jacobians follow the body as it turns.
    std::vector<std::uint32_t> slots_;  ///< For each body; only those of the group's own are kept up.
    std::vector<SpatialVector> velocities_;
    std::vector<SpatialVector> displacements_;
    std::vector<InverseMass> inverseMasses_;
    std::vector<InverseMass> currentInverseMasses_;
    std::vector<Float4> orientations_;
};

}  // namespace sinew
