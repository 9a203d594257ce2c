// Takes one group of islands through all the substeps of a step.
#pragma once

#include "solver/colouring.hpp"
#include "solver/impacts.hpp"
#include "solver/soft_contact.hpp"
#include "solver/soft_joint.hpp"
#include "solver/thread_pool.hpp"

namespace sinew {

/// Holds only scratch space, so each thread has one.
class GroupSolver {
public:
    /// With a `pool`, each stage is shared among its threads. The result is the same without.
    void solve(Dynamics& dynamics, const IslandPlan& plan, const Group& group, ThreadPool* pool);

private:
    struct SlottedTouch {
        const Touch* touch;
        SlotPair slots;
    };

    [[nodiscard]] bool hasTurningArms() const { return group_->joints.count > 0 || !softTouches_.empty(); }

    // group_loading.cpp
    void colour();
    SlotPair slotsOf(std::uint32_t a, std::uint32_t b);
    void loadBodies(std::size_t index);
    void loadContacts(std::size_t index);
    void loadJoints(std::size_t index);
    void loadImpacts();
    void loadSoftBodies();
    [[nodiscard]] const SoftSlot* softIn(std::uint32_t slot) const;
    void addSoftTouch(const Touch& touch, SlotPair slots);
    void orderSoftTouches();
    void storeBodies(std::size_t index);
    void storeJoints(std::size_t index);

    // group_solver.cpp
    void prepare();
    void accelerate();
    void solveConstraints();
    void move();
    void relax(bool last);
    void finish();
    template <class Work>
    void forEachBlock(std::size_t count, std::size_t grain, const Work& work);
    template <class Work>
    void forEach(std::size_t count, std::size_t grain, const Work& work);
    template <class Batch, class Kernel>
    void forEachColour(const Colouring& colouring, std::vector<Batch>& batches, const Kernel& kernel);
    template <class Work>
    void forEachSoftContact(const Work& work);
    template <class Kernel>
    void forAllBodies(const Kernel& kernel);

    Dynamics* dynamics_ = nullptr;
    const IslandPlan* plan_ = nullptr;
    const Group* group_ = nullptr;
    ThreadPool* pool_ = nullptr;
    Substep substep_;

    /// The body in each slot after the static one: the group's own, and then a copy of a kinematic body for each
    /// constraint on it, so that no two of those share a slot.
    std::vector<std::uint32_t> members_;
    std::vector<Motion> velocities_;
    std::vector<Motion> shifts_;
    std::vector<Response> responses_;
    std::vector<Response> turnedResponses_;
    std::vector<Packed> orientations_;

    // These only grow, since clearing a batch costs as much as filling it.
    std::vector<BodyBatch> bodyBatches_;
    std::vector<ContactBatch> contactBatches_;
    std::vector<JointBatch> jointBatches_;
    std::size_t bodyBatchCount_ = 0;
    Colouring contacts_;
    Colouring joints_;
    Manifold noContact_{
        .points = {
            {{.w = Manifold::kAbsent}, {.w = Manifold::kAbsent}, {.w = Manifold::kAbsent}, {.w = Manifold::kAbsent}}}};

    std::vector<SlottedTouch> strikingTouches_;
    Impacts impacts_;

    std::vector<SoftSlot> softBodies_;
    std::vector<SoftJoint> softJoints_;
    /// Soft contacts are coloured a pair of bodies at a time. Each edge's item is its run of `softTouches_`.
    Colouring softPairs_;
    std::vector<Range> softRuns_;
    std::vector<SlottedTouch> softTouches_;
    std::vector<const SlottedTouch*> softOrder_;  ///< By colour, as `softContacts_` are.
    std::vector<Range> softBatches_;              ///< Of that order, for each batch of pairs.
    std::vector<SoftContact> softContacts_;       ///< It only grows.
    bool anyViolent_ = false;
};

}  // namespace sinew
