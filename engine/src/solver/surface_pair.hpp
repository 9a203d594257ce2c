// The contacts between a deformable body A and one other body, itself, or all that is static.
#pragma once

#include "deformable/contact_search.hpp"
#include "solver/rigid_partner.hpp"
#include "solver/surface_batches.hpp"

namespace sinew {

/// A deformable body in a solve.
struct SolverDeformable {
    Deformable* deformable = nullptr;
    Body* body = nullptr;
    std::uint32_t index = 0;  ///< Of that body.
};

/// The order of a pass over the rows.
enum class Sweep : std::uint8_t { Forward, Backward };

class SurfacePair {
public:
    /// B is `deformable`, or `rigid`, or with neither all that is static. It starts from A's contacts of the last step.
    void begin(const SolverDeformable& a, const SolverDeformable& deformable, RigidPartner* rigid);

    /// Finds the contacts for the next `time` (s), in which the bodies stray from straight paths by up to `margin` (m).
    /// A rigid B's path has `rigidVelocity`. The surfaces must be up to date. Returns how long the contacts hold.
    float search(const StepContext& context, float time, float margin, const SpatialVector& rigidVelocity,
                 ParallelFor loops);

    /// Tells a rigid B what it is expected to bear.
    void warmStartPartner(const Substep& substep) const;
    /// Repeats the last forces for `time` (s).
    void warmStart(float time, ParallelFor loops);
    /// One pass. Returns whether it changed any gap by much, so that another may be needed.
    bool solve(float time, Sweep sweep, ParallelFor loops);
    /// Ends a substep. Returns the angular impulse (N m s) on A of rolling resistance, and B must get its opposite.
    glm::vec3 finishSubstep(float time);
    /// Adds its contacts to A's, as they are now.
    void store();

    [[nodiscard]] bool isEmpty() const { return rows_.empty(); }
    /// Whether either is a rope or a cloth.
    [[nodiscard]] bool hasLinks() const {
        return a_.deformable->embedding() == nullptr || (nodesB_ != nullptr && b_.deformable->embedding() == nullptr);
    }
    /// Hz: the substep rate that the impacts found by the last search need.
    [[nodiscard]] float impactRate() const { return impactRate_; }
    /// Hz: the rate at which the loads of the last substep would not press anything in.
    [[nodiscard]] float loadRate() const;

private:
    void searchRigid(const StepContext& context, SurfaceQuery query, const SpatialVector& velocity, ParallelFor loops);
    void dropExempt(const StepContext& context);
    void addRollingContacts();
    void readRows();
    void inheritForces();
    void placeRows(std::span<SurfaceContact> contacts);
    void fillRows(const StepContext& context);
    void roll(SurfaceRow& row) const;
    void setMasses(SurfaceRow& row) const;
    /// Whether the masses follow a rigid share, which changes in each substep.
    [[nodiscard]] bool isShared() const {
        return nodesA_->share.enabled || (nodesB_ != nullptr && nodesB_->share.enabled);
    }
    [[nodiscard]] Float4 movementOf(const SurfaceRow& row) const;
    void measure(SurfaceRow& row) const;
    [[nodiscard]] static glm::vec3 armOf(const SurfaceRow& row) { return row.pivot - row.normal.xyz * row.depth; }
    [[nodiscard]] Float4 velocityOf(const SurfaceRow& row) const;
    void applyImpulse(const SurfaceRow& row, const Float4& impulse) const;

    SolverDeformable a_, b_;
    RigidPartner* rigid_ = nullptr;
    Nodes* nodesA_ = nullptr;
    Nodes* nodesB_ = nullptr;
    float massRatio_ = 1;  ///< Of a solid body to a particle of the rope or cloth that must stop it.
    bool wasShared_ = false;
    float impactRate_ = 0;
    float mostLoad_ = 0;                    ///< 1/s²: force / (mass x tolerance)
    float rollingArm_ = 0;                  ///< m
    std::vector<SurfaceContact> contacts_;  ///< In order of their keys.
    std::vector<SurfaceRow> rows_;          ///< For each, once there has been a search.
    std::vector<NodeWeight> weights_;       ///< Of their points.
    SurfaceBatches batches_;                ///< The same, if the wide kernels solve them.
    std::vector<SurfaceContact> spent_;     ///< Those that bore load in this step and have ended.

    ContactSearch search_;
    ContactTable previous_;
    Findings findings_;
    std::vector<std::uint32_t> scratch_;
    std::vector<Float4> offsets_;
};

}  // namespace sinew
