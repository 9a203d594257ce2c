// All that lasts from one step to the next. Each part owns its data as plain values, so a snapshot is a copy.
#pragma once

#include <sinew/world.hpp>

#include "world/classic_particles.hpp"
#include "world/contact_set.hpp"
#include "world/placed_bodies.hpp"

namespace sinew {

struct WorldState {
    Settings settings;
    double lookahead = 0;  ///< s of motion that collision detection allows for
    std::uint64_t steps = 0;

    EntitySet entities;
    BodySet bodies;
    JointSet joints;
    BroadPhase broadPhase;
    ContactSet contacts;
    IslandSet islands;
    ClassicParticles classicParticles;
    PlacedBodies placed;

    /// s
    [[nodiscard]] double stepTime() const { return 1 / settings.rate; }
    /// For one of so many collision steps.
    [[nodiscard]] Speculation speculation(std::uint32_t collisionSteps = 1) const {
        const double time = stepTime() / collisionSteps;
        return {.time = lookahead / collisionSteps, .fall = glm::length(settings.gravity) * time * time};
    }
    [[nodiscard]] BodyId idOf(std::uint32_t body) const { return entities.idOf(bodies[body].entity); }

    /// The collision filter: by the bodies' entities, motion types, categories and joints.
    [[nodiscard]] bool mayCollide(std::uint32_t a, std::uint32_t b) const {
        if (bodies[a].entity == bodies[b].entity || (!bodies[a].isDynamic() && !bodies[b].isDynamic())) return false;
        const Filter& filterA = bodies.properties(a).filter;
        const Filter& filterB = bodies.properties(b).filter;
        return (filterA.category & filterB.mask) != 0 && (filterB.category & filterA.mask) != 0 &&
               !joints.preventsCollision(a, b);
    }
};

}  // namespace sinew
