// What sinew/debug/internals.hpp shows of a world.
#include <numbers>
#include <numeric>
#include <sinew/internal/portable_math.hpp>
#include <sinew/internal/portable_sort.hpp>

#include "geometry/disjoint_sets.hpp"
#include "world/couplings.hpp"
#include "world/entities.hpp"
#include "world/joint_axes.hpp"
#include "world/readings.hpp"
#include "world/simulation.hpp"

namespace sinew::debug {
namespace {

constexpr int kCircleSegments = 24;

void appendArc(const Vec3& center, const Vec3& u, const Vec3& v, int segments, std::vector<Segment>& out) {
    const auto at = [&](int i) {
        const double angle = 2 * std::numbers::pi * i / kCircleSegments;
        return center + u * portable::cos(angle) + v * portable::sin(angle);
    };
    for (int i = 0; i < segments; ++i) out.push_back({at(i), at(i + 1)});
}

void appendRound(const PlacedConvex& shape, std::vector<Segment>& out) {
    const Mat3 axes = shape.rotation * shape.halfSize.x;
    const Vec3 half = shape.rotation[1] * shape.halfSize.y;
    for (const double end : {-1.0, 1.0}) {
        const Vec3 center = shape.position + half * end;
        appendArc(center, axes[0], axes[2], kCircleSegments, out);
        for (const Vec3& across : {axes[0], axes[2]}) {
            if (shape.radius > 0) appendArc(center, across, axes[1] * end, kCircleSegments / 2, out);
            if (shape.halfSize.y > 0)
                out.push_back({shape.position + across * end - half, shape.position + across * end + half});
        }
    }
}

void appendEdges(const PlacedConvex& shape, std::vector<Segment>& out) {
    if (shape.topology == nullptr) {
        appendRound(shape, out);
        return;
    }
    for (const Face& face : shape.topology->faces) {
        for (std::uint32_t i = 0; i < face.count; ++i) {
            const std::uint32_t from = shape.topology->corners[face.first + i];
            const std::uint32_t to = shape.topology->corners[face.first + (i + 1) % face.count];
            if (from < to) out.push_back({vertexOf(shape, from), vertexOf(shape, to)});
        }
    }
}

/// Each body's island, named by one of its bodies.
std::vector<std::uint32_t> islandRoots(const WorldState& state) {
    const std::span<const Body> bodies = state.bodies.all();
    std::vector<std::uint32_t> roots(bodies.size());
    std::iota(roots.begin(), roots.end(), 0U);
    const auto unite = [&](std::uint32_t a, std::uint32_t b) {
        if (a != kNoIndex && bodies[a].isDynamic() && bodies[b].isDynamic()) uniteSets(roots, a, b);
    };
    for (const ContactPair& pair : state.contacts.pairs()) {
        if (state.contacts.isCurrent(pair) && (!pair.cache.manifolds.empty() || isCoupling(state.bodies, pair)))
            unite(pair.a, pair.b);
    }
    for (const Joint& joint : state.joints.all()) {
        if (!joint.inactive) unite(joint.a, joint.b);
    }
    for (std::uint32_t body = 0; body < bodies.size(); ++body) unite(bodies[body].anchorOf, body);
    for (std::uint32_t& root : roots) root = roots[root];
    return roots;
}

}  // namespace

std::vector<TreeNode> treeNodes(const World& world) {
    std::vector<TreeNode> nodes;
    world.internals().state.broadPhase.dynamicTree().forEachNode(
        [&](const FloatAabb& box, int level, bool leaf) { nodes.push_back({toAabb(box), level, leaf}); });
    return nodes;
}

std::vector<BroadPair> broadPairs(const World& world) {
    const WorldState& state = world.internals().state;
    std::vector<BroadPair> pairs;
    for (const ContactPair& pair : state.contacts.pairs()) {
        if (!state.contacts.isCurrent(pair)) continue;
        const Segment line{state.bodies[pair.a].position, state.bodies[pair.b].position};
        pairs.push_back({pair.entityA, pair.entityB, line, pair.touching});
    }
    return pairs;
}

std::vector<Island> islands(const World& world) {
    const WorldState& state = world.internals().state;
    const std::vector<std::uint32_t> roots = islandRoots(state);
    std::vector<std::size_t> islandOfRoot(roots.size());
    std::vector<Island> found;
    for (std::uint32_t index = 0; index < roots.size(); ++index) {
        const Body& body = state.bodies[index];
        if (!body.isDynamic()) continue;
        if (roots[index] == index) {
            islandOfRoot[index] = found.size();
            found.push_back({.box = kEmptyBox, .asleep = state.islands.isAsleep(index)});
        }
        Island& island = found[islandOfRoot[roots[index]]];
        if (body.isAnchor()) continue;
        island.box =
            merged(island.box, body.isDeformable()
                                   ? state.bodies.deformableOf(body)->bounds()
                                   : transformed(body.collider->box, glm::mat3_cast(body.orientation), body.position));
        island.substeps = std::max(island.substeps, static_cast<int>(std::lround(body.substepRate * state.stepTime())));
        island.bodies.push_back(state.idOf(index));
    }
    for (Island& island : found) portable::sortUnique(island.bodies);
    return found;
}

void appendProxyEdges(const World& world, BodyId body, std::vector<Segment>& out) {
    const WorldState& state = world.internals().state;
    for (const std::uint32_t member : state.entities.at(body).bodies) {
        if (const Deformable* deformable = state.bodies.deformableOf(state.bodies[member])) {
            for (const MeshEdge& edge : deformable->layout().mesh().edges)
                out.push_back({deformable->vertexAt(edge.vertices[0]), deformable->vertexAt(edge.vertices[1])});
            continue;
        }
        const SweptCollider swept = state.bodies.colliderOf(member);
        TriangleCorners corners;
        for (std::uint32_t subShape = 0; subShape < swept.subShapeCount(); ++subShape)
            appendEdges(swept.subShape(subShape, corners), out);
    }
}

std::vector<StageTime> stageTimes(const World& world) { return world.internals().stageTimes(); }

namespace {

void addBody(const WorldState& state, std::uint32_t index, Totals& sum) {
    const Body& body = state.bodies[index];
    if (!body.isDynamic() || body.isAnchor()) return;
    const auto addPointMass = [&](double mass, const Vec3& position, const Vec3& velocity) {
        sum.kineticEnergy += mass * lengthSquared(velocity) / 2;
        sum.potentialEnergy -= mass * body.gravityScale * glm::dot(state.settings.gravity, position);
        sum.momentum += velocity * mass;
        sum.angularMomentum += glm::cross(position, velocity) * mass;
    };
    sum.awakeBodies += state.islands.isAwake(index) ? 1 : 0;
    if (const Deformable* deformable = state.bodies.deformableOf(body)) {
        const Nodes& nodes = deformable->nodes();
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            if (nodes.velocities[i].w > 0) addPointMass(nodes.masses[i], nodes.positions[i], nodes.velocities[i].xyz);
        }
        sum.potentialEnergy += deformable->elasticEnergy();
        return;
    }
    const double mass = state.bodies.properties(index).mass;
    const Vec3 angularMomentum =
        body.orientation * (body.collider->unitInertia * (glm::conjugate(body.orientation) * body.angularVelocity)) *
        mass;
    addPointMass(mass, body.position, body.velocity);
    sum.kineticEnergy += glm::dot(angularMomentum, body.angularVelocity) / 2;
    sum.angularMomentum += angularMomentum;
}

}  // namespace

Totals totals(const World& world, BodyId body) {
    const WorldState& state = world.internals().state;
    Totals sum;
    for (const std::uint32_t index : state.entities.at(body).bodies) addBody(state, index, sum);
    return sum;
}

BodyForces bodyForces(const World& world, BodyId body) {
    const WorldState& state = world.internals().state;
    const Entity& entity = state.entities.at(body);
    const BodyState now = stateOf(state, entity);
    if (now.mass == 0) return {};
    const BodyDef& def = *entity.def;
    BodyForces forces{state.settings.gravity * now.mass * def.gravityScale,
                      def.force - def.damping * now.mass * now.velocity};
    if (!entity.isParticles()) return forces;
    for (const Particle& particle : describe(state, entity).particles) forces.applied += particle.force;
    return forces;
}

std::vector<JointId> jointsOn(const World& world, BodyId body) {
    const WorldState& state = world.internals().state;
    std::vector<JointId> joints;
    for (const std::uint32_t index : jointedBodies(state, state.entities.at(body))) {
        for (const std::uint32_t joint : state.joints.jointsOn(index)) {
            if (state.joints.definition(joint) != nullptr) joints.push_back(state.joints.idOf(joint));
        }
    }
    return joints;
}

Totals totals(const World& world) {
    const WorldState& state = world.internals().state;
    Totals sum;
    for (std::uint32_t index = 0; index < state.bodies.size(); ++index) addBody(state, index, sum);
    for (const Joint& joint : state.joints.all()) sum.potentialEnergy += springEnergyOf(state.bodies.all(), joint);
    for (const Contact& contact : world.contacts()) {
        sum.deepestOverlap = std::max(sum.deepestOverlap, contact.depth);
        ++sum.contactPoints;
    }
    return sum;
}

}  // namespace sinew::debug
