// The bodies of the public API, and their handles.
#pragma once

#include <cassert>
#include <sinew/error.hpp>
#include <string>
#include <string_view>

#include "world/cooked_shape.hpp"
#include "world/free_list.hpp"
#include "world/generations.hpp"

namespace sinew {

/// What a solid that can break remembers of its treatment.
struct Damage {
    double impactEnergy = 0;  ///< J so far, of an impact that was still going on after `impactStep`
    std::uint64_t impactStep = 0;
    std::uint64_t holdsUntil = 0;  ///< A new piece does not break before this step.
    double borneStrain = 0;  ///< The least that its peak stretch has been since it was made, or last failed to tear.
};

/// What a `BodyId` names: one `Body`, or one for each loose particle. Anchors are not listed.
struct Entity {
    /// As it was added, without its particles, deformation or dents, and with each link's length. Null in an empty
    /// slot.
    std::shared_ptr<const BodyDef> def{};
    std::shared_ptr<const CookedShape> shape{};
    double softness = 0;
    std::vector<std::uint32_t> bodies{};
    std::optional<Pose> target{};    ///< Of a kinematic body's shape, for the end of the coming step.
    std::optional<BodyId> origin{};  ///< Of a piece: the body that was added, and that it comes from.
    Damage damage{};

    [[nodiscard]] bool isParticles() const { return def->type == BodyType::Particles; }
};

[[noreturn]] inline void throwStaleHandle(std::string_view name) {
    throw Error(std::string(name) +
                " is a stale handle: it was removed, is of another world, or was made after a snapshot that has "
                "since been restored");
}

/// A slot gets a new generation each time that it is filled, so a handle never names another entity.
class EntitySet {
public:
    /// The entity is empty until it is built.
    BodyId add() {
        const std::uint32_t index = free_.allocate(slots_);
        slots_[index].generation = generations_.next();
        return idOf(index);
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
    /// In rising order.
    [[nodiscard]] std::vector<BodyId> ids() const {
        std::vector<BodyId> found;
        for (std::uint32_t index = 0; index < slots_.size(); ++index) {
            if (slots_[index].entity.def) found.push_back(idOf(index));
        }
        return found;
    }
    /// Throws `Error` for a stale handle, calling it `name`.
    [[nodiscard]] const Entity& at(BodyId id, std::string_view name = "body") const {
        if (!contains(id)) throwStaleHandle(name);
        return slots_[id.index].entity;
    }
    GenerationSource& generations() { return generations_; }
    [[nodiscard]] std::size_t bytes() const { return slots_.size() * (sizeof(Slot) + 32); }

private:
    struct Slot {
        std::uint32_t generation = 0;
        Entity entity{};
    };

    std::vector<Slot> slots_;
    FreeList free_;
    GenerationSource generations_;
};

}  // namespace sinew
