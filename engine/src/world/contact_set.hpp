// Owns the contact pairs, and turns changes in which of them touch into events.
//
// Pairs with an awake body come first, so that a step never looks at the others.
#pragma once

#include <map>
#include <sinew/world.hpp>

#include "collision/narrow_phase.hpp"
#include "world/broad_phase.hpp"
#include "world/island_set.hpp"

namespace sinew {

/// Two bodies whose fat AABBs overlap. A is the larger, or a mesh.
struct ContactPair {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    bool touching = false;       ///< Set by `ContactSet::setTouching`.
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
    void setTouching(std::size_t index, bool touching);

    [[nodiscard]] std::span<const ContactPair> pairs() const { return pairs_; }
    /// For the narrow phase to update their caches.
    std::span<ContactPair> awakePairs() { return std::span(pairs_).first(awakeCount_); }
    [[nodiscard]] std::span<const ContactPair> awakePairs() const { return std::span(pairs_).first(awakeCount_); }
    /// After bodies have woken. The awake pairs keep their indices, and the new ones follow.
    void promoteAwakePairs(const IslandSet& islands);
    /// After bodies have woken or slept.
    void partition(const IslandSet& islands);

    /// Finding a body's pairs takes a scan of them all, so edits wait for the next step's `applyEdits`.
    void noteEdit(std::uint32_t body, BodyEdit edit);
    void applyEdits(IslandSet& islands, BroadPhase& broadPhase);
    /// False for a pair that the next `applyEdits` will drop.
    [[nodiscard]] bool isCurrent(const ContactPair& pair) const {
        return editOf(pair.a) != BodyEdit::Replaced && editOf(pair.b) != BodyEdit::Replaced;
    }

    /// Replaces the events by the net changes since the last call.
    void publishEvents();
    [[nodiscard]] const std::vector<ContactEvent>& events() const { return events_; }

    [[nodiscard]] std::size_t bytes() const;
    /// At the end of a step: each pair's boxes overlap, and those with an awake body are among the awake pairs.
    [[nodiscard]] bool isValid(const IslandSet& islands, const BroadPhase& broadPhase) const;

private:
    using EntityPair = std::pair<BodyId, BodyId>;
    struct TouchChange {
        EntityPair entities;
        int change;  ///< 1 or -1
        bool hasParticle;
    };

    [[nodiscard]] BodyEdit editOf(std::uint32_t body) const {
        return body < edits_.size() ? edits_[body] : BodyEdit::None;
    }

    std::vector<ContactPair> pairs_;
    std::size_t awakeCount_ = 0;
    std::vector<BodyEdit> edits_;  ///< For each body, as far as the last that has had one.
    std::vector<std::uint32_t> editedBodies_;
    std::vector<TouchChange> touchChanges_;
    std::map<EntityPair, int> touchingParticles_;  ///< How many pairs touch, between entities that can have several.
    std::vector<ContactEvent> events_;
};

}  // namespace sinew
