#include "world/tearing.hpp"

#include "cloth/tearing.hpp"
#include "fracture/crack.hpp"
#include "world/anchors.hpp"
#include "world/breakup.hpp"
#include "world/deformables.hpp"
#include "world/entities.hpp"
#include "world/readings.hpp"

namespace sinew {
namespace {

/// A solid that is already beyond its tear strain, as a new piece may be, tears when it gains this fraction of it more.
constexpr double kRenewedStretchFraction = 0.2;
/// In cells: where a tear is tried, along the stretch, from the cell that is stretched most. A tear there may leave too
/// little on one side.
constexpr std::array kTearOffsets{0.0, 0.5, -0.5, 1.0, -1.0, 2.0, -2.0};

/// A crack opens square to the greatest stretch (Rankine's criterion).
void tearSolid(WorldState& state, ShapeCache& shapes, std::uint32_t index) {
    const Body& body = state.bodies[index];
    Deformable& solid = *state.bodies.deformableOf(body);
    Entity& entity = state.entities[body.entity];
    const PeakStretch peak = solid.peakStretch();
    solid.forgetPeakStretch();
    const double limit = entity.def->tearStrain.value_or(kInfinity);
    double& borne = entity.damage.borneStrain;
    borne = std::min<double>(borne, peak.strain);
    if (peak.strain <= std::max(limit, borne + kRenewedStretchFraction * limit)) return;
    borne = peak.strain;
    const Shape shape = entity.def->shape;
    if (!isLargeEnoughToBreak(shape)) return;

    const Lattice& lattice = solid.embedding()->lattice;
    const Vec3 rest = lattice.centroidOf(peak.cell);
    const Vec3 direction = peak.direction(lattice);
    const Vec3 normal = body.collider->frame.orientation * direction;
    const Vec3 stride = normal * glm::length(direction * lattice.axes * lattice.cellSize);
    const CrackLimits limits(shape, minPieceVolumeOf(state, entity));
    const std::size_t room = roomForPieces(state);
    for (const double offset : kTearOffsets) {
        const Vec3 point = toWorld(body.collider->frame, rest) + stride * offset;
        std::vector<Piece> pieces = crack(dataOf(shape).piece(), {normal, glm::dot(normal, point)}, point, limits);
        if (pieces.size() > room) return;
        if (const std::optional<Breakup> breakup = planBreakup(state, shapes, body.entity, std::move(pieces))) {
            Fracture fracture = fractureOf(state, body.entity, deformedPoint(solid, peak.cell, rest));
            fracture.pieces = breakUp(state, *breakup, 0);
            state.fractures.push_back(std::move(fracture));
            return;
        }
    }
}

void tearLinks(WorldState& state, std::uint32_t index) {
    Deformable& deformable = *state.bodies.deformableOf(state.bodies[index]);
    const std::vector<std::uint32_t> parted = deformable.partedLinks();
    if (parted.empty()) return;
    Entity& entity = state.entities[state.bodies[index].entity];
    BodyDef def = describe(state, entity);
    const Link first = def.links[parted.front()];
    const Vec3 point = (def.particles[first.a].position + def.particles[first.b].position) / 2.0;
    def.selfCollide = deformable.collidesWithItself();
    const std::vector<std::uint32_t> origins = tear(def, parted);
    deformable.becomeTorn(def, origins);
    def.particles = std::vector<Particle>();
    entity.def = std::make_shared<const BodyDef>(std::move(def));

    state.contacts.forEachPairOf(index, [&](std::size_t pair) {
        const ContactPair& ends = state.contacts.pairs()[pair];
        Deformable* other = state.bodies.deformableOf(state.bodies[ends.a + ends.b - index]);
        if (other != nullptr) other->dropContactsWith(index);
    });
    updateAnchorMasses(state, index);
    onMotionSet(state, index);
    state.fractures.push_back(fractureOf(state, state.bodies[index].entity, point));
}

}  // namespace

void tearBodies(WorldState& state, ShapeCache& shapes) {
    if (!state.bodies.hasDeformables()) return;
    // A new piece may have taken a slot that is in this list, but has only the stretch that it was given.
    for (const std::uint32_t index : state.islands.awakeBodies()) {
        if (!state.bodies[index].isDeformable()) continue;
        const Entity& entity = state.entities[state.bodies[index].entity];
        if (entity.def->tearForce) {
            tearLinks(state, index);
        } else if (entity.def->tearStrain && entity.damage.holdsUntil < state.steps) {
            tearSolid(state, shapes, index);
        }
    }
}

}  // namespace sinew
