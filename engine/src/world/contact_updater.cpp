#include "world/contact_updater.hpp"

#include "wide/prefetch.hpp"
#include "world/manifold_reuse.hpp"
#include "world/swept_body.hpp"

namespace sinew {
namespace {

constexpr std::size_t kPairsPerBlock = 128;
/// Pairs. Their bodies and manifolds lie scattered in memory, and are asked for this far ahead.
constexpr std::size_t kPrefetchDistance = 6;
constexpr std::size_t kPrefetchedSubShapes = 8;

void prefetchPair(const BodySet& bodies, const ContactPair& pair) {
    for (const std::uint32_t body : {pair.a, pair.b}) prefetch(bodies[body], offsetof(Body, inverseGyration));
    for (const Manifold& manifold : pair.cache.manifolds) prefetch(manifold);
    const std::vector<SubShapeCache>& caches = pair.cache.subShapes;
    if (!caches.empty())
        prefetch(caches.front(), std::min(caches.size(), kPrefetchedSubShapes) * sizeof(SubShapeCache));
}

/// The narrow phase measures B's motion against A, and has closed forms for a sphere as B.
bool shouldBeA(const Collider& a, const Collider& b) {
    if (a.isMesh() != b.isMesh()) return a.isMesh();
    return a.angularMotionRadius >= b.angularMotionRadius;
}

/// m of further margin. Bodies that fall together seem not to close, until the lower one lands within the step. Convex
/// ones would soon part again, but concave ones could end up hooked, so they look ahead by the motion that they share.
double sharedMotionMargin(const Body& a, const Body& b) {
    const auto isConvex = [](const Body& body) { return body.collider->parts.size() <= 1; };
    if (isConvex(a) && isConvex(b)) return 0;
    const float sharedSquared =
        std::min({glm::dot(a.linearMotion, a.linearMotion), glm::dot(b.linearMotion, b.linearMotion),
                  glm::dot(a.linearMotion, b.linearMotion)});
    return std::max(std::sqrt(std::max(sharedSquared, 0.0F)) - std::min(a.innerRadius, b.innerRadius) / 2, 0.0F);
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
        const std::span pairs = state.contacts.awakePairs().subspan(done);
        found_.fill(pool, pairs.size(), kPairsPerBlock,
                    [&](std::size_t i, std::vector<ContactConstraint>& list, std::size_t thread) {
                        if (steps != nullptr && !steps->isSelected(state, pairs[i])) return;
                        // The next block may be another thread's, which is changing its pairs.
                        const std::size_t blockEnd = std::min(pairs.size(), (i / kPairsPerBlock + 1) * kPairsPerBlock);
                        if (i + 2 * kPrefetchDistance < pairs.size()) prefetch(pairs[i + 2 * kPrefetchDistance]);
                        if (i + kPrefetchDistance < blockEnd) prefetchPair(state.bodies, pairs[i + kPrefetchDistance]);
                        updatePair(state, speculation, pairs[i], done + i, workers_[thread], list);
                    });
        found_.forEach([&](const ContactConstraint& constraint) { constraints_.push_back(constraint); });
        done += pairs.size();
        if (runDeferred(state, steps == nullptr)) state.contacts.promoteAwakePairs(state.islands);
    }
    correctSeams(state, speculation, pool, steps == nullptr);
    std::vector<Approach>& approaches = approaches_[steps != nullptr ? 1 : 0];
    approaches.clear();
    for (Worker& worker : workers_) {
        approaches.insert(approaches.end(), worker.approaches.begin(), worker.approaches.end());
        worker.approaches.clear();
    }
    std::ranges::sort(parted_, std::greater{});
    for (const std::size_t index : parted_) state.contacts.remove(index);
    state.broadPhase.clearMoveBuffer();
}

void ContactUpdater::updatePair(const WorldState& state, const Speculation& speculation, ContactPair& pair,
                                std::size_t index, Worker& worker, std::vector<ContactConstraint>& constraints) {
    using enum Deferred::Action;
    const BroadPhase& broadPhase = state.broadPhase;
    if ((broadPhase.hasMoved(pair.a) || broadPhase.hasMoved(pair.b)) && !broadPhase.arePaired(pair.a, pair.b)) {
        worker.deferred.push_back({Remove, index});
        return;
    }
    if (state.bodies[pair.a].isDeformable() || state.bodies[pair.b].isDeformable()) {
        // It finds its own contacts within the step, with whatever is near.
        if (state.islands.isAsleep(pair.a) || state.islands.isAsleep(pair.b)) worker.deferred.push_back({Wake, index});
        return;
    }
    updateManifolds(state.bodies, speculation, pair, worker);
    const PairStatus status = listConstraints(state, speculation, pair, index, worker, constraints);
    if (status.needsSeamCheck) worker.seamCandidates.push_back(index);
    if (!(pair.touching && status.touching) && !pair.cache.manifolds.empty())
        worker.approaches.push_back(approachOf(state.bodies, pair));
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

/// With `carriers` it always searches.
void ContactUpdater::updateManifolds(const BodySet& bodies, const Speculation& speculation, ContactPair& pair,
                                     Worker& worker, std::span<const CarrierPlane> carriers) {
    const Body& a = bodies[pair.a];
    const Body& b = bodies[pair.b];
    ContactCache& cache = pair.cache;
    const double margin =
        speculation.forGravityScales(a.gravityScale, b.gravityScale).margin(std::min(a.innerRadius, b.innerRadius));

    if (!carriers.empty() || !canReuseManifolds(cache, a, b, margin, speculation.time)) {
        const SweptCollider sweptA = sweptOver(bodies, pair.a, speculation.time);
        const SweptCollider sweptB = sweptOver(bodies, pair.b, speculation.time);
        worker.narrowPhase.findManifolds(sweptA, sweptB, margin + sharedMotionMargin(a, b), cache, carriers);
        for (Manifold& manifold : cache.manifolds) {
            manifold.friction = frictionOf(a, b);
            manifold.rollingArm = rollingArmOf(a, b);
        }
    } else if (!cache.manifolds.empty()) {
        const Mat3 rotationB = glm::mat3_cast(b.orientation);
        const bool stacked = a.isDynamic() && b.isDynamic() && !turnAsOne(a, b, speculation.time);
        for (Manifold& manifold : cache.manifolds)
            refreshManifold(manifold, a.orientation, rotationB, b.position - a.position,
                            stacked && manifold.isSeated() ? kFixedArmFraction : 0);
    }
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
            updateManifolds(state.bodies, speculation, pairs[seam.pair], workers_[thread],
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
