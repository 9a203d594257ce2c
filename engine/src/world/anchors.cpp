#include "world/anchors.hpp"

#include <map>

#include "world/deformables.hpp"
#include "world/entities.hpp"
#include "world/readings.hpp"

namespace sinew {
namespace {

std::uint32_t anchorOnNodes(WorldState& state, std::uint32_t owner, std::vector<std::uint32_t> nodes) {
    Deformable& deformable = *state.bodies.deformableOf(state.bodies[owner]);
    if (const auto found = std::ranges::find(deformable.anchors, nodes, &Anchor::nodes);
        found != deformable.anchors.end())
        return found->body;

    Anchor anchor{.nodes = std::move(nodes)};
    if (const Embedding* embedding = deformable.embedding()) {
        double total = 0;
        for (const std::uint32_t node : anchor.nodes) {
            total += embedding->lattice.massFractions[node];
            anchor.restCenter += embedding->lattice.nodes[node] * embedding->lattice.massFractions[node];
        }
        anchor.restCenter /= total;
    }
    const Body& whole = state.bodies[owner];
    const Pose pose = deformable.motionOf(anchor, whole.orientation).pose;
    anchor.body = state.bodies.add({.position = pose.position,
                                    .orientation = pose.orientation,
                                    .innerRadius = whole.innerRadius,
                                    .collider = whole.collider,
                                    .entity = whole.entity,
                                    .anchorOf = owner},
                                   {.filter = {.category = 0, .mask = 0}});
    state.islands.classify(anchor.body, state.bodies[anchor.body]);
    state.broadPhase.insert(anchor.body, state.bodies, state.speculation());
    deformable.anchors.push_back(std::move(anchor));
    updateAnchorMasses(state, owner);
    return deformable.anchors.back().body;
}

/// m, the least of the nodes' radii of gyration about the lattice's axes.
double leastGyrationOf(const Lattice& lattice, const Anchor& anchor) {
    Vec3 spread{0};
    double total = 0;
    for (const std::uint32_t node : anchor.nodes) {
        const Vec3 arm = (lattice.nodes[node] - anchor.restCenter) * lattice.axes;
        spread += arm * arm * lattice.massFractions[node];
        total += lattice.massFractions[node];
    }
    return std::sqrt((spread.x + spread.y + spread.z - largest(spread)) / total);
}

/// The anchor body for the material around a point of a solid at rest, in its frame.
/// The joint holds about as much material as the body is thick, so a weld clamps the whole section of a beam.
std::uint32_t anchorInSolid(WorldState& state, std::uint32_t body, const Vec3& rest) {
    const Embedding& embedding = *state.bodies.deformableOf(state.bodies[body])->embedding();
    const Lattice& lattice = embedding.lattice;
    const Collider& collider = *state.bodies[body].collider;
    const double radius = std::min(collider.innerRadius, kAnchorFraction * collider.outerRadius);
    const auto distanceTo = [&](std::uint32_t cell) {
        const Vec3 local = lattice.pointIn(cell, rest).local;
        return glm::length((local - glm::clamp(local, 0.0, 1.0)) * lattice.cellSize);
    };
    // Cells join only through those already taken, so an anchor never reaches across a gap.
    const std::uint32_t first = embedding.cellAt(rest);
    const double reach = distanceTo(first) + radius * 0.99;
    std::vector<std::uint32_t> waiting;
    for (std::uint32_t cell = 0; cell < lattice.cells.size(); ++cell) {
        if (distanceTo(cell) <= reach) waiting.push_back(cell);
    }
    std::vector<bool> held(lattice.nodes.size());
    const auto take = [&](std::uint32_t cell) {
        const std::array<std::uint32_t, 8>& corners = lattice.cells[cell].nodes;
        if (cell != first && std::ranges::none_of(corners, [&](std::uint32_t node) { return held[node]; }))
            return false;
        for (const std::uint32_t node : corners) held[node] = true;
        return true;
    };
    while (std::erase_if(waiting, take) > 0) {
    }
    std::vector<std::uint32_t> nodes;
    Vec3 farthest{0};
    const auto offsetOf = [&](std::uint32_t node) { return magnitudes((lattice.nodes[node] - rest) * lattice.axes); };
    for (std::uint32_t node = 0; node < held.size(); ++node) {
        if (!held[node]) continue;
        nodes.push_back(node);
        farthest = glm::max(farthest, offsetOf(node));
    }
    // In the middle of a cell's end, that end is enough. Holding both would shorten a beam by a cell.
    int axis = 0;
    for (int i = 1; i < 3; ++i) axis = farthest[i] > farthest[axis] ? i : axis;
    const double limit = std::max(reach, 0.75 * lattice.cellSize[axis]);
    const auto isFar = [&](std::uint32_t node) { return offsetOf(node)[axis] > limit; };
    const bool central = farthest[axis] > 1.75 * std::max(farthest[(axis + 1) % 3], farthest[(axis + 2) % 3]);
    if (central && std::ssize(nodes) - std::ranges::count_if(nodes, isFar) >= 4) std::erase_if(nodes, isFar);
    return anchorOnNodes(state, body, std::move(nodes));
}

const Anchor& anchorWithBody(const WorldState& state, std::uint32_t body) {
    return *std::ranges::find(state.bodies.deformableOf(state.bodies[state.bodies[body].anchorOf])->anchors, body,
                              &Anchor::body);
}

}  // namespace

JointEnd endOn(WorldState& state, const std::optional<BodyId>& id, const Pose& inWorld, const Pose* saved) {
    const Pose given = saved != nullptr ? Pose{saved->position, glm::normalize(saved->orientation)} : inWorld;
    if (!id) return {.frame = given};
    const Entity& entity = state.entities[id->index];
    const Pose placed = saved != nullptr ? toWorld(stateOf(state, entity).pose, given) : given;
    std::uint32_t body = nearestBody(state, entity, placed.position);
    if (const Deformable* deformable = state.bodies.deformableOf(state.bodies[body])) {
        if (entity.isParticles()) {
            body = anchorOnNode(state, body, nearestNode(*deformable, placed.position));
        } else if (saved == nullptr) {
            body = anchorInSolid(state, body, restPoint(*deformable, placed.position));
        } else {
            const Pose rest = toLocal(entity.shape->collider().frame, given);
            body = anchorInSolid(state, body, rest.position);
            return {body, {rest.position - anchorWithBody(state, body).restCenter, rest.orientation}};
        }
    }
    return {body, toLocal(state.bodies[body].pose(), placed)};
}

Pose savedFrameOf(const WorldState& state, const JointEnd& end) {
    if (end.body == kNoIndex) return end.frame;
    const Body& body = state.bodies[end.body];
    const Entity& entity = state.entities[body.entity];
    if (body.isAnchor() && !entity.isParticles())
        return toWorld(body.collider->frame,
                       Pose{end.frame.position + anchorWithBody(state, end.body).restCenter, end.frame.orientation});
    return toLocal(stateOf(state, entity).pose, toWorld(body.pose(), end.frame));
}

double thicknessOf(const WorldState& state, std::uint32_t index) {
    const Body& body = state.bodies[index];
    double thickness = 2 * body.collider->innerRadius;
    if (const Entity& entity = state.entities[body.entity]; body.isAnchor() && entity.isParticles()) {
        const std::uint32_t node = anchorWithBody(state, index).nodes[0];
        for (const Link& link : entity.def->links) {
            if (link.a == node || link.b == node) thickness = std::max(thickness, link.length.value_or(0));
        }
    }
    return thickness;
}

std::uint32_t collidingBodyOf(const WorldState& state, std::uint32_t body) {
    return state.bodies[body].isAnchor() ? state.bodies[body].anchorOf : body;
}

std::uint32_t anchorOnNode(WorldState& state, std::uint32_t body, std::uint32_t node) {
    return anchorOnNodes(state, body, {node});
}

std::uint32_t findAnchorOnNode(const Deformable& deformable, std::uint32_t node) {
    const auto found =
        std::ranges::find(deformable.anchors, node, [](const Anchor& anchor) { return anchor.nodes[0]; });
    return found != deformable.anchors.end() ? found->body : kNoIndex;
}

void releaseAnchor(WorldState& state, std::uint32_t body) {
    if (body == kNoIndex || !state.bodies[body].isAnchor() || !state.joints.jointsOn(body).empty()) return;
    const std::uint32_t owner = state.bodies[body].anchorOf;
    std::erase_if(state.bodies.deformableOf(state.bodies[owner])->anchors,
                  [&](const Anchor& anchor) { return anchor.body == body; });
    removeBody(state, body);
    updateAnchorMasses(state, owner);
}

// Anchors that overlap are solved side by side, so they split their nodes' mass between them.
void updateAnchorMasses(WorldState& state, std::uint32_t body) {
    state.islands.wake(body);
    Deformable& deformable = *state.bodies.deformableOf(state.bodies[body]);
    const Nodes& nodes = deformable.nodes();
    std::map<std::uint32_t, int> holders;
    for (const Anchor& anchor : deformable.anchors) {
        for (const std::uint32_t node : anchor.nodes) ++holders[node];
    }
    for (const Anchor& anchor : deformable.anchors) {
        double mass = 0;
        for (const std::uint32_t node : anchor.nodes) mass += nodes.masses[node] / holders[node];
        Body& rigid = state.bodies[anchor.body];
        const bool pinned = nodes.velocities[anchor.nodes[0]].w == 0;
        rigid.inverseMass = pinned ? 0 : static_cast<float>(1 / mass);
        if (const Embedding* embedding = deformable.embedding())
            rigid.inverseGyration = Vec3{1 / leastGyrationOf(embedding->lattice, anchor)};
        if (rigid.isStatic() == pinned) continue;
        noteEdit(state, anchor.body, BodyEdit::Replaced);
        rigid.motionType = pinned ? MotionType::Static : MotionType::Dynamic;
        state.broadPhase.remove(anchor.body);
        state.islands.classify(anchor.body, rigid);
        state.broadPhase.insert(anchor.body, state.bodies, state.speculation());
    }
    followNodes(deformable, state.bodies[body], state.bodies.all());
}

}  // namespace sinew
