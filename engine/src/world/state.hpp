// All that lasts from one step to the next. Each part owns its data as plain values, so a snapshot is a copy.
#pragma once

#include <sinew/world.hpp>

#include "world/character_memory.hpp"
#include "world/classic_particles.hpp"
#include "world/contact_set.hpp"
#include "world/sensor_set.hpp"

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
    std::vector<CharacterMemory> characters;  ///< By `BodyId::index`.
    ClassicParticles classicParticles;
    PlacedBodies placed;
    SensorSet sensors;
    std::vector<std::uint32_t> targetedEntities;  ///< Those that have been given a `target` since the last step.
    std::vector<Fracture> fractures;              ///< Of the last step.

    [[nodiscard]] bool isClassic() const { return settings.solver == Solver::Classic; }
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
        if (!bodies[a].isDynamic() && !bodies[b].isDynamic()) return false;
        if (bodies[a].entity == bodies[b].entity) {
            const BodyDef& def = *entities[bodies[a].entity].def;
            if (!def.selfCollide.value_or(false) || !def.links.empty()) return false;
        }
        return !bodies.properties(a).isSensor && !bodies.properties(b).isSensor && passFilters(a, b);
    }
    /// Whether the sensor reports the other body, which is no sensor.
    [[nodiscard]] bool maySense(std::uint32_t sensor, std::uint32_t other) const {
        return !(bodies[sensor].isStatic() && bodies[other].isStatic()) && passFilters(sensor, other);
    }

    /// Whether a joint that prevents collision joins the rigid `body` to `other`, or to an anchor of it.
    [[nodiscard]] bool isJoinedTo(std::uint32_t body, std::uint32_t other) const {
        const Deformable* deformable = bodies.deformableOf(bodies[other]);
        if (deformable == nullptr) return joints.preventsCollision(body, other);
        return std::ranges::any_of(deformable->anchors,
                                   [&](const Anchor& anchor) { return joints.preventsCollision(body, anchor.body); });
    }

private:
    [[nodiscard]] bool passFilters(std::uint32_t a, std::uint32_t b) const {
        const Filter& filterA = bodies.properties(a).filter;
        const Filter& filterB = bodies.properties(b).filter;
        return (filterA.category & filterB.mask) != 0 && (filterB.category & filterA.mask) != 0 && !areJoined(a, b);
    }
    /// A joint on a rope or cloth exempts only its own particle, and so not the body.
    [[nodiscard]] bool areJoined(std::uint32_t a, std::uint32_t b) const {
        const Deformable* ofA = bodies.deformableOf(bodies[a]);
        const Deformable* ofB = bodies.deformableOf(bodies[b]);
        if ((ofA != nullptr && ofA->embedding() == nullptr) || (ofB != nullptr && ofB->embedding() == nullptr))
            return false;
        if (ofA == nullptr) return isJoinedTo(a, b);
        return std::ranges::any_of(ofA->anchors, [&](const Anchor& anchor) { return isJoinedTo(anchor.body, b); });
    }
};

}  // namespace sinew
