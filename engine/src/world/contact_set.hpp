// Owns the contact pairs, and turns changes in which of them touch into events.
//
// Pairs with an awake body come first, so that a step never looks at the others.
#pragma once

#include <map>
#include <sinew/world.hpp>

#include "collision/narrow_phase.hpp"
#include "world/broad_phase.hpp"
#include "world/first_touch.hpp"
#include "world/island_set.hpp"
#include "world/pair_lists.hpp"

namespace sinew {

/// Two bodies whose fat AABBs overlap. A is the larger, or a mesh. What each step reads is in the first two cache
/// lines.
struct alignas(64) ContactPair {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    std::uint32_t id = 0;        ///< Given by `ContactSet::add`. Unlike its index, it lasts.
    bool touching = false;       ///< Kept by `ContactSet`.
    bool wasNear = true;         ///< It is new, or a deformable in it had contacts after the last solve.
    bool hasParticle = false;    ///< So its two entities may have other pairs.
    bool mayStartInside = true;  ///< It is new or edited, and a soft solid in it has not been seen clear of the other.
    ContactCache cache{};
    BodyId entityA{};  ///< Kept for the last event, when a body has gone.
    BodyId entityB{};
};

/// What has been done to a body between steps.
enum class BodyEdit : std::uint8_t {
    None,
    Moved,     ///< Whatever is near it must wake.
    Replaced,  ///< That, and its pairs must be found again: it has gone, or collides differently.
};

class ContactSet {
public:
    /// It joins the awake pairs, at their end.
    void add(ContactPair pair);
    /// Only pairs at or after `index` move.
    void remove(std::size_t index);
    /// The pair counts as touching from `publishEvents` on. Until then each collision step may add to its impulse.
    void beginTouch(std::size_t index, const FirstTouch& touch);
    void endTouch(std::size_t index);

    [[nodiscard]] std::span<const ContactPair> pairs() const { return pairs_; }
    [[nodiscard]] std::size_t indexOf(std::uint32_t id) const { return lists_.indexOf(id); }
    ContactCache& cacheOf(std::size_t index) { return pairs_[index].cache; }
    /// Whether any pair of the body is `touching`.
    [[nodiscard]] bool isTouched(std::uint32_t body) const {
        return body < touchCounts_.size() && touchCounts_[body] > 0;
    }
    /// Calls `visit(index)`.
    void forEachPairOf(std::uint32_t body, const auto& visit) const { lists_.forEachOf(body, visit); }
    /// For the narrow phase to update their caches.
    std::span<ContactPair> awakePairs() { return std::span(pairs_).first(awakeCount_); }
    [[nodiscard]] std::span<const ContactPair> awakePairs() const { return std::span(pairs_).first(awakeCount_); }
    /// After bodies have woken. The awake pairs keep their indices, and the new ones follow.
    void promoteAwakePairs(const IslandSet& islands);
    /// After bodies have woken or slept.
    void partition(const IslandSet& islands);

    /// Edits wait for the next step's `applyEdits`.
    void noteEdit(std::uint32_t body, BodyEdit edit);
    void applyEdits(IslandSet& islands, BroadPhase& broadPhase);
    /// False for a pair that the next `applyEdits` will drop.
    [[nodiscard]] bool isCurrent(const ContactPair& pair) const {
        return editOf(pair.a) != BodyEdit::Replaced && editOf(pair.b) != BodyEdit::Replaced;
    }

    /// Replaces the events by the net changes since the last call, and those of the sensors, which are in order of
    /// pair.
    void publishEvents(std::span<const ContactEvent> ofSensors);
    [[nodiscard]] const std::vector<ContactEvent>& events() const { return events_; }

    [[nodiscard]] std::size_t bytes() const;
    /// At the end of a step: each pair's boxes overlap, and those with an awake body are among the awake pairs.
    [[nodiscard]] bool isValid(const IslandSet& islands, const BroadPhase& broadPhase) const;

private:
    struct TouchChange {
        EntityPair entities;
        int change;  ///< 1 or -1
        bool hasParticle;
    };
    struct Beginning {
        EntityPair entities;
        BodyPair bodies;
        std::uint32_t pair;  ///< Its id.
        std::size_t order;   ///< In which they came, which for one pair is that of the collision steps.
        FirstTouch touch;    ///< Its normal is from the first entity.
    };

    void setTouching(ContactPair& pair, bool touching);
    void swapPairs(std::size_t first, std::size_t second);
    [[nodiscard]] int netChangeOf(const EntityPair& entities, std::span<const TouchChange> changes);
    [[nodiscard]] ContactEvent beginningOf(const EntityPair& entities) const;

    [[nodiscard]] BodyEdit editOf(std::uint32_t body) const {
        return body < edits_.size() ? edits_[body] : BodyEdit::None;
    }

    std::vector<ContactPair> pairs_;
    std::size_t awakeCount_ = 0;
    PairLists lists_;
    std::vector<int> touchCounts_;  ///< For each body, as far as the last that has touched: its touching pairs.
    std::vector<BodyEdit> edits_;   ///< For each body, as far as the last that has had one.
    std::vector<std::uint32_t> editedBodies_;
    std::vector<std::size_t> editedPairs_;  ///< Scratch for `applyEdits`.
    std::vector<TouchChange> touchChanges_;
    std::vector<Beginning> beginnings_;
    std::map<EntityPair, int> touchingParticles_;  ///< How many pairs touch, between entities that can have several.
    std::vector<ContactEvent> events_;
};

}  // namespace sinew
