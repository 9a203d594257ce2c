// Questions about where things are: bounds, contacts, casts and overlaps.
#include "world/simulation.hpp"
#include "world/validation.hpp"

namespace sinew {
namespace {

/// A cast ends within this share of its length, and a nanometre.
constexpr double kCastTolerance = 1e-9;

/// `moving` has yet to be given its travel. It goes to each body's box, and no farther than through it.
std::optional<Hit> cast(const WorldState& state, Mover moving, const Ray& ray, std::uint32_t mask) {
    requireVector(ray.origin, kMaxPosition, "origin");
    requireWithin(ray.length, 0, kInfinity, "length");
    const Vec3 direction = requireDirection(ray.direction, "direction");
    const Aabb box = transformed(moving.collider->box, moving.rotation, moving.position);
    std::optional<Hit> first;
    double reach = ray.length;
    const auto tryBody = [&](std::uint32_t index) {
        if ((state.records[index].filter.category & mask) == 0) return;
        const Aabb target = widened(state.dynamics.bodies[index].reserved);
        const double length = std::min(reach, glm::length(sizeOf(merged(box, target))));
        moving.travel = direction * length;
        const double tolerance = kCastTolerance * (1 + length) + 1e-13 * largest(magnitudes(moving.position));
        const std::optional<Impact> impact = castAgainst(state.moverOf(index), moving, tolerance);
        if (!impact || (first && impact->time * length >= reach)) return;
        reach = impact->time * length;
        const Separation& touch = impact->separation;
        first = Hit{state.ownerOf(index), touch.coreB - touch.normal * impact->radiusB, touch.normal, reach};
    };
    state.staticTree.cast(box, direction, reach, tryBody);
    state.movingTree.cast(box, direction, reach, tryBody);
    return first;
}

Mover placeShape(const Model& model, const Pose& pose) {
    requireVector(pose.position, kMaxPosition, "position");
    return moverAt(model.collider(),
                   toWorld({pose.position, requireRotation(pose.orientation, "orientation")}, model.collider().frame));
}

/// A round soft body collides in its shape at rest, moved by its deformation at the point of contact.
Aabb boundsOfRound(const Body& body, const SoftBody& soft, const PlacedConvex& shape) {
    Aabb box = kEmptyBox;
    for (int side = 0; side < 6; ++side) {
        const Vec3 direction = Mat3{side < 3 ? 1.0 : -1.0}[side % 3];
        const Vec3 point = support(shape, direction).point + direction * shape.radius;
        const glm::vec3 offset = soft.offsetAt(weightsAt(toLocal(body.pose(), point), soft.skeleton().particles));
        box = merged(box, point + body.orientation * Vec3(offset));
    }
    return box;
}

void appendContacts(const WorldState& state, const Pair& pair, std::vector<Contact>& contacts) {
    const Body& a = state.dynamics.bodies[pair.a];
    const Body& b = state.dynamics.bodies[pair.b];
    const double gap = kTouchingShare * contactMargin(std::min(a.innerRadius, b.innerRadius), fallInStep(state));
    for (const Manifold& solved : pair.cache.manifolds) {
        Manifold now = solved;
        if (pair.grips.empty()) {
            followBodies(now, a.orientation, glm::mat3_cast(b.orientation), b.position - a.position);
        } else {
            Grip grip = pair.grips[&solved - pair.cache.manifolds.data()];
            followGrips(state, pair, {&now, 1}, {&grip, 1});
        }
        const Vec3 normal = glm::normalize(Vec3(now.normal.xyz));
        const float load = now.forces[0] + now.forces[1] + now.forces[2] + now.forces[3];
        const bool sliding = load > 0 && glm::length(now.friction.xyz) >= 0.999F * now.normal.w * load;
        for (std::size_t i = 0; i < now.count; ++i) {
            const double distance = now.points[i].w;
            if (distance > gap && now.meanForces[i] <= 0) continue;
            const Vec3 point = b.position + Vec3(now.points[i].xyz) - normal * double{now.points[i].w};
            contacts.push_back(
                {pair.ownerA, pair.ownerB, point, normal, std::max(-distance, 0.0), now.meanForces[i], sliding});
        }
    }
}

}  // namespace

Aabb World::bounds(BodyId body) const {
    const WorldState& state = simulation_->state;
    Aabb box = kEmptyBox;
    for (const std::uint32_t member : entityOf(state, body).members) {
        const Mover mover = state.moverOf(member);
        for (const Vec3& vertex : mover.collider->surface.vertices)
            box = merged(box, mover.position + mover.rotation * vertex);
        for (std::uint32_t part = 0; part < mover.parts().size(); ++part) {
            TriangleCorners unused;
            const PlacedConvex piece = mover.piece(part, unused);
            const Body& solid = state.dynamics.bodies[member];
            const bool round = mover.cells != nullptr && !piece.isDeformed();
            box = merged(box, round ? boundsOfRound(solid, state.dynamics.softs[solid.soft], piece) : boundsOf(piece));
        }
    }
    return box;
}

std::vector<Contact> World::contacts() const {
    const WorldState& state = simulation_->state;
    std::vector<Contact> contacts;
    for (const Pair& pair : state.pairs) {
        if (state.isCurrent(pair)) appendContacts(state, pair, contacts);
    }
    return contacts;
}

std::optional<Hit> World::castRay(const Ray& ray, std::uint32_t mask) const {
    Probe probe;
    return cast(simulation_->state, probe.cast(ray.origin, Vec3{0}, 0), ray, mask);
}

std::optional<Hit> World::castShape(const Shape& shape, const Quat& orientation, const Ray& ray,
                                    std::uint32_t mask) const {
    requireVector(ray.origin, kMaxPosition, "origin");
    const Model model(shape, false);
    return cast(simulation_->state, placeShape(model, {ray.origin, orientation}), ray, mask);
}

std::vector<BodyId> World::overlaps(const Shape& shape, const Pose& pose, std::uint32_t mask) const {
    const WorldState& state = simulation_->state;
    const Model model(shape, false);
    const Mover mover = placeShape(model, pose);
    std::vector<BodyId> found;
    const auto tryBody = [&](std::uint32_t index) {
        if ((state.records[index].filter.category & mask) != 0 &&
            nearestPieces(state.moverOf(index), mover, 0).distance <= 0) {
            found.push_back(state.ownerOf(index));
        }
    };
    const CompactBox box = compact(transformed(mover.box(), mover.rotation, mover.position));
    state.staticTree.query(box, tryBody);
    state.movingTree.query(box, tryBody);
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

}  // namespace sinew
