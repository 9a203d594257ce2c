#include "world/contact_set.hpp"

#include <cassert>
#include <sinew/internal/portable_sort.hpp>
#include <tuple>

namespace sinew {

void ContactSet::add(ContactPair pair) {
    assert(!pair.touching && pair.a != pair.b);
    pair.id = lists_.add(pair.a, pair.b);
    lists_.setIndex(pair.id, pairs_.size());
    pairs_.push_back(std::move(pair));
    swapPairs(pairs_.size() - 1, awakeCount_++);
}

void ContactSet::remove(std::size_t index) {
    endTouch(index);
    if (index < awakeCount_) {
        swapPairs(index, --awakeCount_);
        index = awakeCount_;
    }
    swapPairs(index, pairs_.size() - 1);
    lists_.remove(pairs_.back().id, pairs_.back().a, pairs_.back().b);
    pairs_.pop_back();
}

void ContactSet::swapPairs(std::size_t first, std::size_t second) {
    if (first == second) return;
    std::swap(pairs_[first], pairs_[second]);
    lists_.setIndex(pairs_[first].id, first);
    lists_.setIndex(pairs_[second].id, second);
}

void ContactSet::beginTouch(std::size_t index, const FirstTouch& touch) {
    const ContactPair& pair = pairs_[index];
    beginnings_.push_back({std::minmax(pair.entityA, pair.entityB),
                           {pair.a, pair.b},
                           pair.id,
                           beginnings_.size(),
                           touch.swappedIf(pair.entityB < pair.entityA)});
}

void ContactSet::endTouch(std::size_t index) { setTouching(pairs_[index], false); }

void ContactSet::setTouching(ContactPair& pair, bool touching) {
    if (pair.touching == touching) return;
    pair.touching = touching;
    for (const std::uint32_t body : {pair.a, pair.b}) {
        if (body >= touchCounts_.size()) touchCounts_.resize(body + 1);
        touchCounts_[body] += touching ? 1 : -1;
    }
    touchChanges_.push_back({std::minmax(pair.entityA, pair.entityB), touching ? 1 : -1, pair.hasParticle});
}

void ContactSet::promoteAwakePairs(const IslandSet& islands) {
    for (std::size_t i = awakeCount_; i < pairs_.size(); ++i) {
        if (!islands.isAwake(pairs_[i].a) && !islands.isAwake(pairs_[i].b)) continue;
        swapPairs(i, awakeCount_++);
    }
}

void ContactSet::partition(const IslandSet& islands) {
    awakeCount_ = 0;
    promoteAwakePairs(islands);
}

void ContactSet::noteEdit(std::uint32_t body, BodyEdit edit) {
    if (body >= edits_.size()) edits_.resize(body + 1, BodyEdit::None);
    if (edits_[body] == BodyEdit::None) editedBodies_.push_back(body);
    edits_[body] = std::max(edits_[body], edit);
}

void ContactSet::applyEdits(IslandSet& islands, BroadPhase& broadPhase) {
    for (const std::uint32_t body : editedBodies_)
        forEachPairOf(body, [&](std::size_t index) { editedPairs_.push_back(index); });
    portable::sortUnique(editedPairs_, std::greater{});
    for (const std::size_t i : editedPairs_) {
        ContactPair& pair = pairs_[i];
        islands.wake(pair.a);
        islands.wake(pair.b);
        pair.mayStartInside = true;
        if (!isCurrent(pair)) remove(i);
    }
    for (const std::uint32_t body : editedBodies_) {
        if (edits_[body] == BodyEdit::Replaced) broadPhase.forgetPairs(body);
        edits_[body] = BodyEdit::None;
    }
    editedBodies_.clear();
    editedPairs_.clear();
}

/// A pair that was dropped and found again in one step, or one particle touching as another leaves, is no change.
int ContactSet::netChangeOf(const EntityPair& entities, std::span<const TouchChange> changes) {
    int change = 0;
    int particleChange = 0;
    for (const TouchChange& each : changes) (each.hasParticle ? particleChange : change) += each.change;
    if (particleChange == 0) return change;
    int& count = touchingParticles_[entities];
    change += (count + particleChange > 0 ? 1 : 0) - (count > 0 ? 1 : 0);
    count += particleChange;
    assert(count >= 0);
    if (count == 0) touchingParticles_.erase(entities);
    return change;
}

/// The earliest of their touches, with the impulse of all.
ContactEvent ContactSet::beginningOf(const EntityPair& entities) const {
    const auto touches = std::ranges::equal_range(beginnings_, entities, {}, &Beginning::entities);
    ContactEvent event = touches.front().touch.asEvent(entities);
    for (const Beginning& later : touches.next()) event.impulse += later.touch.impulse;
    return event;
}

void ContactSet::publishEvents(std::span<const ContactEvent> ofSensors) {
    // Threads find them in any order, so no two keys may be equal.
    portable::sort(beginnings_, {}, [](const Beginning& each) {
        return std::tie(each.entities, each.touch.time, each.bodies.a, each.bodies.b, each.order);
    });
    for (const Beginning& each : beginnings_) {
        assert(pairs_[indexOf(each.pair)].id == each.pair && "no pair parts after the step's first search");
        setTouching(pairs_[indexOf(each.pair)], true);
    }

    events_.clear();
    portable::sort(touchChanges_, {}, &TouchChange::entities);
    auto sensed = ofSensors.begin();
    for (auto first = touchChanges_.begin(), last = first; first != touchChanges_.end(); first = last) {
        const EntityPair entities = first->entities;
        while (last != touchChanges_.end() && last->entities == entities) ++last;
        const int change = netChangeOf(entities, {first, last});
        if (change == 0 || entities.first == entities.second) continue;
        // When a body becomes a sensor, or ceases to be one, the end of one kind comes before the beginning of the
        // other.
        const auto comesFirst = [&](const EntityPair& pair) { return change > 0 ? pair <= entities : pair < entities; };
        for (; sensed != ofSensors.end() && comesFirst({sensed->a, sensed->b}); ++sensed) events_.push_back(*sensed);
        events_.push_back(change > 0 ? beginningOf(entities) : ContactEvent{entities.first, entities.second});
    }
    events_.insert(events_.end(), sensed, ofSensors.end());
    touchChanges_.clear();
    beginnings_.clear();
}

std::size_t ContactSet::bytes() const {
    std::size_t bytes = pairs_.size() * sizeof(ContactPair) + lists_.bytes() + touchCounts_.size() * sizeof(int);
    for (const ContactPair& pair : pairs_) {
        bytes += pair.cache.manifolds.size() * sizeof(Manifold) + pair.cache.subShapes.size() * sizeof(SubShapeCache);
    }
    return bytes;
}

bool ContactSet::isValid(const IslandSet& islands, const BroadPhase& broadPhase) const {
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
        const ContactPair& pair = pairs_[i];
        if (!broadPhase.arePaired(pair.a, pair.b) || indexOf(pair.id) != i) return false;
        if (i >= awakeCount_ && (islands.isAwake(pair.a) || islands.isAwake(pair.b))) return false;
    }
    return editedBodies_.empty() && touchChanges_.empty();
}

}  // namespace sinew
