#include "world/breakup.hpp"

#include "fracture/crack.hpp"
#include "world/allowed.hpp"
#include "world/applied_forces.hpp"
#include "world/body_cooking.hpp"
#include "world/deformables.hpp"
#include "world/deformation_samples.hpp"
#include "world/entities.hpp"
#include "world/joints.hpp"
#include "world/readings.hpp"

namespace sinew {
namespace {

/// About some point.
struct RotationalState {
    Vec3 momentum{0};  ///< kg m²/s
    Mat3 inertia{0};   ///< kg m²
};

/// Adds a body's motion, as seen from a point at `center` that moves at `velocity`.
void addRotation(RotationalState& sum, const WorldState& state, std::uint32_t index, const Vec3& center,
                 const Vec3& velocity) {
    const auto addMass = [&](double mass, const Vec3& position, const Vec3& ownVelocity) {
        const Vec3 arm = position - center;
        sum.momentum += glm::cross(arm, ownVelocity - velocity) * mass;
        sum.inertia += (Mat3{lengthSquared(arm)} - glm::outerProduct(arm, arm)) * mass;
    };
    const Body& body = state.bodies[index];
    if (const Deformable* solid = state.bodies.deformableOf(body)) {
        const Nodes& nodes = solid->nodes();
        for (std::size_t i = 0; i < nodes.size(); ++i)
            addMass(nodes.masses[i], nodes.positions[i], nodes.velocities[i].xyz);
        return;
    }
    const double mass = state.bodies.properties(index).mass;
    const Mat3 axes = glm::mat3_cast(body.orientation);
    const Mat3 inertia = axes * symmetricMatrix(body.collider->unitInertia * mass, Vec3{0}) * glm::transpose(axes);
    addMass(mass, body.position, body.velocity);
    sum.momentum += inertia * body.angularVelocity;
    sum.inertia += inertia;
}

/// Puts each node of a soft piece where that point of the material is in the body that it came from.
void takeDeformation(WorldState& state, std::uint32_t index, std::uint32_t parentIndex) {
    const Deformable& parent = *state.bodies.deformableOf(state.bodies[parentIndex]);
    Deformable& piece = *state.bodies.deformableOf(state.bodies[index]);
    const Pose frame = toLocal(state.bodies[parentIndex].collider->frame, state.bodies[index].collider->frame);
    const Lattice& lattice = piece.embedding()->lattice;
    // A node may lie outside the material, so it goes by the material of one of its cells.
    std::vector<std::uint32_t> hosts(lattice.nodes.size());
    std::vector<double> distances(lattice.nodes.size(), kInfinity);
    for (std::uint32_t cell = 0; cell < lattice.cells.size(); ++cell) {
        for (const std::uint32_t node : lattice.cells[cell].nodes) {
            const Vec3 material = piece.embedding()->materialNear(cell, lattice.nodes[node]);
            const double distance = glm::distance(material, lattice.nodes[node]);
            if (distance >= distances[node]) continue;
            distances[node] = distance;
            hosts[node] = parent.embedding()->cellAt(toWorld(frame, material));
        }
    }
    piece.editNodes([&](Nodes& nodes) {
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            const Vec3 rest = toWorld(frame, lattice.nodes[i]);
            nodes.positions[i] = deformedPoint(parent, hosts[i], rest);
            nodes.velocities[i].xyz =
                stencilIn(parent.embedding()->lattice, hosts[i], rest).of(parent.nodes().velocities.data()).xyz;
        }
    });
    state.bodies.followEdit(index);
    piece.fitDents();
    takeStretchAsGiven(piece, state.entities[state.bodies[index].entity].damage);
}

/// The pieces' masses are not quite where the body's was, if a proxy, a lattice or the user gave it. One rigid motion
/// puts their momenta right. The burst is an even expansion, which has neither momentum.
void shareMotion(WorldState& state, std::uint32_t parentIndex, std::span<const std::uint32_t> pieces,
                 double burstEnergy) {
    const Body& parent = state.bodies[parentIndex];
    const double mass = state.bodies.properties(parentIndex).mass;
    Vec3 center = parent.position;
    Vec3 velocity{0};
    for (const std::uint32_t piece : pieces) {
        const double fraction = state.bodies.properties(piece).mass / mass;
        center += (state.bodies[piece].position - parent.position) * fraction;
        velocity += state.bodies[piece].velocity * fraction;
    }
    RotationalState before;
    RotationalState after;
    double spread = 0;
    addRotation(before, state, parentIndex, parent.position, parent.velocity);
    for (const std::uint32_t piece : pieces) {
        addRotation(after, state, piece, center, velocity);
        spread += state.bodies.properties(piece).mass * lengthSquared(state.bodies[piece].position - center);
    }
    // Scaled, so that the determinant stays in range.
    const double trace = traceOf(after.inertia);
    const Mat3 inverseInertia = glm::inverse(after.inertia / trace) / trace;
    // A chosen inertia may be more than any pieces have, and its momentum would then give them energy.
    if (const BodyDef& def = *state.entities[parent.entity].def; def.inertia || def.centerOfMass) {
        const double twiceEnergy = glm::dot(before.momentum, inverseInertia * before.momentum);
        const double allowed = glm::dot(before.momentum, parent.angularVelocity);
        if (twiceEnergy > allowed) before.momentum *= std::sqrt(allowed / twiceEnergy);
    }
    const Vec3 spin = parent.freeAngular(inverseInertia * (before.momentum - after.momentum));
    const double expansion = spread > 0 ? std::sqrt(2 * burstEnergy / spread) : 0;
    for (const std::uint32_t piece : pieces) {
        Body& body = state.bodies[piece];
        const Vec3 arm = body.position - center;
        const Vec3 change = body.freeLinear(parent.velocity - velocity + glm::cross(spin, arm) + arm * expansion);
        if (Deformable* solid = state.bodies.deformableOf(body)) solid->addVelocity(change, spin);
        body.velocity += change;
        body.angularVelocity += spin;
        onMotionSet(state, piece);
    }
}

/// Gives each joint to the piece that is nearest its anchor.
void passJoints(std::vector<DetachedJoint>& joints, BodyId parent, const Breakup& breakup,
                std::span<const BodyId> pieces) {
    const auto holderOf = [&](const Pose& frame) {
        const auto nearest = std::ranges::min_element(breakup.pieces, {}, [&](const Breakup::NewBody& piece) {
            return distanceTo(dataOf(piece.def.shape).piece().parts, frame.position);
        });
        return pieces[static_cast<std::size_t>(nearest - breakup.pieces.begin())];
    };
    for (auto& [index, def] : joints) {
        const JointFrames frames = def.frames.value_or(JointFrames{});
        if (def.a == parent) def.a = holderOf(frames.a);
        if (def.b == parent) def.b = holderOf(frames.b);
    }
}

/// The softness and resolution that give a piece the body's modulus and size of cell.
void keepSoftMaterial(BodyDef& def, const Entity& parent) {
    const double size = longestSide(dataOf(def.shape).solid().bounds);
    def.softness =
        parent.softness * std::sqrt(std::min(size / longestSide(dataOf(parent.def->shape).solid().bounds), 1.0));
    const double cell = largest(parent.shape->softLayout(parent.def->resolution)->embedding()->lattice.cellSize);
    def.resolution =
        static_cast<int>(std::clamp(std::round(size / cell), allowed::kResolution.low, allowed::kResolution.high));
}

}  // namespace

std::size_t roomForPieces(const WorldState& state) {
    auto room = static_cast<std::size_t>(state.settings.maxPieces);
    for (const BodyId id : state.entities.ids()) {
        const BodyDef& def = *state.entities[id.index].def;
        if (room > 0 && isDynamicSolid(def.type) && std::holds_alternative<PieceSource>(sourceOf(def.shape))) --room;
    }
    return room;
}

bool isLargeEnoughToBreak(const Shape& shape) {
    return dataOf(shape).solid().mass.volume >= kMinBreakableVolume * dataOf(wholeOf(shape)).solid().mass.volume;
}

double minPieceVolumeOf(const WorldState& state, const Entity& entity) {
    return state.bodies[entity.bodies[0]].isDeformable() ? kMinSoftPieceVolume : kMinPieceVolume;
}

std::optional<Breakup> planBreakup(const WorldState& state, ShapeCache& shapes, std::uint32_t entity,
                                   std::vector<Piece> pieces) try {
    if (pieces.empty()) return std::nullopt;
    const Entity& parent = state.entities[entity];
    double volume = 0;
    for (const Piece& piece : pieces) volume += piece.mass.volume;
    Breakup breakup{entity};
    breakup.pieces.reserve(pieces.size());
    for (Piece& piece : pieces) {
        const double fraction = piece.mass.volume / volume;
        BodyDef def = *parent.def;
        def.shape = pieceShape(parent.def->shape, std::move(piece));
        def.mass = state.bodies.properties(parent.bodies[0]).mass * fraction;
        def.force *= fraction;
        def.torque *= fraction;
        def.centerOfMass = def.inertia = std::nullopt;
        def.softness = parent.softness;
        if (state.bodies[parent.bodies[0]].isDeformable()) keepSoftMaterial(def, parent);
        std::shared_ptr<const CookedShape> shape = cookFor(state.settings, def, shapes);
        breakup.pieces.push_back({std::move(def), std::move(shape)});
    }
    return breakup;
} catch (const Error&) {
    return std::nullopt;
}

Fracture fractureOf(const WorldState& state, std::uint32_t entity, const Vec3& point) {
    const Entity& broken = state.entities[entity];
    return {.body = state.entities.idOf(entity),
            .point = point,
            .state = stateOf(state, broken),
            .bounds = boundsOf(state, broken),
            .userValue = broken.def->userValue};
}

std::vector<BodyId> breakUp(WorldState& state, const Breakup& breakup, double burstEnergy) {
    const BodyId id = state.entities.idOf(breakup.entity);
    const std::uint32_t parent = state.entities[id.index].bodies[0];
    const BodyId origin = state.entities[id.index].origin.value_or(id);
    const BodyState whole = stateOf(state, state.entities[id.index]);
    const AppliedForces forces = appliedForcesOf(state, state.entities[id.index]);
    std::vector<DetachedJoint> joints = detachJoints(state, state.entities[id.index]);
    const Deformable* solid = state.bodies.deformableOf(state.bodies[parent]);
    const std::vector<DentSample> dents =
        solid != nullptr ? sampleDents(*solid, *state.bodies[parent].collider) : std::vector<DentSample>();

    std::vector<BodyId> ids;
    std::vector<std::uint32_t> bodies;
    for (const Breakup::NewBody& piece : breakup.pieces) {
        BodyDef def = piece.def;
        def.position = whole.pose.position;
        def.orientation = whole.pose.orientation;
        const Vec3 center = toWorld(whole.pose, piece.shape->collider().frame.position);
        def.velocity = whole.velocity + glm::cross(whole.angularVelocity, center - whole.center);
        def.angularVelocity = whole.angularVelocity;
        def.dents = dents;
        ids.push_back(state.entities.add());
        buildEntity(state, ids.back().index, def, piece.shape);
        Entity& entity = state.entities[ids.back().index];
        entity.origin = origin;
        bodies.push_back(entity.bodies[0]);
        if (state.bodies[parent].isDeformable()) takeDeformation(state, bodies.back(), parent);
        const double fraction = def.mass.value_or(0) / whole.mass;
        applyForces(state, entity, {.force = forces.force * fraction, .torque = forces.torque * fraction});
    }
    shareMotion(state, parent, bodies, burstEnergy);
    passJoints(joints, id, breakup, ids);
    clearEntity(state, id.index);
    state.entities.remove(id.index);
    reattachJoints(state, joints);
    return ids;
}

}  // namespace sinew
