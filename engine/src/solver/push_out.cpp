#include "solver/push_out.hpp"

#include <sinew/internal/portable_math.hpp>
#include <utility>

#include "tuning.hpp"

namespace sinew {
namespace {

constexpr int kPasses = 4;

/// 1/m²: m / I, with the greatest moment about every axis. By its least, a rod would only be spun.
double massOverInertia(const Body& body) {
    const double least = smallest(Vec3(body.inverseGyration));
    return least * least;
}

/// 1/kg. Bodies give way by inverse mass, but a light one under a heavy one must still be able to lift it. So the ratio
/// is taken as no more than the number of passes.
double pushOutWeight(const Body& body, const Body& other, const Vec3& normal, const Vec3& lever) {
    if (!body.isDynamic() || body.mobilityAlong(normal) + lengthSquared(lever) * massOverInertia(body) < kMinMobility)
        return 0;
    return std::max<double>(body.inverseMass, other.inverseMass / kPasses);
}

/// For two bodies at one place. If every such pair took the same direction, a crowd would part into one long line.
Vec3 anyDirection(std::uint32_t a, std::uint32_t b) {
    const double x = a + 0.618 * b;
    return glm::normalize(Vec3{portable::sin(12 * x), portable::sin(79 * x), portable::cos(37 * x)});
}

}  // namespace

/// Those that overlap, and then the others of the same bodies, which must not be pushed into anything else.
void PushOut::findContacts(const StepContext& context) {
    contacts_.clear();
    for (const ContactConstraint& contact : context.contacts) {
        if (!contact.overlaps) continue;
        contacts_.push_back(&contact);
        for (const std::uint32_t body : {contact.a, contact.b})
            moves_[body].overlaps = context.bodies[body].isDynamic();
    }
    if (contacts_.empty()) return;
    for (const ContactConstraint& contact : context.contacts) {
        if (!contact.overlaps && (moves_[contact.a].overlaps || moves_[contact.b].overlaps))
            contacts_.push_back(&contact);
    }
}

void PushOut::solve(const StepContext& context) {
    moves_.resize(context.bodies.size());
    findContacts(context);
    for (int pass = 0; pass < kPasses; ++pass) {
        for (const ContactConstraint* contact : contacts_) pushApart(context, *contact);
    }
    for (const ContactConstraint* contact : contacts_) {
        for (const std::uint32_t index : {contact->a, contact->b}) {
            const Move move = std::exchange(moves_[index], {});
            if (move.linear == Vec3{0} && move.angular == Vec3{0}) continue;
            Body& body = context.bodies[index];
            body.position += move.linear;
            // Turning must not change its energy, so its spin turns with it.
            const Quat turn = rotationBy(move.angular);
            body.orientation = glm::normalize(turn * body.orientation);
            body.angularVelocity = body.freeAngular(turn * body.angularVelocity);
            body.wasPushedOut = body.needsSweep = true;
        }
    }
}

void PushOut::pushApart(const StepContext& context, const ContactConstraint& contact) {
    const Manifold& manifold = *contact.manifold;
    const Body& a = context.bodies[contact.a];
    const Body& b = context.bodies[contact.b];

    // One push, at the middle of what is left to do, so that level faces stay level.
    Move& moveA = moves_[contact.a];
    Move& moveB = moves_[contact.b];
    const Vec3 normal = manifold.offset == glm::vec3{0} ? anyDirection(contact.a, contact.b) : Vec3(manifold.normal);
    const Vec3 offset = manifold.offset;
    Vec3 arm{0};
    double sum = 0;
    double sumOfSquares = 0;
    for (std::size_t i = 0; i < manifold.count; ++i) {
        const Vec3 armB = manifold.points[i].armB;
        const double overlap = contact.overlaps ? manifold.restDepths[i] : 0;
        const double wanted =
            std::min(overlap, kMaxContactPushSpeed * context.stepTime) - std::max(manifold.points[i].separation, 0.0F);
        const Vec3 moved =
            moveB.linear + glm::cross(moveB.angular, armB) - moveA.linear - glm::cross(moveA.angular, armB + offset);
        const double left = std::max(wanted - glm::dot(normal, moved), 0.0);
        arm += armB * left;
        sum += left;
        sumOfSquares += left * left;
    }
    if (sum == 0) return;
    const Vec3 leverA = a.freeAngular(glm::cross(arm / sum + offset, normal));
    const Vec3 leverB = b.freeAngular(glm::cross(arm / sum, normal));
    const double weightA = pushOutWeight(a, b, normal, leverA);
    const double weightB = pushOutWeight(b, a, normal, leverB);
    if (weightA + weightB == 0) return;
    const Vec3 turnA = leverA * (weightA * massOverInertia(a));
    const Vec3 turnB = leverB * (weightB * massOverInertia(b));
    const double push = sumOfSquares / sum /
                        (weightA * a.mobilityAlong(normal) + weightB * b.mobilityAlong(normal) +
                         glm::dot(leverA, turnA) + glm::dot(leverB, turnB));
    moveA.linear -= a.freeLinear(normal) * (weightA * push);
    moveA.angular -= turnA * push;
    moveB.linear += b.freeLinear(normal) * (weightB * push);
    moveB.angular += turnB * push;
}

}  // namespace sinew
