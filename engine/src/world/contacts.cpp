#include "world/contacts.hpp"

#include "wide/prefetch.hpp"
#include "world/broad_phase.hpp"
#include "world/sleep.hpp"

namespace sinew {
namespace {

/// Manifolds are reused until the bodies have shifted by this share of the thinner one's inner radius.
constexpr double kReuseShare = 0.01;
/// Bodies that close in a step by this share of that radius, and by this many steps' fall, meet with a blow.
constexpr double kBlowShare = 0.1;
constexpr double kBlowSteps = 4;
/// The points of two flat faces stay true for longer, and a soft surface is never so exact.
constexpr double kLongReuseShare = 0.05;
/// A cylinder's contact points slide along its rim as it turns, so stale ones would push it along.
constexpr double kCylinderReuseShare = 1e-4;

/// Pairs. Their bodies and manifolds lie scattered in memory, and are asked for this far ahead.
constexpr std::size_t kPrefetchAhead = 6;
constexpr std::size_t kPrefetchedHints = 8;
constexpr std::size_t kPairsPerBlock = 128;

void prefetchFor(const WorldState& state, const Pair& pair) {
    for (const std::uint32_t body : {pair.a, pair.b})
        prefetch(state.dynamics.bodies[body], offsetof(Body, inverseInertia));
    for (const Manifold& manifold : pair.cache.manifolds) prefetch(manifold);
    for (const Grip& grip : pair.grips) prefetch(grip);
    const std::vector<ContactCache::PieceHint>& hints = pair.cache.hints;
    if (!hints.empty()) prefetch(hints.front(), std::min(hints.size(), kPrefetchedHints) * sizeof(hints.front()));
}

Mover courseOf(const WorldState& state, std::uint32_t index) {
    const Body& body = state.dynamics.bodies[index];
    Mover mover = state.moverOf(index);
    mover.travel = body.travel;
    mover.turn = body.spin * state.lookahead();
    return mover;
}

/// m, the most that deformation moves the surface in the coming step.
double wobbleOf(const WorldState& state, const Body& body) {
    return body.soft != kNoIndex ? state.dynamics.softs[body.soft].cells().speed * state.lookahead() : 0;
}

/// m. Bodies that fall together seem not to close, until the lower one lands within the step. Convex ones would soon
/// part again, but those of many pieces could end up hooked, so their contacts are found ahead by the travel they
/// share.
double pileUpReach(const Body& a, const Body& b) {
    const auto isIntricate = [](const Body& body) { return body.soft != kNoIndex || body.collider->parts.size() > 1; };
    if (!isIntricate(a) && !isIntricate(b)) return 0;
    const float shared = std::sqrt(std::max(
        std::min({glm::dot(a.travel, a.travel), glm::dot(b.travel, b.travel), glm::dot(a.travel, b.travel)}), 0.0F));
    return std::max(shared - std::min(a.innerRadius, b.innerRadius) / 2, 0.0F);
}

double mileageOf(const WorldState& state, const Body& body) {
    return body.soft != kNoIndex ? state.dynamics.softs[body.soft].cells().mileage : 0;
}

/// m, the most that B's surface moves in A's frame over the coming step.
double motionBetween(const Body& a, const Body& b, double margin, double stepTime) {
    const glm::vec3 travel = b.travel - a.travel;
    const double apart = glm::length(travel) + a.sweep + b.sweep;
    if (apart < margin / 4 || a.soft != kNoIndex || b.soft != kNoIndex) return apart;
    // Bodies that topple together barely move against each other. The square of the turn allows for their arcs.
    const Vec3 turn = a.spin * stepTime;
    const Vec3 offset = b.position - a.position;
    const double together =
        glm::length(Vec3(travel) - glm::cross(turn, offset)) + glm::length(b.spin - a.spin) * stepTime * b.spinRadius;
    return std::min(apart, together + lengthSquared(turn) * glm::length(offset));
}

/// Whether the last search still holds: nothing that it left out can come near within the coming step. The surfaces
/// have since deformed by up to `flexed` (m).
bool stillHolds(const ContactCache& cache, const Body& a, const Body& b, const Pose& relative, double margin,
                double flexed, double stepTime) {
    const double motion = motionBetween(a, b, margin, stepTime);
    double allowed = cache.clearance - motion - margin / 2;
    if (!cache.manifolds.empty()) {
        const bool rim = a.collider->hasCylinder || b.collider->hasCylinder;
        const double share =
            rim ? kCylinderReuseShare
                : (cache.onFaces || a.soft != kNoIndex || b.soft != kNoIndex ? kLongReuseShare : kReuseShare);
        allowed = std::min(allowed, share * std::min(a.innerRadius, b.innerRadius));
    }
    allowed -= flexed;
    if (allowed <= 0) return false;
    const double cosine = glm::dot(relative.orientation, cache.relative.orientation);
    // Turning takes a soft ball's material away from the point of contact.
    const double radius = b.soft != kNoIndex ? b.collider->outerRadius : b.spinRadius;
    const double turned = 4 * (1 - cosine * cosine) * radius * radius;
    // (x + y)² is at most 2 (x² + y²).
    return 2 * (lengthSquared(relative.position - cache.relative.position) + turned) < allowed * allowed;
}

/// The lever (m) of rolling resistance: a round body's radius, or else the thinner body's.
float rollingLever(const Body& a, const Body& b) {
    const float resistance = std::max(a.rollingResistance, b.rollingResistance);
    if (resistance == 0) return 0;
    const double round =
        std::max(a.isDynamic() ? a.collider->roundRadius : 0, b.isDynamic() ? b.collider->roundRadius : 0);
    return resistance * (round > 0 ? static_cast<float>(round) : std::min(a.innerRadius, b.innerRadius));
}

/// N. A face that bears on one edge is near to tipping, where a little give matters more, so that load counts for more.
/// A heavy body above a light one is taken to rest on it already, since by the time that its force showed, it would
/// have sunk in.
float loadOf(const Manifold& manifold, const Body& a, const Body& b, const glm::vec3& gravity) {
    float force = manifold.forces[0] + manifold.forces[1] + manifold.forces[2] + manifold.forces[3];
    if (manifold.count == Manifold::kMaxPoints && force > 0) {
        const float unevenness = Manifold::kMaxPoints * std::ranges::max(manifold.forces) / force;
        force *= std::min(unevenness * unevenness, 4.0F);
    }
    const float pressing = glm::dot(gravity, manifold.normal.xyz);
    const float upper = pressing > 0 ? a.inverseMass : b.inverseMass;
    return upper > 0 ? std::max(force, std::abs(pressing) / upper) : force;
}

/// Whether a point touches, or is about to as the bodies close by `closing` (m) in the step.
bool isTouching(const Manifold& manifold, float closing, float gap) {
    for (std::size_t i = 0; i < manifold.count; ++i) {
        if (manifold.points[i].w - closing <= gap || manifold.forces[i] > 0) return true;
    }
    return false;
}

}  // namespace

void ContactStage::applyChanges(WorldState& state) {
    if (state.changed.empty()) return;
    const std::vector<Body>& bodies = state.dynamics.bodies;
    for (std::size_t i = state.pairs.size(); i-- > 0;) {
        Pair& pair = state.pairs[i];
        if (state.records[pair.a].change == Change::None && state.records[pair.b].change == Change::None) continue;
        wake(state, pair.a);
        wake(state, pair.b);
        for (Grip& grip : pair.grips) grip.lasting = false;
        pair.tangled = true;  // Until a search shows otherwise.
        if (!state.isCurrent(pair)) drop(state, i);
    }
    for (const std::uint32_t body : state.changed) {
        if (state.records[body].change == Change::Renewed) {
            state.pairedBoxes[body] = {};
            if (!bodies[body].reboxed) state.reboxed.push_back(body);
            state.dynamics.bodies[body].reboxed = true;
        }
        state.records[body].change = Change::None;
    }
    state.changed.clear();
}

void ContactStage::update(WorldState& state, ThreadPool& pool) {
    workers_.resize(pool.size());
    touches_.clear();
    parted_.clear();
    const double fall = fallInStep(state);
    // Waking an island brings its pairs into play, and those may wake others.
    for (std::size_t done = 0; done < state.awakePairs;) {
        const std::size_t count = state.awakePairs - done;
        found_.fill(pool, count, kPairsPerBlock, [&](std::size_t i, std::vector<Touch>& touches, std::size_t thread) {
            // The next block may be another thread's, which is changing its pairs.
            const std::size_t blockEnd = std::min(count, (i / kPairsPerBlock + 1) * kPairsPerBlock);
            if (i + 2 * kPrefetchAhead < count) prefetch(state.pairs[done + i + 2 * kPrefetchAhead]);
            if (i + kPrefetchAhead < blockEnd) prefetchFor(state, state.pairs[done + i + kPrefetchAhead]);
            updatePair(state, done + i, fall, workers_[thread], touches);
        });
        found_.forEach([&](const Touch& touch) { touches_.push_back(touch); });
        done = state.awakePairs;
        if (actOnNotices(state)) promotePairs(state);
    }
    for (std::size_t i = parted_.size(); i-- > 0;) drop(state, parted_[i]);
    for (const std::uint32_t body : state.reboxed) state.dynamics.bodies[body].reboxed = false;
    state.reboxed.clear();
    reportEvents(state);
}

void ContactStage::updatePair(WorldState& state, std::size_t index, double fall, Worker& worker,
                              std::vector<Touch>& touches) {
    Pair& pair = state.pairs[index];
    const Body& a = state.dynamics.bodies[pair.a];
    const Body& b = state.dynamics.bodies[pair.b];
    if ((a.reboxed || b.reboxed) && !overlap(state.pairedBoxes[pair.a], state.pairedBoxes[pair.b])) {
        worker.notices.push_back({Notice::Kind::Parted, index});
        return;
    }

    ContactCache& cache = pair.cache;
    const float thinner = std::min(a.innerRadius, b.innerRadius);
    const double margin = contactMargin(thinner, fall);
    const Pose relative = toLocal(a.pose(), b.pose());
    const bool soft = a.soft != kNoIndex || b.soft != kNoIndex;
    const double mileage = mileageOf(state, a) + mileageOf(state, b);
    if (soft && !pair.grips.empty()) followGrips(state, pair, cache.manifolds, pair.grips);
    if (!stillHolds(cache, a, b, relative, margin, soft ? mileage - pair.mileage : 0, state.lookahead())) {
        const Mover moverA = courseOf(state, pair.a);
        const Mover moverB = courseOf(state, pair.b);
        const double reach = margin + pileUpReach(a, b);
        if (soft) {
            const double slack = margin + kLongReuseShare * thinner;
            const double wider = reach + kLongReuseShare * thinner + wobbleOf(state, a) + wobbleOf(state, b);
            worker.grips.renew(state, worker.narrowPhase.offer(moverA, moverB, wider, cache), slack, pair);
            pair.mileage = mileage;
        } else {
            worker.narrowPhase.search(moverA, moverB, reach, cache);
        }
        for (Manifold& manifold : cache.manifolds) {
            manifold.normal.w = std::sqrt(a.friction * b.friction);
            manifold.offset.w = rollingLever(a, b);
        }
    } else if (!soft && !cache.manifolds.empty()) {
        const Mat3 rotation = glm::mat3_cast(b.orientation);
        for (Manifold& manifold : cache.manifolds)
            followBodies(manifold, a.orientation, rotation, b.position - a.position);
    }

    if (soft) tightenGrips(state, pair);

    bool touching = false;
    for (Manifold& manifold : cache.manifolds) {
        const float load = loadOf(manifold, a, b, state.dynamics.gravity);
        if (!std::isfinite(load)) {
            manifold.forces = {};
            manifold.friction = manifold.rolling = {};
        }
        const float closing = std::max(glm::dot(a.travel - b.travel, manifold.normal.xyz), 0.0F);
        touching = touching || isTouching(manifold, closing, static_cast<float>(kTouchingShare * margin));
        touches.push_back({.a = pair.a,
                           .b = pair.b,
                           .manifold = &manifold,
                           .grip = soft ? &pair.grips[&manifold - cache.manifolds.data()] : nullptr,
                           .stress = std::isfinite(load) ? load * (a.inverseMass + b.inverseMass) / (2 * thinner) : 0,
                           .points = static_cast<std::uint8_t>(manifold.count),
                           .strikes = a.restitution > 0 || b.restitution > 0 ||
                                      (!soft && closing > kBlowShare * thinner + kBlowSteps * fall),
                           .resistsRolling = manifold.offset.w > 0});
    }
    if (touching != pair.touching) worker.notices.push_back({Notice::Kind::TouchChanged, index});
    if (!cache.manifolds.empty() && ((a.isDynamic() && !a.awake) || (b.isDynamic() && !b.awake))) {
        worker.notices.push_back({Notice::Kind::SleeperTouched, index});
    }
}

/// Returns whether anything woke.
bool ContactStage::actOnNotices(WorldState& state) {
    notices_.clear();
    for (Worker& worker : workers_) {
        notices_.insert(notices_.end(), worker.notices.begin(), worker.notices.end());
        worker.notices.clear();
    }
    bool woke = false;
    for (const Notice& notice : notices_) {
        Pair& pair = state.pairs[notice.pair];
        if (notice.kind == Notice::Kind::Parted) {
            parted_.push_back(notice.pair);
        } else if (notice.kind == Notice::Kind::TouchChanged) {
            pair.touching = !pair.touching;
            noteTransition(pair, pair.touching ? 1 : -1);
        } else {
            wake(state, pair.a);
            wake(state, pair.b);
            woke = true;
        }
    }
    std::ranges::sort(parted_);
    return woke;
}

void ContactStage::noteTransition(const Pair& pair, int change) {
    transitions_.push_back({std::minmax(pair.ownerA, pair.ownerB), change, pair.ofParticles});
}

/// Keeps the awake pairs in front. Only pairs at or after `index` move.
void ContactStage::drop(WorldState& state, std::size_t index) {
    std::vector<Pair>& pairs = state.pairs;
    if (pairs[index].touching) noteTransition(pairs[index], -1);
    if (index < state.awakePairs) {
        if (index != --state.awakePairs) pairs[index] = std::move(pairs[state.awakePairs]);
        index = state.awakePairs;
    }
    if (index + 1 != pairs.size()) pairs[index] = std::move(pairs.back());
    pairs.pop_back();
}

/// A pair that was dropped and found again in one step, or one particle touching as another leaves, is no event.
void ContactStage::reportEvents(WorldState& state) {
    state.events.clear();
    std::ranges::sort(transitions_, {}, &Transition::bodies);
    for (auto next = transitions_.begin(); next != transitions_.end();) {
        const std::pair<BodyId, BodyId> bodies = next->bodies;
        int change = 0;
        int counted = 0;
        for (; next != transitions_.end() && next->bodies == bodies; ++next)
            (next->counted ? counted : change) += next->change;
        if (counted != 0) {
            int& count = state.touchingParticles[bodies];
            change += (count + counted > 0 ? 1 : 0) - (count > 0 ? 1 : 0);
            count += counted;
            if (count == 0) state.touchingParticles.erase(bodies);
        }
        if (change != 0) state.events.push_back({bodies.first, bodies.second, change > 0});
    }
    transitions_.clear();
}

}  // namespace sinew
