// All that a world is. It is plain values, so a snapshot is a copy.
#pragma once

#include <sinew/world.hpp>

#include "classic/classic.hpp"
#include "collision/narrow_phase.hpp"
#include "world/models.hpp"

namespace sinew {

/// The indices of empty slots. The lowest is reused first, which keeps things in the order that they were made.
class FreeSlots {
public:
    template <class T>
    std::uint32_t take(std::vector<T>& items) {
        if (free_.empty()) {
            items.emplace_back();
            return static_cast<std::uint32_t>(items.size() - 1);
        }
        std::ranges::pop_heap(free_, std::greater{});
        const std::uint32_t index = free_.back();
        free_.pop_back();
        return index;
    }
    void give(std::uint32_t index) {
        free_.push_back(index);
        std::ranges::push_heap(free_, std::greater{});
    }

private:
    std::vector<std::uint32_t> free_;
};

/// A body of the public API.
struct Entity {
    std::uint32_t generation = 0;
    /// As it was added, without its particles or deformation. Null in an empty slot.
    std::shared_ptr<const BodyDef> def{};
    std::shared_ptr<const Model> model{};
    double softness = 0;
    std::vector<std::uint32_t> members{};  ///< One body, or one for each particle.
    std::vector<std::uint32_t> links{};    ///< The joints between its particles.

    [[nodiscard]] bool isParticles() const { return def->type == BodyType::Particles; }
};

/// What has been done to a body since the last step.
enum class Change : std::uint8_t {
    None,
    Moved,    ///< Whatever is near it must wake.
    Renewed,  ///< That, and its pairs must be found again.
};

/// A pose that a body has stayed near.
struct Calm {
    Pose pose{};
    float time = 0;  ///< s
};

/// What the solver has no need to know of a body.
struct BodyRecord {
    double mass = 0;  ///< kg; a pinned particle has one too
    Vec3 force{0};    ///< N, in every step
    Filter filter{};
    bool isParticle = false;
    Change change = Change::None;
    std::uint32_t target = kNoIndex;  ///< The joint that draws a particle.
    std::vector<std::uint32_t> joints{};
    Calm calm{};
};

/// The public side of a joint. Links and targets have none.
struct JointRecord {
    std::uint32_t generation = 0;
    std::shared_ptr<const JointDef> def{};
};

/// Two bodies whose reserved boxes overlap. A is the larger, or a surface.
struct Pair {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    bool touching = false;
    bool ofParticles = false;  ///< One of them is a particle, so its owners may have other pairs.
    bool tangled = false;      ///< They are deep in each other. Only grips heed it.
    ContactCache cache{};
    std::vector<Grip> grips{};  ///< For each manifold, if a body is soft.
    double mileage = 0;         ///< m, the sum of the soft bodies' at the last search
    BodyId ownerA{};
    BodyId ownerB{};
};

struct WorldState {
    Settings settings;
    std::uint64_t steps = 0;
    Dynamics dynamics;
    std::vector<Entity> entities;
    std::vector<BodyRecord> records;         ///< For each body.
    std::vector<JointRecord> jointRecords;   ///< For each joint.
    std::vector<classic::Cluster> clusters;  ///< For each body, under the classic solver.
    FreeSlots freeEntities, freeBodies, freeSofts, freeJoints;
    std::vector<std::uint32_t> pushed;  ///< Bodies with a force for this step only.

    AabbTree movingTree, staticTree;
    /// Each body's reserved box when pairs were last found. Two bodies have a pair exactly if these overlap, so no
    /// table of pairs is needed.
    std::vector<CompactBox> pairedBoxes;
    std::vector<std::uint32_t> reboxed;
    std::vector<std::uint32_t> changed;
    std::vector<Pair> pairs;
    std::size_t awakePairs = 0;  ///< They come first.
    bool rosterStale = false;    ///< Something has woken, slept, come or gone since the lists of the awake were made.

    std::map<std::pair<BodyId, BodyId>, int> touchingParticles;  ///< How many pairs touch, for bodies with several.
    std::vector<ContactEvent> events;

    [[nodiscard]] bool isClassic() const { return settings.solver == Solver::Classic; }
    /// s. The classic solver does not look ahead.
    [[nodiscard]] double lookahead() const { return isClassic() ? 0 : dynamics.stepTime; }
    [[nodiscard]] BodyId ownerOf(std::uint32_t body) const {
        const std::uint32_t owner = dynamics.bodies[body].owner;
        return {owner, entities[owner].generation};
    }
    [[nodiscard]] AabbTree& treeOf(const Body& body) {
        return body.mobility == Mobility::Static ? staticTree : movingTree;
    }
    /// Whether the pair's bodies are still those that it was made for.
    [[nodiscard]] bool isCurrent(const Pair& pair) const {
        return records[pair.a].change != Change::Renewed && records[pair.b].change != Change::Renewed;
    }
    /// Standing still.
    [[nodiscard]] Mover moverOf(std::uint32_t index) const {
        const Body& body = dynamics.bodies[index];
        Mover mover = moverAt(*body.collider, body.pose());
        if (body.soft != kNoIndex) mover.cells = &dynamics.softs[body.soft].cells();
        return mover;
    }
};

template <class Slot, class Handle>
bool isLive(const std::vector<Slot>& slots, Handle handle) {
    return handle.index < slots.size() && slots[handle.index].generation == handle.generation &&
           slots[handle.index].def;
}

/// Throws `Error` for a stale handle, calling it `name`. So does the next.
template <class Slot, class Handle>
void requireLive(const std::vector<Slot>& slots, Handle handle, std::string_view name) {
    if (isLive(slots, handle)) return;
    throw Error(std::string(name) + " is a stale handle: it was removed, or never was in this world");
}

const Entity& entityOf(const WorldState& state, BodyId body, std::string_view name = "body");

}  // namespace sinew
