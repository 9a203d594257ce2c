#include "world/generations.hpp"

#include <sinew/internal/shared_handles.hpp>

#include "world/simulation.hpp"

namespace sinew {

std::atomic<std::uint32_t>& GenerationSource::processCount() {
    static std::atomic<std::uint32_t> count{0};
    return count;
}

SharedHandles::SharedHandles() : generation_(GenerationSource().next()) {}

void SharedHandles::apply(World& world, const std::function<void()>& edit) const {
    // The world is not const, and so neither is what it owns.
    EntitySet& entities = const_cast<Simulation&>(world.internals()).state.entities;
    entities.generations().fix(generation_);
    try {
        edit();
    } catch (...) {
        entities.generations().fix(0);
        throw;
    }
    entities.generations().fix(0);
}

}  // namespace sinew
