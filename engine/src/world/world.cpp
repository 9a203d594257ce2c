// The public calls on the whole world: each checks its arguments, and only then changes anything.
#include <sinew/internal/crowds.hpp>
#include <sinew/internal/portable_sort.hpp>
#include <sinew/world.hpp>

#include "geometry/float_mode.hpp"
#include "world/simulation.hpp"
#include "world/validation.hpp"

namespace sinew {
namespace {

Settings checked(const Settings& settings) {
    validate(settings);
    return settings;
}

void wakeEveryBody(WorldState& state) {
    for (std::uint32_t body = 0; body < state.bodies.size(); ++body) state.islands.wake(body);
}

}  // namespace

World::World(const Settings& settings) : simulation_(std::make_unique<Simulation>(checked(settings))) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

void World::step() {
    // The workers start within a step, so all threads compute in one mode.
    const DefaultFloatMode mode;
    requireNoCrowd(*this);
    simulation_->state.placed.clear();
    simulation_->step();
}

double World::time() const { return static_cast<double>(simulation_->state.steps) / settings().rate; }
const Settings& World::settings() const { return simulation_->state.settings; }

void World::setGravity(const Vec3& gravity) {
    requireVector(gravity, kMaxSpeed, "gravity");
    WorldState& state = simulation_->state;
    if (gravity == state.settings.gravity) return;
    state.settings.gravity = gravity;
    wakeEveryBody(state);
}

void World::setMaxSubstepRate(double rate) {
    requireWithin(rate, allowed::kSubstepRate, "max substep rate");
    WorldState& state = simulation_->state;
    if (rate == state.settings.maxSubstepRate) return;
    state.settings.maxSubstepRate = rate;
    wakeEveryBody(state);
}

const std::vector<ContactEvent>& World::events() const { return simulation_->state.contacts.events(); }

const std::vector<Fracture>& World::fractures() const { return simulation_->state.fractures; }

std::vector<BodyId> World::overloaded() const {
    const WorldState& state = simulation_->state;
    std::vector<BodyId> found;
    for (const std::uint32_t index : state.islands.awakeBodies()) {
        const Body& body = state.bodies[index];
        if (body.overloaded && body.isDynamic() && state.islands.isAwake(index)) found.push_back(state.idOf(index));
    }
    portable::sortUnique(found);
    return found;
}

Snapshot World::snapshot() const {
    Snapshot snapshot;
    snapshot.state_ = std::make_shared<const WorldState>(simulation_->state);
    return snapshot;
}

void World::restore(const Snapshot& snapshot) {
    if (!snapshot.state_) throw Error("snapshot is empty");
    WorldState restored = *snapshot.state_;
    restored.settings.threads = settings().threads;
    simulation_->state = std::move(restored);
}

std::size_t Snapshot::bytes() const {
    if (!state_) return 0;
    return sizeof(WorldState) + state_->entities.bytes() + state_->bodies.bytes() + state_->joints.bytes() +
           state_->broadPhase.bytes() + state_->contacts.bytes() + state_->islands.bytes() +
           state_->classicParticles.bytes() + state_->sensors.bytes();
}

}  // namespace sinew
