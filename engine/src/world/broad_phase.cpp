#include "world/broad_phase.hpp"

namespace sinew {
namespace {

/// A new box has room for this many steps' travel, and this share of the body's radius all round. More room means
/// fewer searches but more pairs.
constexpr double kStepsOfRoom = 3;
constexpr double kRoom = 0.06;

/// Notes how far the body will go in the coming step, and gives it a new box if that takes it out of its own, or if
/// its own has become far too large.
bool reserve(const WorldState& state, Body& body, double fall) {
    const Collider& collider = *body.collider;
    const DeformedCells* cells = body.soft != kNoIndex ? &state.dynamics.softs[body.soft].cells() : nullptr;
    const double time = state.lookahead();
    const Vec3 travel = body.velocity * time;
    const double sweep = (glm::length(body.spin) * collider.spinRadius + (cells != nullptr ? cells->speed : 0)) * time;
    body.travel = travel;
    body.sweep = static_cast<float>(sweep);

    const double radius = collider.outerRadius + (cells != nullptr ? cells->bulge + cells->speed * time : 0);
    const Aabb turned = grown(
        transformed(cells != nullptr ? cells->box : collider.box, glm::mat3_cast(body.orientation), body.position),
        sweep);
    const Aabb reach{.low = glm::max(turned.low, body.position - radius),
                     .high = glm::min(turned.high, body.position + radius)};
    const bool isStatic = body.mobility == Mobility::Static;
    const Aabb box = grown(reach, isStatic ? 0 : contactMargin(collider.innerRadius, fall));
    const Aabb held = widened(body.reserved);
    const Aabb roomy = grown(swept(box, travel * kStepsOfRoom), isStatic ? 0 : kRoom * radius);
    if (encloses(held, swept(box, travel)) && largest(sizeOf(held) - sizeOf(roomy)) < radius) return false;
    body.reserved = compact(roomy);
    return true;
}

void markReboxed(WorldState& state, std::uint32_t index) {
    Body& body = state.dynamics.bodies[index];
    if (!body.reboxed) state.reboxed.push_back(index);
    body.reboxed = true;
}

void moveInTree(WorldState& state, std::uint32_t index) {
    const Body& body = state.dynamics.bodies[index];
    state.treeOf(body).move(index, body.reserved);
    markReboxed(state, index);
}

/// The narrow phase measures B's motion against A, and has closed forms for a ball as B.
bool comesFirst(const Collider& a, const Collider& b) {
    if (a.isSurface() != b.isSurface()) return a.isSurface();
    return a.spinRadius >= b.spinRadius;
}

void addPair(WorldState& state, std::uint32_t a, std::uint32_t b) {
    if (!comesFirst(*state.dynamics.bodies[a].collider, *state.dynamics.bodies[b].collider)) std::swap(a, b);
    state.pairs.push_back({.a = a,
                           .b = b,
                           .ofParticles = state.records[a].isParticle || state.records[b].isParticle,
                           .ownerA = state.ownerOf(a),
                           .ownerB = state.ownerOf(b)});
    if (state.awakePairs + 1 < state.pairs.size()) std::swap(state.pairs.back(), state.pairs[state.awakePairs]);
    ++state.awakePairs;
}

}  // namespace

bool mayCollide(const WorldState& state, std::uint32_t a, std::uint32_t b) {
    const Body& bodyA = state.dynamics.bodies[a];
    const Body& bodyB = state.dynamics.bodies[b];
    if (bodyA.owner == bodyB.owner || (!bodyA.isDynamic() && !bodyB.isDynamic())) return false;
    const BodyRecord& recordA = state.records[a];
    const BodyRecord& recordB = state.records[b];
    if ((recordA.filter.category & recordB.filter.mask) == 0 || (recordB.filter.category & recordA.filter.mask) == 0)
        return false;
    return std::ranges::none_of(recordA.joints.size() < recordB.joints.size() ? recordA.joints : recordB.joints,
                                [&](std::uint32_t index) {
                                    const Joint& joint = state.dynamics.joints[index];
                                    return !joint.collide && std::minmax(joint.a, joint.b) == std::minmax(a, b);
                                });
}

void enterBroadPhase(WorldState& state, std::uint32_t body) {
    Body& added = state.dynamics.bodies[body];
    reserve(state, added, fallInStep(state));
    state.treeOf(added).insert(body, added.reserved);
    markReboxed(state, body);
}

void updateReservation(WorldState& state, std::uint32_t body) {
    if (reserve(state, state.dynamics.bodies[body], fallInStep(state))) moveInTree(state, body);
}

void BroadPhase::updateReservations(WorldState& state, ThreadPool& pool) {
    const double fall = fallInStep(state);
    const std::vector<std::uint32_t>& awake = state.dynamics.awakeBodies;
    outgrown_.fill(pool, awake.size(), 256, [&](std::size_t i, std::vector<std::uint32_t>& outgrown, std::size_t) {
        if (reserve(state, state.dynamics.bodies[awake[i]], fall)) outgrown.push_back(awake[i]);
    });
    outgrown_.forEach([&](std::uint32_t body) { moveInTree(state, body); });
    state.movingTree.settle();
}

void BroadPhase::findPairs(WorldState& state, ThreadPool& pool) {
    state.movingTree.settle();
    state.staticTree.settle();
    const std::vector<Body>& bodies = state.dynamics.bodies;
    found_.fill(pool, state.reboxed.size(), 32, [&](std::size_t i, std::vector<Found>& found, std::size_t) {
        const std::uint32_t a = state.reboxed[i];
        if (bodies[a].collider == nullptr) return;
        const auto consider = [&](std::uint32_t b) {
            // When both have new boxes, the lower finds the pair.
            if (overlap(state.pairedBoxes[a], state.pairedBoxes[b]) || (b <= a && bodies[b].reboxed)) return;
            if (mayCollide(state, a, b)) found.push_back({a, b});
        };
        state.movingTree.query(bodies[a].reserved, consider);
        if (bodies[a].mobility != Mobility::Static) state.staticTree.query(bodies[a].reserved, consider);
    });
    found_.forEach([&](const Found& found) { addPair(state, found.a, found.b); });
    for (const std::uint32_t body : state.reboxed) state.pairedBoxes[body] = bodies[body].reserved;
}

}  // namespace sinew
