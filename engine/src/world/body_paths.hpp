// Records the paths of the bodies that move in a step, in a world that has sensors.
//
// A rigid body gets a waypoint for each collision step, and near a sensor for each substep and impact too, so that its
// path follows a bounce or a swing. Each vertex of a deformable body is taken to move in a straight line.
#pragma once

#include "solver/step_context.hpp"
#include "world/state.hpp"

namespace sinew {

/// Holds only scratch space.
class BodyPaths {
public:
    /// Forgets the last step.
    void clear();
    /// Before each solve. Returns what `StepContext::paths` must then be.
    std::span<Path> beginSolve(const WorldState& state, const StepContext& context);
    /// After it, and after whatever corrects its result.
    void endSolve(const WorldState& state, const StepContext& solved);

    /// Those that have been awake in this step, but for anchors.
    [[nodiscard]] std::span<const std::uint32_t> moved() const { return moved_; }
    [[nodiscard]] bool hasMoved(std::uint32_t body) const {
        return body < paths_.size() && !paths_[body].waypoints.empty();
    }

    /// s: when the leg that a rigid body is on at `time` (s) ends.
    [[nodiscard]] double endOfLeg(const WorldState& state, std::uint32_t body, double time) const;
    /// A rigid body at `from`, with its motion until `to`. Both are in s, and on one leg.
    [[nodiscard]] SweptCollider sweepOf(const WorldState& state, std::uint32_t index, double from, double to) const;
    /// Where a vertex of a deformable body began the step.
    [[nodiscard]] Vec3 startOf(const WorldState& state, std::uint32_t body, std::uint32_t vertex) const;
    /// Around all that the body has passed through.
    [[nodiscard]] Aabb boundsOf(const WorldState& state, std::uint32_t body) const;

private:
    struct Start {
        std::size_t waypointCount = 0;  ///< As the last solve began.
        std::vector<Vec3> vertices{};   ///< Of a deformable body, as the step began.
    };

    std::vector<Path> paths_;    ///< For each body.
    std::vector<Start> starts_;  ///< Likewise.
    std::vector<std::uint32_t> moved_;
};

/// Around the collider all through its motion.
Aabb sweptBounds(const SweptCollider& moving);

}  // namespace sinew
