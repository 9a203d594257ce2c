#include "world/contact_touches.hpp"

#include "wide/prefetch.hpp"
#include "world/couplings.hpp"

namespace sinew {
namespace {

constexpr std::size_t kApproachesPerBlock = 256;
/// Approaches. A pair is asked for twice this far ahead, and then its manifold.
constexpr std::size_t kApproachesAhead = 4;

/// m/s², of a body that nothing holds. Any other is taken to keep its velocity.
Vec3 accelerationInFlight(const WorldState& state, std::uint32_t index) {
    const Body& body = state.bodies[index];
    if (!body.isDynamic() || !state.joints.jointsOn(index).empty() || state.contacts.isTouched(index)) return Vec3{0};
    return body.freeLinear(state.settings.gravity * double{body.gravityScale} + Vec3(body.force * body.inverseMass));
}

/// m/s at which a point of the manifold was closing.
double closingSpeed(const Approach& approach, const Manifold& manifold, const ManifoldPoint& point) {
    return glm::dot(manifold.normal, approach.velocityA +
                                         glm::cross(approach.angularVelocityA, point.armB + manifold.offset) -
                                         approach.velocityB - glm::cross(approach.angularVelocityB, point.armB));
}

/// m: the middle of the points that are within `gap` (m) of the nearest, `time` (s) after the solve began.
Vec3 middleOfTouch(const Approach& approach, const Manifold& manifold, double time, double gap) {
    const std::span points = std::span(manifold.points).first(manifold.count);
    const auto separationOf = [&](const ManifoldPoint& point) {
        return point.separation - closingSpeed(approach, manifold, point) * time;
    };
    const double least = separationOf(std::ranges::min(points, {}, separationOf));
    Vec3 sum{0};
    double count = 0;
    for (const ManifoldPoint& point : points) {
        if (separationOf(point) > least + gap) continue;
        sum += Vec3(point.armB);
        ++count;
    }
    // Spin carries the surface past a point of contact, so only its part along the normal moves that point.
    const Vec3 arm = sum / count;
    const Vec3 normal = manifold.normal;
    const Vec3 velocity =
        Vec3(approach.velocityB) + normal * glm::dot(normal, glm::cross(Vec3(approach.angularVelocityB), arm));
    return approach.positionB + arm + velocity * time;
}

std::optional<FirstTouch> rigidTouchOf(const WorldState& state, const StepContext& solved,
                                       const Speculation& speculation, const Approach& approach) {
    const ContactPair& pair = state.contacts.pairs()[state.contacts.indexOf(approach.pair)];
    const Body& a = state.bodies[pair.a];
    const Body& b = state.bodies[pair.b];
    const double gap =
        kTouchingMarginFraction *
        speculation.forGravityScales(a.gravityScale, b.gravityScale).margin(std::min(a.innerRadius, b.innerRadius));
    std::optional<Vec3> acceleration;
    FirstTouch touch{.time = kInfinity};
    const Manifold* first = nullptr;
    for (const Manifold& manifold : pair.cache.manifolds) {
        for (std::size_t i = 0; i < manifold.count; ++i) {
            const double separation = std::max(manifold.points[i].separation, 0.0F);
            if (manifold.meanNormalForces[i] <= 0 && separation > gap) continue;
            touch.impulse += manifold.meanNormalForces[i] * solved.stepTime;
            if (!acceleration) acceleration = accelerationInFlight(state, pair.a) - accelerationInFlight(state, pair.b);
            // v² = u² + 2 a s, and t = 2 s / (u + v)
            const double before = closingSpeed(approach, manifold, manifold.points[i]);
            const double gained = 2 * glm::dot(*acceleration, Vec3(manifold.normal)) * separation;
            const double speed = before > 0 || gained > 0 ? std::sqrt(std::max(before * before + gained, 0.0)) : 0;
            const double time = before + speed > 0 ? std::min(2 * separation / (before + speed), solved.stepTime)
                                                   : (separation > gap ? solved.stepTime : 0);
            if (time > touch.time || (time == touch.time && speed <= touch.speed)) continue;
            touch.time = time;
            touch.speed = speed;
            first = &manifold;
        }
    }
    if (first == nullptr) return std::nullopt;
    touch.point = middleOfTouch(approach, *first, touch.time, gap);
    touch.normal = glm::normalize(Vec3(first->normal));
    touch.time += solved.startTime;
    return touch;
}

/// The mean of a deformable's contacts with `other`, by impulse. Its normal is from the deformable.
std::optional<FirstTouch> surfaceTouchOf(const Deformable& deformable, std::span<const SurfaceContact> contacts,
                                         std::uint32_t other) {
    FirstTouch touch;
    const SurfaceContact* hardest = nullptr;
    for (const SurfaceContact& contact : contacts) {
        if (contact.body != other) continue;
        if (hardest == nullptr || contact.impulse > hardest->impulse) hardest = &contact;
        touch.point += Vec3(contact.point) * double{contact.impulse};
        touch.normal += Vec3(contact.normal) * double{contact.impulse};
        touch.speed = std::max<double>(touch.speed, contact.impactSpeed);
        touch.impulse += contact.impulse;
    }
    if (hardest == nullptr) return std::nullopt;
    touch.normal = unitOr(touch.normal, hardest->normal);
    touch.point = deformable.nodes().origin + touch.normal * deformable.layout().radius() +
                  (touch.impulse > 0 ? touch.point / touch.impulse : Vec3(hardest->point));
    return touch;
}

void updateDeformableTouch(WorldState& state, std::size_t index, const BodyPair& coupling, double time) {
    ContactPair& pair = state.contacts.awakePairs()[index];
    const Deformable& deformable = *state.bodies.deformableOf(state.bodies[coupling.a]);
    const std::span contacts = contactsWith(deformable, state.bodies, coupling.b);
    if (pair.touching) {
        pair.wasNear = std::ranges::find(contacts, coupling.b, &SurfaceContact::body) != contacts.end();
        if (!pair.wasNear) state.contacts.endTouch(index);
        return;
    }
    std::optional<FirstTouch> touch = surfaceTouchOf(deformable, contacts, coupling.b);
    // One that has only just come near is about to strike, and waits for its impulse.
    if (touch && (touch->impulse > 0 || pair.wasNear)) {
        touch->time = time;
        state.contacts.beginTouch(index, touch->swappedIf(coupling.a != pair.a));
    }
    pair.wasNear = touch.has_value();
}

}  // namespace

void TouchFinder::update(WorldState& state, const StepContext& solved, std::span<const Approach> approaches,
                         const CollisionSteps* steps, ThreadPool& pool) {
    const Speculation speculation = state.speculation(steps != nullptr ? steps->count() : 1);
    const auto wasSolved = [&](const ContactPair& pair) { return steps == nullptr || steps->isSelected(state, pair); };
    const auto pairAhead = [&](std::size_t i) -> const ContactPair& {
        return state.contacts.pairs()[state.contacts.indexOf(approaches[std::min(i, approaches.size() - 1)].pair)];
    };
    found_.fill(pool, approaches.size(), kApproachesPerBlock, [&](std::size_t i, auto& list, std::size_t) {
        prefetch(pairAhead(i + 2 * kApproachesAhead), 2 * kCacheLine);
        if (const std::vector<Manifold>& next = pairAhead(i + kApproachesAhead).cache.manifolds; !next.empty())
            prefetch(next.front(), offsetof(Manifold, frictionForce));
        const std::size_t index = state.contacts.indexOf(approaches[i].pair);
        if (!wasSolved(state.contacts.pairs()[index])) return;
        if (const std::optional<FirstTouch> touch = rigidTouchOf(state, solved, speculation, approaches[i]))
            list.emplace_back(index, *touch);
    });
    found_.forEach([&](const auto& found) { state.contacts.beginTouch(found.first, found.second); });

    if (!state.bodies.hasDeformables()) return;
    const std::span pairs = state.contacts.awakePairs();
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        const std::optional<BodyPair> coupling = couplingOf(state.bodies, pairs[i]);
        if (coupling && wasSolved(pairs[i])) updateDeformableTouch(state, i, *coupling, solved.startTime);
    }
}

}  // namespace sinew
