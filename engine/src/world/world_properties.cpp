// The public calls that change one property of a body, without remaking it.
#include <sinew/world.hpp>

#include "world/deformables.hpp"
#include "world/entities.hpp"
#include "world/simulation.hpp"
#include "world/validation.hpp"

namespace sinew {
namespace {

/// A definition is shared with snapshots, so it is replaced by a copy.
template <class T>
void redefine(Entity& entity, T BodyDef::* member, const T& value) {
    auto def = std::make_shared<BodyDef>(*entity.def);
    (*def).*member = value;
    entity.def = std::move(def);
}

}  // namespace

void World::setFriction(BodyId body, double friction) {
    WorldState& state = simulation_->state;
    const Entity& entity = state.entities.at(body);
    requireWithin(friction, allowed::kCoefficient, "friction");
    if (friction == entity.def->friction) return;
    redefine(state.entities[body.index], &BodyDef::friction, friction);
    for (const std::uint32_t index : entity.bodies) {
        state.bodies[index].friction = static_cast<float>(friction);
        state.contacts.forEachPairOf(index, [&](std::size_t pair) {
            const ContactPair& ends = state.contacts.pairs()[pair];
            for (Manifold& manifold : state.contacts.cacheOf(pair).manifolds)
                manifold.friction = frictionOf(state.bodies[ends.a], state.bodies[ends.b]);
        });
        noteEdit(state, index, BodyEdit::Moved);
    }
}

// What is at rest cannot bounce, so nothing need wake.
void World::setRestitution(BodyId body, double restitution) {
    WorldState& state = simulation_->state;
    const Entity& entity = state.entities.at(body);
    requireWithin(restitution, allowed::kFraction, "restitution");
    if (restitution == entity.def->restitution) return;
    redefine(state.entities[body.index], &BodyDef::restitution, restitution);
    for (const std::uint32_t index : entity.bodies) state.bodies[index].restitution = static_cast<float>(restitution);
    // A soft solid bounces by being less damped.
    if (isSoftSolid(state.settings, entity.def->type, entity.softness))
        setMaterial(*state.bodies.deformableOf(state.bodies[entity.bodies[0]]), entity, entity.softness);
}

void World::setFilter(BodyId body, const Filter& filter) {
    WorldState& state = simulation_->state;
    const Entity& entity = state.entities.at(body);
    if (filter.category == entity.def->filter.category && filter.mask == entity.def->filter.mask) return;
    redefine(state.entities[body.index], &BodyDef::filter, filter);
    for (const std::uint32_t index : entity.bodies) {
        state.bodies.setFilter(index, filter);
        noteEdit(state, index, BodyEdit::Replaced);
    }
}

void World::setUserValue(BodyId body, std::uint64_t value) {
    if (value != userValue(body)) redefine(simulation_->state.entities[body.index], &BodyDef::userValue, value);
}

std::uint64_t World::userValue(BodyId body) const { return simulation_->state.entities.at(body).def->userValue; }

}  // namespace sinew
