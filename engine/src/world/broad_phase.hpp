// Finds the pairs of bodies that may touch.
//
// Each body reserves a box with room to move. Nothing is done until it outgrows that box; it then gets a new one, and
// only such bodies search the trees.
#pragma once

#include "solver/thread_pool.hpp"
#include "world/block_lists.hpp"
#include "world/state.hpp"

namespace sinew {

/// The gap (m) within which two bodies, the thinner with this inner radius, are given contact points.
/// It is a share of that radius, and what gravity can add to a step's travel.
inline double contactMargin(double innerRadius, double fall) { return 0.02 * innerRadius + fall; }
inline double fallInStep(const WorldState& state) {
    return glm::length(state.dynamics.gravity) * state.dynamics.stepTime * state.dynamics.stepTime;
}

/// By their kinds, filters and joints.
bool mayCollide(const WorldState& state, std::uint32_t a, std::uint32_t b);

/// Puts a new body into its tree.
void enterBroadPhase(WorldState& state, std::uint32_t body);
/// For a body whose pose or velocity has been set.
void updateReservation(WorldState& state, std::uint32_t body);

class BroadPhase {
public:
    /// For all awake bodies, after they have moved.
    void updateReservations(WorldState& state, ThreadPool& pool);
    void findPairs(WorldState& state, ThreadPool& pool);

private:
    struct Found {
        std::uint32_t a;
        std::uint32_t b;
    };

    BlockLists<std::uint32_t> outgrown_;
    BlockLists<Found> found_;
};

}  // namespace sinew
