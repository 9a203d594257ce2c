// Finds, after a solve, which pairs began to touch in it, and how hard.
//
// A touch begins with the first impulse, or when the bodies are found within the touching margin. Only the solve can
// tell the first: spin, gravity or a third body may close a gap that nothing foresaw.
#pragma once

#include "world/collision_steps.hpp"

namespace sinew {

/// A rigid pair that has contact points and does not yet touch, as it moved before the solve.
struct Approach {
    std::uint32_t pair = 0;  ///< Its id.
    Vec3 positionB{0};
    glm::vec3 velocityA{0}, angularVelocityA{0}, velocityB{0}, angularVelocityB{0};
};

inline Approach approachOf(const BodySet& bodies, const ContactPair& pair) {
    const Body& a = bodies[pair.a];
    const Body& b = bodies[pair.b];
    return {pair.id, b.position, a.velocity, a.angularVelocity, b.velocity, b.angularVelocity};
}

/// Holds only scratch space.
class TouchFinder {
public:
    /// For the pairs that `solved` has just advanced, which with `steps` are the selected ones. It also ends the
    /// touches of deformable bodies, which the narrow phase does not see.
    void update(WorldState& state, const StepContext& solved, std::span<const Approach> approaches,
                const CollisionSteps* steps, ThreadPool& pool);

private:
    BlockLists<std::pair<std::size_t, FirstTouch>> found_;  ///< With each pair's index.
};

}  // namespace sinew
