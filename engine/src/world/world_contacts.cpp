// The public calls that list the points of contact.
#include "tuning.hpp"
#include "world/couplings.hpp"
#include "world/simulation.hpp"

namespace sinew {
namespace {

bool isAwake(const WorldState& state, const ContactPair& pair) {
    return state.islands.isAwake(pair.a) || state.islands.isAwake(pair.b);
}

/// Whether the surfaces pass each other at `point` faster than a body may move and still sleep.
bool slips(const Body& a, const Body& b, const Vec3& point, const Vec3& normal) {
    const double radius = std::min(a.innerRadius, b.innerRadius);
    return lengthSquared(glm::cross(b.velocityAt(point) - a.velocityAt(point), normal)) >
           kSleepSpeed * kSleepSpeed * radius;
}

/// Those that the body `index` of the pair keeps, if it is deformable.
void appendSurfaceContacts(const WorldState& state, const ContactPair& pair, std::uint32_t index,
                           std::vector<Contact>& contacts) {
    const Deformable* deformable = state.bodies.deformableOf(state.bodies[index]);
    if (deformable == nullptr) return;
    const std::uint32_t other = pair.a + pair.b - index;
    const float friction = frictionOf(state.bodies[index], state.bodies[other]);
    for (const SurfaceContact& contact : contactsWith(*deformable, state.bodies, other)) {
        if (contact.body != other) continue;
        const Vec3 normal = glm::normalize(Vec3(contact.normal));
        const Vec3 point = deformable->nodes().origin + Vec3(contact.point) + normal * deformable->layout().radius();
        const double sign = index == pair.a ? 1 : -1;
        const bool atLimit =
            contact.force > 0 && glm::length(contact.frictionForce) >= 0.999F * friction * contact.force;
        contacts.push_back({pair.entityA, pair.entityB, point, normal * sign, std::max(-contact.gap, 0.0F),
                            contact.impulse / deformable->contactTime, atLimit && isAwake(state, pair),
                            Vec3(contact.frictionForce) * sign});
    }
}

void appendContacts(const WorldState& state, const ContactPair& pair, std::vector<Contact>& contacts) {
    if (!state.contacts.isCurrent(pair)) return;
    const Body& a = state.bodies[pair.a];
    const Body& b = state.bodies[pair.b];
    appendSurfaceContacts(state, pair, pair.a, contacts);
    appendSurfaceContacts(state, pair, pair.b, contacts);
    const double gap = kTouchingMarginFraction * state.speculation().margin(std::min(a.innerRadius, b.innerRadius));
    for (const Manifold& solved : pair.cache.manifolds) {
        Manifold now = solved;
        refreshManifold(now, a.orientation, glm::mat3_cast(b.orientation), b.position - a.position);
        const Vec3 normal = glm::normalize(Vec3(now.normal));
        const float load = now.totalNormalForce();
        const bool atLimit = load > 0 && glm::length(now.frictionForce) >= 0.999F * now.friction * load;
        for (std::size_t i = 0; i < now.count; ++i) {
            const double distance = now.points[i].separation;
            if (distance > gap && now.meanNormalForces[i] <= 0) continue;
            const Vec3 point = b.position + Vec3(now.points[i].armB) - normal * double{now.points[i].separation};
            // Friction acts on the whole manifold, so each point gets a part by its load.
            const double fraction = load > 0 ? now.normalForces[i] / load : 0;
            contacts.push_back({pair.entityA, pair.entityB, point, normal, std::max(-distance, 0.0),
                                now.meanNormalForces[i], atLimit && isAwake(state, pair) && slips(a, b, point, normal),
                                Vec3(now.frictionForce) * fraction});
        }
    }
}

}  // namespace

std::vector<Contact> World::contacts() const {
    const WorldState& state = simulation_->state;
    std::vector<Contact> contacts;
    for (const ContactPair& pair : state.contacts.pairs()) appendContacts(state, pair, contacts);
    return contacts;
}

std::vector<Contact> World::contactsOf(BodyId body) const {
    const WorldState& state = simulation_->state;
    std::vector<Contact> contacts;
    for (const std::uint32_t member : state.entities.at(body).bodies) {
        state.contacts.forEachPairOf(member, [&](std::size_t index) {
            // A pair of its own particles is in two of the lists.
            const ContactPair& pair = state.contacts.pairs()[index];
            if (pair.entityA != pair.entityB || pair.a == member) appendContacts(state, pair, contacts);
        });
    }
    for (Contact& contact : contacts) {
        if (contact.a == body) continue;
        std::swap(contact.a, contact.b);
        contact.normal = -contact.normal;
        contact.frictionForce = -contact.frictionForce;
    }
    return contacts;
}

}  // namespace sinew
