#include "world/contact_updater.hpp"

#include <sinew/internal/portable_sort.hpp>

#include "wide/prefetch.hpp"
#include "world/couplings.hpp"
#include "world/manifold_reuse.hpp"
#include "world/swept_body.hpp"

namespace sinew {
namespace {

/// So that a block stays in the first cache through its stages.
constexpr std::size_t kPairsPerBlock = 32;
/// Pairs. Their bodies lie scattered in memory, and are asked for this far ahead.
constexpr std::size_t kPrefetchDistance = 6;
constexpr std::size_t kPrefetchedSubShapes = 8;

/// Some of a block's pairs.
class PairList {
public:
    /// It does not branch.
    void addIf(bool condition, std::uint32_t index) {
        indices_[count_] = index;
        count_ += std::size_t{condition};
    }
    [[nodiscard]] std::span<const std::uint32_t> indices() const { return std::span(indices_).first(count_); }

private:
    std::array<std::uint32_t, kPairsPerBlock> indices_{};
    std::size_t count_ = 0;
};

/// Nor do these. A search reads the pair's third cache line too.
void prefetchIfSearched(const ContactPair& pair, bool isSearched) {
    prefetchLine(reinterpret_cast<const std::byte*>(&pair) + std::size_t{isSearched} * 2 * kCacheLine);
}

void prefetchFirstManifold(const ContactCache& cache) {
    static constexpr Manifold kNone;
    const std::array<const Manifold*, 2> either{cache.manifolds.data(), &kNone};
    prefetch(*either[std::size_t{cache.manifolds.empty()}]);
}

void prefetchForSearch(const ContactCache& cache) {
    for (std::size_t i = 1; i < cache.manifolds.size(); ++i) prefetch(cache.manifolds[i]);
    if (cache.subShapes.empty()) return;
    prefetch(cache.subShapes.front(), std::min(cache.subShapes.size(), kPrefetchedSubShapes) * sizeof(SubShapeCache));
}

/// The narrow phase measures B's motion against A, and has closed forms for a sphere as B.
bool shouldBeA(const Collider& a, const Collider& b) {
    if (a.isMesh() != b.isMesh()) return a.isMesh();
    return a.angularMotionRadius >= b.angularMotionRadius;
}

/// m of further margin. Bodies that fall together seem not to close, until the lower one lands within the step. Convex
/// ones would soon part again, but concave ones could end up hooked, so they look ahead by the motion that they share.
double sharedMotionMargin(const Body& a, const Body& b) {
    const float sharedSquared =
        std::min({glm::dot(a.linearMotion, a.linearMotion), glm::dot(b.linearMotion, b.linearMotion),
                  glm::dot(a.linearMotion, b.linearMotion)});
    return std::max(std::sqrt(std::max(sharedSquared, 0.0F)) - std::min(a.innerRadius, b.innerRadius) / 2, 0.0F);
}

/// m
double marginOf(const Speculation& speculation, const Body& a, const Body& b) {
    return speculation.forGravityScales(a.gravityScale, b.gravityScale).margin(std::min(a.innerRadius, b.innerRadius));
}

glm::vec3 fallDirectionOf(const WorldState& state, std::uint32_t index) {
    const Body& body = state.bodies[index];
    if (!body.isDynamic() || state.isClassic() || state.contacts.isTouched(index)) return glm::vec3{0};
    return unitOr(body.freeLinear(state.settings.gravity * double{body.gravityScale}), Vec3{0});
}

void searchPair(const WorldState& state, const Speculation& speculation, ContactPair& pair, NarrowPhase& narrowPhase,
                std::span<const CarrierPlane> carriers = {}) {
    const Body& a = state.bodies[pair.a];
    const Body& b = state.bodies[pair.b];
    SweptCollider sweptA = sweptOver(state.bodies, pair.a, speculation.time);
    SweptCollider sweptB = sweptOver(state.bodies, pair.b, speculation.time);
    double margin = marginOf(speculation, a, b);
    if (sweptA.parts().size() > 1 || sweptB.parts().size() > 1) {
        margin += sharedMotionMargin(a, b);
        sweptA.fallDirection = fallDirectionOf(state, pair.a);
        sweptB.fallDirection = fallDirectionOf(state, pair.b);
    }
    narrowPhase.findManifolds(sweptA, sweptB, margin, pair.cache, carriers);
    for (Manifold& manifold : pair.cache.manifolds) {
        manifold.friction = frictionOf(a, b);
        manifold.rollingArm = rollingArmOf(a, b);
    }
}

void refreshPair(const BodySet& bodies, const Speculation& speculation, ContactPair& pair) {
    const Body& a = bodies[pair.a];
    const Body& b = bodies[pair.b];
    const Mat3 rotationB = glm::mat3_cast(b.orientation);
    for (Manifold& manifold : pair.cache.manifolds) {
        const bool stacked =
            manifold.isSeated() && a.isDynamic() && b.isDynamic() && !turnAsOne(a, b, speculation.time);
        refreshManifold(manifold, a.orientation, rotationB, b.position - a.position, stacked ? kFixedArmFraction : 0);
    }
}

}  // namespace

void ContactUpdater::addNewPairs(WorldState& state, ThreadPool& pool) {
    state.broadPhase.findNewPairs(pool, newPairs_,
                                  [&](std::uint32_t a, std::uint32_t b) { return state.mayCollide(a, b); });
    newPairs_.forEach([&](BodyPair pair) {
        auto& [a, b] = pair;
        if (!shouldBeA(*state.bodies[a].collider, *state.bodies[b].collider)) std::swap(a, b);
        state.contacts.add(
            {.a = a,
             .b = b,
             .hasParticle = state.bodies.properties(a).isParticle || state.bodies.properties(b).isParticle,
             .entityA = state.idOf(a),
             .entityB = state.idOf(b)});
    });
}

void ContactUpdater::updatePairs(WorldState& state, ThreadPool& pool, const CollisionSteps* steps) {
    workers_.resize(pool.size());
    constraints_.clear();
    parted_.clear();
    const Speculation speculation = state.speculation(steps != nullptr ? steps->count() : 1);
    // Waking an island brings its pairs into play, and those may wake others.
    for (std::size_t done = 0; done < state.contacts.awakePairs().size();) {
        const std::span pairs = state.contacts.awakePairs();
        found_.fillBlocks(pool, pairs.size() - done, kPairsPerBlock,
                          [&](std::size_t first, std::size_t last, auto& list, std::size_t thread) {
                              const IndexRange block{static_cast<std::uint32_t>(done + first),
                                                     static_cast<std::uint32_t>(last - first)};
                              updateBlock(state, speculation, steps, pairs, block, workers_[thread], list);
                          });
        found_.appendTo(constraints_);
        done = pairs.size();
        if (runDeferred(state, steps == nullptr)) state.contacts.promoteAwakePairs(state.islands);
    }
    correctSeams(state, speculation, pool, steps == nullptr);
    std::vector<Approach>& approaches = approaches_[steps != nullptr ? 1 : 0];
    approaches.clear();
    for (Worker& worker : workers_) {
        approaches.insert(approaches.end(), worker.approaches.begin(), worker.approaches.end());
        worker.approaches.clear();
    }
    portable::sort(parted_, std::greater{});
    for (const std::size_t index : parted_) state.contacts.remove(index);
    state.broadPhase.clearMoveBuffer();
}

/// It first sorts the pairs by what they need, so that each kind of work is a loop with few branches to mispredict.
void ContactUpdater::updateBlock(const WorldState& state, const Speculation& speculation, const CollisionSteps* steps,
                                 std::span<ContactPair> pairs, IndexRange block, Worker& worker,
                                 std::vector<ContactConstraint>& constraints) {
    const BodySet& bodies = state.bodies;
    PairList toSearch;
    PairList toRefresh;
    PairList toList;
    for (std::uint32_t index = block.first; index < block.first + block.count; ++index) {
        const ContactPair& pair = pairs[index];
        if (steps != nullptr && !steps->isSelected(state, pair)) continue;
        // Another thread may be changing those pairs, but not their bodies.
        prefetch(pairs[std::min(index + 2 * kPrefetchDistance, pairs.size() - 1)], 2 * kCacheLine);
        const ContactPair& ahead = pairs[std::min(index + kPrefetchDistance, pairs.size() - 1)];
        prefetch(bodies[ahead.a], offsetof(Body, inverseGyration));
        prefetch(bodies[ahead.b], offsetof(Body, inverseGyration));
        if (!needsManifolds(state, pair, index, worker)) continue;
        prefetchFirstManifold(pair.cache);
        const Body& a = bodies[pair.a];
        const Body& b = bodies[pair.b];
        const bool reused = canReuseManifolds(pair.cache, a, b, marginOf(speculation, a, b), speculation.time);
        const bool hasPoints = !pair.cache.manifolds.empty();
        toSearch.addIf(!reused, index);
        prefetchIfSearched(pair, !reused);
        toRefresh.addIf(int{reused} + int{hasPoints} == 2, index);
        toList.addIf(int{!reused} + int{hasPoints} + int{pair.touching} > 0, index);
    }
    for (const std::uint32_t index : toRefresh.indices()) refreshPair(bodies, speculation, pairs[index]);
    const std::span searched = toSearch.indices();
    for (std::size_t i = 0; i < searched.size(); ++i) {
        if (i + 1 < searched.size()) prefetchForSearch(pairs[searched[i + 1]].cache);
        searchPair(state, speculation, pairs[searched[i]], worker.narrowPhase);
    }
    for (const std::uint32_t index : toList.indices()) {
        ContactPair& pair = pairs[index];
        const PairStatus status = listConstraints(state, speculation, pair, index, worker, constraints);
        if (status.needsSeamCheck) worker.seamCandidates.push_back(index);
        if (!(pair.touching && status.touching) && !pair.cache.manifolds.empty())
            worker.approaches.push_back(approachOf(bodies, pair));
    }
}

/// False for a pair that has parted, or that is a coupling.
inline bool ContactUpdater::needsManifolds(const WorldState& state, const ContactPair& pair, std::size_t index,
                                           Worker& worker) {
    using enum Deferred::Action;
    const BroadPhase& broadPhase = state.broadPhase;
    if ((broadPhase.hasMoved(pair.a) || broadPhase.hasMoved(pair.b)) && !broadPhase.arePaired(pair.a, pair.b)) {
        worker.deferred.push_back({Remove, index});
        return false;
    }
    if (!isCoupling(state.bodies, pair)) return true;
    // It finds its own contacts within the step, with whatever is near.
    if (state.islands.isAsleep(pair.a) || state.islands.isAsleep(pair.b)) worker.deferred.push_back({Wake, index});
    return false;
}

PairStatus ContactUpdater::listConstraints(const WorldState& state, const Speculation& speculation, ContactPair& pair,
                                           std::size_t index, Worker& worker,
                                           std::vector<ContactConstraint>& constraints) {
    using enum Deferred::Action;
    const PairStatus status = appendConstraints(state, speculation, pair, constraints);
    if (pair.touching && !status.touching) worker.deferred.push_back({EndTouch, index});
    if (!pair.cache.manifolds.empty() && (state.islands.isAsleep(pair.a) || state.islands.isAsleep(pair.b)))
        worker.deferred.push_back({Wake, index});
    return status;
}

/// Searches the pairs with ghost contacts again, and replaces their constraints, which must be in order of pair.
void ContactUpdater::correctSeams(WorldState& state, const Speculation& speculation, ThreadPool& pool,
                                  bool endTouches) {
    seamCandidates_.clear();
    for (Worker& worker : workers_) {
        seamCandidates_.insert(seamCandidates_.end(), worker.seamCandidates.begin(), worker.seamCandidates.end());
        worker.seamCandidates.clear();
    }
    const std::span seams = seamFinder_.find(state, speculation, seamCandidates_, constraints_, pool);
    if (seams.empty()) return;
    const std::span pairs = state.contacts.awakePairs();
    pool.forEachBlock(seams.size(), kPairsPerBlock, [&](std::size_t first, std::size_t last, std::size_t thread) {
        for (const SeamFinder::Seam& seam : seams.subspan(first, last - first)) {
            searchPair(state, speculation, pairs[seam.pair], workers_[thread].narrowPhase,
                       seamFinder_.carriersOf(seam));
        }
    });

    std::swap(constraints_, uncorrected_);
    constraints_.clear();
    auto next = uncorrected_.begin();
    for (const SeamFinder::Seam& seam : seams) {
        ContactPair& pair = pairs[seam.pair];
        const auto isOfPair = [&](const ContactConstraint& old) { return old.a == pair.a && old.b == pair.b; };
        const auto replaced = std::find_if(next, uncorrected_.end(), isOfPair);
        constraints_.insert(constraints_.end(), next, replaced);
        next = std::find_if_not(replaced, uncorrected_.end(), isOfPair);
        listConstraints(state, speculation, pair, seam.pair, workers_[0], constraints_);
    }
    constraints_.insert(constraints_.end(), next, uncorrected_.end());
    runDeferred(state, endTouches);  // The bodies are already awake.
}

/// Returns whether anything woke. No outcome depends on which thread had which pair.
bool ContactUpdater::runDeferred(WorldState& state, bool endTouches) {
    bool woke = false;
    for (Worker& worker : workers_) {
        for (const auto& [action, index] : worker.deferred) {
            switch (action) {
                case Deferred::Action::Remove:
                    parted_.push_back(index);
                    break;
                case Deferred::Action::EndTouch:
                    if (endTouches) state.contacts.endTouch(index);
                    break;
                case Deferred::Action::Wake:
                    state.islands.wake(state.contacts.pairs()[index].a);
                    state.islands.wake(state.contacts.pairs()[index].b);
                    woke = true;
                    break;
            }
        }
        worker.deferred.clear();
    }
    return woke;
}

}  // namespace sinew
