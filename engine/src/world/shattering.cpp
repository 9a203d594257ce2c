#include "world/shattering.hpp"

#include "fracture/shatter.hpp"
#include "world/entities.hpp"

namespace sinew {
namespace {

/// Slows the approach by one impulse between the two bodies, which takes the energy that breaks the body, or half of
/// what they have if that is less. Returns what it took (J).
double absorbBreakEnergy(WorldState& state, const Impact& impact) {
    Body& body = state.bodies[impact.body];
    Body& striker = state.bodies[impact.striker];
    if (body.isDeformable() || striker.isDeformable()) return 0;
    const Vec3 point = toWorld(body.pose(), impact.point);
    const Vec3 normal = body.orientation * impact.direction;
    const double closing = glm::dot(striker.velocityAt(point), normal) - glm::dot(body.velocityAt(point), normal);
    const double inverseMass = body.inverseMassAlong(normal, point - body.position) +
                               striker.inverseMassAlong(normal, point - striker.position);
    if (!(closing > 0 && inverseMass > 0)) return 0;

    const double energy = std::min(breakEnergyOf(state, impact.body), closing * closing / inverseMass / 4);
    const double impulse = (closing - std::sqrt(closing * closing - 2 * energy * inverseMass)) / inverseMass;
    for (const auto& [index, sign] : {std::pair{impact.body, 1.0}, {impact.striker, -1.0}}) {
        Body& each = state.bodies[index];
        if (!each.isDynamic()) continue;
        each.velocity += each.freeLinear(normal) * (sign * impulse / state.bodies.properties(index).mass);
        each.angularVelocity += each.angularResponse(glm::cross(point - each.position, normal) * (sign * impulse));
        onMotionSet(state, index);
    }
    return energy;
}

}  // namespace

std::vector<Shattering> planShatterings(const WorldState& state, ShapeCache& shapes, std::span<const Impact> impacts) {
    std::vector<Shattering> plans;
    std::size_t room = impacts.empty() ? 0 : roomForPieces(state);
    for (const Impact& impact : impacts) {
        const Body& body = state.bodies[impact.body];
        const Entity& entity = state.entities[body.entity];
        const double wanted =
            std::min(kMinPieceCount * std::sqrt(impact.energy / breakEnergyOf(state, impact.body)), kMaxPieceCount);
        const std::size_t count = std::min(static_cast<std::size_t>(wanted), room);
        if (count < 2) break;
        const Pose& frame = body.collider->frame;
        std::vector<Piece> pieces =
            shatter(entity.def->shape, {.point = toWorld(frame, impact.point),
                                        .direction = frame.orientation * impact.direction,
                                        .count = count,
                                        .minVolume = minPieceVolumeOf(state, entity),
                                        .seed = static_cast<std::uint32_t>(state.steps * 7919 + body.entity),
                                        .maxCount = room});
        if (std::optional<Breakup> breakup = planBreakup(state, shapes, body.entity, std::move(pieces))) {
            room -= breakup->pieces.size();
            plans.push_back({impact, std::move(*breakup)});
        }
    }
    return plans;
}

void shatterBodies(WorldState& state, std::span<const Shattering> shatterings) {
    // A striker may be among them, so all the impulses come first.
    const std::size_t first = state.fractures.size();
    for (const auto& [impact, breakup] : shatterings) {
        const Vec3 point = toWorld(state.bodies[impact.body].pose(), impact.point);
        state.fractures.emplace_back(fractureOf(state, breakup.entity, point)).striker = state.idOf(impact.striker);
    }
    std::vector<double> absorbed;
    for (const Shattering& each : shatterings) absorbed.push_back(absorbBreakEnergy(state, each.impact));
    for (std::size_t i = 0; i < shatterings.size(); ++i) {
        const auto& [impact, breakup] = shatterings[i];
        // The pattern has allowed for all of this impact, which lasts until it has crossed the body.
        const double time = std::min(state.bodies[impact.body].collider->outerRadius / impact.speed, kMaxImpactTime);
        std::vector<BodyId>& pieces = state.fractures[first + i].pieces;
        pieces = breakUp(state, breakup, kBurstFraction * absorbed[i]);
        for (const BodyId piece : pieces)
            state.entities[piece.index].damage.holdsUntil =
                state.steps + 1 + static_cast<std::uint64_t>(std::ceil(time * state.settings.rate));
    }
}

}  // namespace sinew
