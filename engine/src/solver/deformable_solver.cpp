#include "solver/deformable_solver.hpp"

#include <sinew/internal/portable_sort.hpp>

namespace sinew {
namespace {

/// From this many bodies or pairs on, each gets a thread. Fewer are each shared among the threads.
constexpr std::size_t kMinSharedItems = 8;
/// Searches in one substep. Each may find contacts whose impulses call for another.
constexpr int kMaxSearches = 3;

/// m: the range of a body's margin. It cannot then stray through anything unseen.
float maxMarginOf(const SurfaceLayout& layout) {
    return std::max(static_cast<float>(layout.radius()), kMinSlideFraction * layout.spacing());
}
float clampMargin(const SurfaceLayout& layout, float margin) {
    return std::clamp(margin, maxMarginOf(layout) / 8, maxMarginOf(layout));
}

}  // namespace

DeformableSolver::Member* DeformableSolver::memberOf(std::uint32_t body) {
    const auto found =
        std::ranges::lower_bound(members_, body, {}, [](const Member& member) { return member.solver.index; });
    return found != members_.end() && found->solver.index == body ? &*found : nullptr;
}

DeformableSolver::Partner* DeformableSolver::partnerOf(std::uint32_t body) {
    const auto found =
        std::ranges::lower_bound(partners_, body, {}, [](const Partner& partner) { return partner.rigid.index(); });
    return found != partners_.end() && found->rigid.index() == body ? &*found : nullptr;
}

/// Calls `work(member, loops)`.
template <class Work>
void DeformableSolver::forEachMember(const Work& work) {
    if (members_.size() >= kMinSharedItems) {
        loops_.each(members_.size(), 2, [&](std::size_t i) { work(members_[i], ParallelFor()); });
    } else {
        for (Member& member : members_) work(member, loops_);
    }
}

void DeformableSolver::begin(SolverBodies& bodies, const IslandBuilder& islands, const Island& island) {
    const StepContext& context = bodies.context();
    context_ = &context;
    loops_ = bodies.loops();
    now_ = 0;
    std::size_t count = 0;
    for (const std::uint32_t index : islands.bodiesIn(island.bodies)) {
        Body& body = context.bodies[index];
        if (!body.isDeformable()) continue;
        growTo(memberPool_, ++count);
        Member& member = memberPool_[count - 1];
        member.solver = {&context.deformables[body.deformable], &body, index};
        member.forecast = {.margin = clampMargin(member.solver.deformable->layout(), member.solver.deformable->margin)};
        member.angularImpulse = glm::vec3{0};
        member.loadRate = member.searchRate = 0;
    }
    members_ = std::span(memberPool_).first(count);

    const std::span couplings = islands.couplingsIn(island);
    others_.clear();
    for (const BodyPair& coupling : couplings) {
        if (!context.bodies[coupling.b].isDeformable() && !context.bodies[coupling.b].isStatic())
            others_.push_back(coupling.b);
    }
    portable::sortUnique(others_);
    partners_.clear();
    for (const std::uint32_t index : others_) {
        const Body& body = context.bodies[index];
        const std::uint32_t slot =
            body.isDynamic() ? bodies.slotsFor(kNoIndex, index, island.finestLevel, true).b : kStaticSlot;
        partners_.push_back({.rigid = {body, index, slot}, .isAnchor = body.isAnchor()});
    }
    anchors_.clear();
    loads_.clear();
    for (const Member& member : members_) addAnchors(*member.solver.deformable);
    addPairs(couplings);
}

void DeformableSolver::addAnchors(Deformable& deformable) {
    for (Anchor& anchor : deformable.anchors) {
        if (!context_->bodies[anchor.body].isDynamic()) continue;
        anchors_.emplace_back(anchor, deformable.nodes(), partnerOf(anchor.body)->rigid);
        if (deformable.embedding() != nullptr) continue;
        context_->surroundings->findHung(anchor.body, others_);
        for (const std::uint32_t body : others_) {
            Partner* partner = partnerOf(body);
            if (partner != nullptr && !partner->isAnchor && context_->bodies[body].isDynamic())
                loads_.emplace_back(deformable.nodes(), anchor.nodes[0], partner->rigid,
                                    context_->surroundings->jointCountOf(body));
        }
    }
}

/// What moves as it is told comes last, and so has the last word.
void DeformableSolver::addPairs(std::span<const BodyPair> couplings) {
    pairs_ = {};
    growTo(pairPool_, couplings.size() + 2 * members_.size());
    for (Member& member : members_) {
        if (member.solver.deformable->collidesWithItself()) addPair(member, &member, nullptr);
    }
    for (const MotionType type : {MotionType::Dynamic, MotionType::Kinematic}) {
        for (const auto& [a, b] : couplings) {
            const Body& other = context_->bodies[b];
            if (other.motionType != type || other.isAnchor()) continue;
            addPair(*memberOf(a), memberOf(b), other.isDeformable() ? nullptr : partnerOf(b));
        }
    }
    for (Member& member : members_) addPair(member, nullptr, nullptr);
}

void DeformableSolver::addPair(Member& a, Member* b, Partner* rigid) {
    pairs_ = std::span(pairPool_).first(pairs_.size() + 1);
    Pair& pair = pairs_.back();
    pair.a = &a;
    pair.b = b;
    pair.rigid = rigid;
    pair.expired = false;
    pair.contacts.begin(a.solver, b != nullptr ? b->solver : SolverDeformable{},
                        rigid != nullptr ? &rigid->rigid : nullptr);
    if (rigid == nullptr) return;
    float& margin = rigid->forecast.margin;
    margin = margin > 0 ? std::min(margin, a.forecast.margin) : a.forecast.margin;
}

void DeformableSolver::prepare(const Substep& substep) {
    for (Partner& partner : partners_) partner.rigid.load(substep);
    forEachMember([](Member& member, ParallelFor) { member.solver.deformable->beginStep(); });
    searchStalePairs(false);
    for (const Pair& pair : pairs_) pair.contacts.warmStartPartner(substep);
    for (const AnchorSolver& anchor : anchors_) anchor.warmStart(substep);
}

void DeformableSolver::advance(const Substep& substep) {
    for (Partner& partner : partners_) partner.rigid.begin(substep);
    for (AnchorSolver& anchor : anchors_) anchor.begin();
    for (float left = substep.time, time = 0; left > 0;) {
        const float count = std::max(std::ceil(left * chooseRate(time) - 1e-3F), 1.0F);
        time = left / count;
        left = count > 1 ? left - time : 0;
        takeSubstep(time);
    }
    for (const Member& member : members_) member.solver.deformable->measureStretch();
    for (Partner& partner : partners_) partner.rigid.end(substep);
}

void DeformableSolver::finishSubstep(const Substep& substep) const {
    for (const Partner& partner : partners_) partner.rigid.finish(substep);
}

/// Hz. A body's need is held for a moment, so that the rate does not follow each vibration.
float DeformableSolver::chooseRate(float lastTime) {
    const auto most = static_cast<float>(context_->maxSubstepRate);
    float rate = 0;
    const float decay = 1 / (1 + lastTime / kRateHoldTime);
    for (const Pair& pair : pairs_) {
        rate = std::max(rate, pair.contacts.impactRate());
        if (pair.searchTime + pair.lifetime < context_->stepTime * (1 - 1e-4))
            pair.a->searchRate = std::max(pair.a->searchRate, 1 / pair.lifetime);
    }
    for (Member& member : members_) {
        Deformable& deformable = *member.solver.deformable;
        // A contact is stiffer at a higher rate, so a rate that followed its load would pump it.
        const float load = std::min(std::max(deformable.linkRate(), std::exchange(member.loadRate, 0.0F)), most);
        deformable.loadRate = std::clamp(kLoadRateBand * load, deformable.loadRate * decay, deformable.loadRate);
        deformable.loadRate = std::max(deformable.loadRate, load);
        const float needed = std::max(deformable.neededRate(), std::exchange(member.searchRate, 0.0F));
        deformable.substepRate =
            std::max({deformable.substepRate * decay, deformable.loadRate, needed < most ? needed : most});
        rate = std::max(rate, deformable.substepRate);
    }
    return std::min(rate, most);
}

void DeformableSolver::takeSubstep(float time) {
    for (const AnchorSolver& anchor : anchors_) anchor.accelerate(time);
    forEachMember([&](Member& member, ParallelFor loops) {
        Deformable& deformable = *member.solver.deformable;
        const Body& body = *member.solver.body;
        const glm::vec3 angularImpulse = std::exchange(member.angularImpulse, glm::vec3{0}) + body.torque * time;
        deformable.accelerate(
            {.time = time,
             .velocityChange =
                 (glm::vec3(context_->gravity) * body.gravityScale + body.force * body.inverseMass) * time,
             .spinChange = deformable.fit().inverseInertia * angularImpulse * body.inverseMass,
             .dragFactor = 1 / (1 + body.damping * time),
             .spinFactor = 1 / (1 + body.angularDamping * time)},
            loops);
    });
    for (Partner& partner : partners_) partner.rigid.accelerate(time);
    for (Pair& pair : pairs_) pair.contacts.warmStart(time, loops_);

    for (HungLoad& load : loads_) load.lendMass();
    forEachMember([&](Member& member, ParallelFor loops) { member.solver.deformable->solveLinks(time, loops); });
    for (std::size_t i = loads_.size(); i-- > 0;) loads_[i].returnMass();
    solveContacts(time);
    for (int search = 0; search < kMaxSearches && findStale(time); ++search) {
        searchStalePairs(true);
        solveContacts(time);
    }

    for (Pair& pair : pairs_) {
        const glm::vec3 rolling = pair.contacts.finishSubstep(time);
        pair.a->loadRate = std::max(pair.a->loadRate, pair.contacts.loadRate());
        if (rolling == glm::vec3{0}) continue;
        if (pair.a->solver.deformable->embedding() != nullptr) pair.a->angularImpulse += rolling;
        if (pair.b != nullptr && pair.b->solver.deformable->embedding() != nullptr) pair.b->angularImpulse -= rolling;
        if (pair.rigid != nullptr) pair.rigid->rigid.applyImpulse(glm::vec3{0}, -rolling);
    }
    for (const AnchorSolver& anchor : anchors_) anchor.follow();
    for (const Member& member : members_) member.solver.deformable->moveNodes(time);
    for (Partner& partner : partners_) partner.rigid.move(time);
    now_ += time;
}

/// At rest one pass serves, each way, since one way alone could flutter: see `Links::solve`. Ropes and cloth come to
/// rest sooner without the backward one. An impact takes more, on the bodies that it reaches.
void DeformableSolver::solveContacts(float time) {
    for (std::size_t i = pairs_.size(); i-- > 0;) {
        if (SurfacePair& contacts = pairs_[i].contacts; !contacts.isEmpty() && !contacts.hasLinks())
            contacts.solve(time, Sweep::Backward, loops_);
    }
    for (Member& member : members_) member.disturbedPass = 0;
    bool again = true;
    for (int pass = 1; again && pass <= kMaxSurfacePasses; ++pass) {
        again = false;
        for (Pair& pair : pairs_) {
            if (std::max(pair.a->disturbedPass, pair.b != nullptr ? pair.b->disturbedPass : 0) < pass - 1 ||
                !pair.contacts.solve(time, Sweep::Forward, loops_))
                continue;
            again = true;
            pair.a->disturbedPass = pass;
            if (pair.b != nullptr) pair.b->disturbedPass = pass;
        }
    }
    for (const Member& member : members_) member.solver.deformable->finishImpulses();
}

/// Marks the bodies that would outrun their forecasts in the coming `time` (s), and the pairs that would outlast their
/// searches. Returns whether there are any.
bool DeformableSolver::findStale(float time) {
    const float end = now_ + time;
    const auto check = [&](Forecast& forecast, float deviation) {
        forecast.worst = std::max(forecast.worst, deviation);
        forecast.deviation = std::max(forecast.deviation, deviation);
        forecast.stale = forecast.stale || deviation > forecast.margin;
    };
    bool any = false;
    for (Pair& pair : pairs_) {
        pair.expired = end > pair.searchTime + pair.lifetime + 0.01F * time && now_ > pair.searchTime;
        any = any || pair.expired;
        // That search costs the most, so it may as well start from a new forecast.
        if (pair.expired && pair.a == pair.b) pair.a->forecast.stale = true;
    }
    forEachMember([&](Member& member, ParallelFor) {
        const Deformable& deformable = *member.solver.deformable;
        float deviation = deviationAfter(deformable.nodes(), member.paths, time, end);
        // A node outside a solid's material may move much further than its surface does.
        if (deviation > member.forecast.margin && deformable.embedding() != nullptr)
            deviation = deviationAfter(deformable.nodes(), member.paths, deformable.layout().vertexStencils(), time,
                                       end, member.deviations);
        check(member.forecast, deviation);
        if (member.forecast.stale) member.forecast.margin = clampMargin(deformable.layout(), 2 * member.forecast.worst);
    });
    any = any || std::ranges::any_of(members_, [](const Member& member) { return member.forecast.stale; });
    for (Partner& partner : partners_) {
        if (partner.isAnchor) continue;
        const RigidPartner& rigid = partner.rigid;
        const SpatialVector deviation{
            rigid.displacement() + rigid.velocity() * time - partner.offset.linear - partner.velocity.linear * end,
            rigid.turn() + rigid.spin() * time - partner.offset.angular - partner.velocity.angular * end};
        check(partner.forecast,
              glm::length(deviation.linear) + glm::length(deviation.angular) * rigid.body().angularMotionRadius);
        any = any || partner.forecast.stale;
    }
    return any;
}

/// Each stale body is now expected to carry on at its present velocity.
void DeformableSolver::renewForecasts() {
    const auto renew = [](Forecast& forecast) {
        forecast.deviation = 0;
        forecast.stale = false;
    };
    forEachMember([&](Member& member, ParallelFor) {
        Deformable& deformable = *member.solver.deformable;
        if (member.forecast.stale) {
            const Nodes& nodes = deformable.nodes();
            member.paths.velocities = nodes.velocities;
            member.paths.offsets.resize(nodes.starts.size());
            for (std::size_t i = 0; i < nodes.starts.size(); ++i)
                member.paths.offsets[i] = nodes.displacements[i] - nodes.velocities[i] * now_;
            renew(member.forecast);
        }
        if (std::exchange(member.needsSurface, false)) deformable.updateSurface(member.paths.velocities);
    });
    for (Partner& partner : partners_) {
        if (!partner.forecast.stale) continue;
        const RigidPartner& rigid = partner.rigid;
        partner.velocity = {rigid.velocity(), rigid.spin()};
        partner.offset = {rigid.displacement() - rigid.velocity() * now_, rigid.turn() - rigid.spin() * now_};
        renew(partner.forecast);
    }
}

/// As a step begins nothing `hasMoved`, and the surfaces are up to date.
void DeformableSolver::searchStalePairs(bool hasMoved) {
    const auto otherOf = [](const Pair& pair) -> Forecast* {
        return pair.b != nullptr ? &pair.b->forecast : (pair.rigid != nullptr ? &pair.rigid->forecast : nullptr);
    };
    stalePairs_.clear();
    for (Pair& pair : pairs_) {
        const Forecast* other = otherOf(pair);
        if (!pair.expired && !pair.a->forecast.stale && (other == nullptr || !other->stale)) continue;
        stalePairs_.push_back(&pair);
        pair.a->needsSurface = hasMoved;
        if (pair.b != nullptr) pair.b->needsSurface = hasMoved;
    }
    renewForecasts();

    const float left = std::max(static_cast<float>(context_->stepTime) - now_, 0.0F);
    const auto search = [&](Pair& pair, ParallelFor loops) {
        const Forecast* other = otherOf(pair);
        // One that is already off its path may stray by that much more from where it is.
        const auto marginOf = [](const Forecast* of) { return of != nullptr ? of->margin + of->deviation : 0; };
        pair.searchTime = now_;
        pair.lifetime = pair.contacts.search(*context_, left, marginOf(&pair.a->forecast) + marginOf(other),
                                             pair.rigid != nullptr ? pair.rigid->velocity : SpatialVector{}, loops);
    };
    if (stalePairs_.size() >= kMinSharedItems) {
        loops_.each(stalePairs_.size(), 2, [&](std::size_t i) { search(*stalePairs_[i], ParallelFor()); });
    } else {
        for (Pair* pair : stalePairs_) search(*pair, loops_);
    }
}

void DeformableSolver::store(const Substep& substep) {
    for (const AnchorSolver& anchor : anchors_) anchor.store(substep);
    for (const Member& member : members_) member.solver.deformable->contacts.clear();
    for (Pair& pair : pairs_) pair.contacts.store();
    forEachMember([&](Member& member, ParallelFor) {
        Deformable& deformable = *member.solver.deformable;
        portable::sort(deformable.contacts, {},
                       [](const SurfaceContact& c) { return std::tuple(c.pair, c.spent, c.key, c.impulse); });
        deformable.contactTime = static_cast<float>(context_->stepTime);
        deformable.margin = std::max(2 * member.forecast.worst, member.forecast.margin / 2);
        deformable.endStep();
        Body& body = *member.solver.body;
        body.substepRate = std::max(deformable.substepRate, substep.rate);
        body.wasPushedOut = false;
        body.overloaded = deformable.neededRate() > std::max<double>(context_->maxSubstepRate, substep.rate);
        followNodes(deformable, body, context_->bodies);
    });
}

}  // namespace sinew
