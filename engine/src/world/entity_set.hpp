// The bodies of the public API, and their handles.
#pragma once

#include <cassert>
#include <sinew/error.hpp>
#include <string>
#include <string_view>

#include "world/cooked_shape.hpp"
#include "world/free_list.hpp"

namespace sinew {

/// What a `BodyId` names: one `Body`, or one for each loose particle. Anchors are not listed.
struct Entity {
    /// As it was added, without its particles or deformation, and with each link's length. Null in an empty slot.
    std::shared_ptr<const BodyDef> def{};
    std::shared_ptr<const CookedShape> shape{};
    double softness = 0;
    std::vector<std::uint32_t> bodies{};

    [[nodiscard]] bool isParticles() const { return def->type == BodyType::Particles; }
};

[[noreturn]] inline void throwStaleHandle(std::string_view name) {
    throw Error(std::string(name) + " is a stale handle: it was removed, or never was in this world");
}

/// A slot's generation rises each time that it is filled, so a handle never names a later entity.
class EntitySet {
public:
    /// The entity is empty until it is built.
    BodyId add() {
        const std::uint32_t index = free_.allocate(slots_);
        return {index, ++slots_[index].generation};
    }
    void remove(std::uint32_t index) {
        assert(slots_[index].entity.bodies.empty());
        free_.release(index);
    }

    Entity& operator[](std::uint32_t index) { return slots_[index].entity; }
    const Entity& operator[](std::uint32_t index) const { return slots_[index].entity; }
    [[nodiscard]] BodyId idOf(std::uint32_t index) const { return {index, slots_[index].generation}; }
    [[nodiscard]] bool contains(BodyId id) const {
        return id.index < slots_.size() && slots_[id.index].generation == id.generation && slots_[id.index].entity.def;
    }
    /// Throws `Error` for a stale handle, calling it `name`.
    [[nodiscard]] const Entity& at(BodyId id, std::string_view name = "body") const {
        if (!contains(id)) throwStaleHandle(name);
        return slots_[id.index].entity;
    }
    [[nodiscard]] std::size_t bytes() const { return slots_.size() * (sizeof(Slot) + 32); }

private:
    struct Slot {
        std::uint32_t generation = 0;
        Entity entity{};
    };

    std::vector<Slot> slots_;
    FreeList free_;
};

}  // namespace sinew
