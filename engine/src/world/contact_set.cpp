#include "world/contact_set.hpp"

#include <cassert>

namespace sinew {

void ContactSet::add(ContactPair pair) {
    assert(!pair.touching && pair.a != pair.b);
    pairs_.push_back(std::move(pair));
    if (awakeCount_ + 1 < pairs_.size()) std::swap(pairs_.back(), pairs_[awakeCount_]);
    ++awakeCount_;
}

void ContactSet::remove(std::size_t index) {
    setTouching(index, false);
    if (index < awakeCount_) {
        if (index != --awakeCount_) pairs_[index] = std::move(pairs_[awakeCount_]);
        index = awakeCount_;
    }
    if (index + 1 != pairs_.size()) pairs_[index] = std::move(pairs_.back());
    pairs_.pop_back();
}

void ContactSet::setTouching(std::size_t index, bool touching) {
    ContactPair& pair = pairs_[index];
    if (pair.touching == touching) return;
    pair.touching = touching;
    touchChanges_.push_back({std::minmax(pair.entityA, pair.entityB), touching ? 1 : -1, pair.hasParticle});
}

void ContactSet::promoteAwakePairs(const IslandSet& islands) {
    for (std::size_t i = awakeCount_; i < pairs_.size(); ++i) {
        if (!islands.isAwake(pairs_[i].a) && !islands.isAwake(pairs_[i].b)) continue;
        if (i != awakeCount_) std::swap(pairs_[i], pairs_[awakeCount_]);
        ++awakeCount_;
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
    if (editedBodies_.empty()) return;
    for (std::size_t i = pairs_.size(); i-- > 0;) {
        ContactPair& pair = pairs_[i];
        if (editOf(pair.a) == BodyEdit::None && editOf(pair.b) == BodyEdit::None) continue;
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
}

/// A pair that was dropped and found again in one step, or one particle touching as another leaves, is no event.
void ContactSet::publishEvents() {
    events_.clear();
    std::ranges::sort(touchChanges_, {}, &TouchChange::entities);
    for (auto next = touchChanges_.begin(); next != touchChanges_.end();) {
        const EntityPair entities = next->entities;
        int change = 0;
        int particleChange = 0;
        for (; next != touchChanges_.end() && next->entities == entities; ++next)
            (next->hasParticle ? particleChange : change) += next->change;
        if (particleChange != 0) {
            int& count = touchingParticles_[entities];
            change += (count + particleChange > 0 ? 1 : 0) - (count > 0 ? 1 : 0);
            count += particleChange;
            assert(count >= 0);
            if (count == 0) touchingParticles_.erase(entities);
        }
        if (change != 0 && entities.first != entities.second)
            events_.push_back({entities.first, entities.second, change > 0});
    }
    touchChanges_.clear();
}

std::size_t ContactSet::bytes() const {
    std::size_t bytes = pairs_.size() * sizeof(ContactPair);
    for (const ContactPair& pair : pairs_) {
        bytes += pair.cache.manifolds.size() * sizeof(Manifold) + pair.cache.subShapes.size() * sizeof(SubShapeCache);
    }
    return bytes;
}

bool ContactSet::isValid(const IslandSet& islands, const BroadPhase& broadPhase) const {
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
        const ContactPair& pair = pairs_[i];
        if (!broadPhase.arePaired(pair.a, pair.b)) return false;
        if (i >= awakeCount_ && (islands.isAwake(pair.a) || islands.isAwake(pair.b))) return false;
    }
    return editedBodies_.empty() && touchChanges_.empty();
}

}  // namespace sinew
