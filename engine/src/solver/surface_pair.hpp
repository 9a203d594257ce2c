// The contacts between a deformable body A and one other body, itself, or all that is static.
#pragma once

#include "deformable/contact_search.hpp"
#include "solver/rigid_partner.hpp"

namespace sinew {

/// A deformable body in a solve.
struct SolverDeformable {
    Deformable* deformable = nullptr;
    Body* body = nullptr;
    std::uint32_t index = 0;  ///< Of that body.
};

class SurfacePair {
public:
    /// B is `deformable`, or `rigid`, or with neither all that is static. It starts from A's contacts of the last step.
    void begin(const SolverDeformable& a, const SolverDeformable& deformable, RigidPartner* rigid);

    /// Finds the contacts for the next `time` (s), in which the bodies stray from straight paths by up to `margin` (m).
    /// The surfaces must be up to date. Returns how long the contacts hold.
    float search(const StepContext& context, float time, float margin, ParallelFor loops);

    /// Tells a rigid B what it is expected to bear.
    void warmStartPartner(const Substep& substep) const;
    /// Repeats the last forces for `time` (s).
    void warmStart(float time);
    /// One pass. Returns whether it changed any gap by much, so that another may be needed.
    bool solve(float time);
    /// Ends a substep. Returns the angular impulse (N m s) on A of rolling resistance, and B must get its opposite.
    glm::vec3 finishSubstep(float time);
    /// Adds its contacts to A's, as they are now.
    void store();

    /// Hz: the substep rate that the impacts found by the last search need.
    [[nodiscard]] float impactRate() const { return impactRate_; }
    /// Hz: the rate at which the loads of the last substep would not press anything in.
    [[nodiscard]] float loadRate() const;

private:
    /// What the solver needs of a contact. From A's point to B's pivot is `offset` + B's displacement - A's. Each
    /// `Float4` is a vector alone.
    struct Row {
        float force = 0;
        float lastForce = 0;  ///< N, in the substep before
        float impulse = 0;
        float normalMass = 0;
        float frictionMass = 0;
        float tolerance = 0;  ///< m
        float reach = 0;      ///< m between those two points when the gap is 0
        float gap = 0;        ///< m, as the substep began
        float slack = 0;
        float friction = 0;
        float restitution = 0;
        float rebound = 0;  ///< m/s at which it must part in this substep
        float impactSpeed = 0;
        float depth = 0;                       ///< m from the pivot to B's surface
        std::uint32_t roundVertex = kNoIndex;  ///< If it follows a round surface as that rolls.
        bool turns = false;
        Float4 normal{};
        Float4 offset{};
        Float4 axis{};
        Float4 frictionForce{};
        Float4 slip{};
        Float4 movement{};  ///< m, when it was last measured
        MaterialPoint a{}, b{};
        glm::vec3 pivot{0};  ///< m, from a rigid B's centre
    };

    void searchRigid(const StepContext& context, SurfaceQuery query, const RigidPartner* partner, ParallelFor loops);
    void dropExempt(const StepContext& context);
    void addRollingContacts();
    void readRows();
    void inheritForces();
    void placeRows(std::span<SurfaceContact> contacts);
    void fillRows(const StepContext& context);
    void prefetchAfter(const Row& row) const;
    void roll(Row& row) const;
    void setMasses(Row& row) const;
    /// Whether the masses follow a rigid share, which changes in each substep.
    [[nodiscard]] bool isShared() const {
        return nodesA_->share.enabled || (nodesB_ != nullptr && nodesB_->share.enabled);
    }
    [[nodiscard]] Float4 movementOf(const Row& row) const;
    void measure(Row& row) const;
    [[nodiscard]] static glm::vec3 armOf(const Row& row) { return row.pivot - row.normal.xyz * row.depth; }
    [[nodiscard]] Float4 velocityOf(const Row& row) const;
    void applyImpulse(const Row& row, const Float4& impulse) const;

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
    std::vector<Row> rows_;                 ///< For each, once there has been a search.
    std::vector<SurfaceContact> spent_;     ///< Those that bore load in this step and have ended.

    ContactSearch search_;
    Findings findings_;
    std::vector<std::uint32_t> scratch_;
};

}  // namespace sinew
