#include "solver/load_predictor.hpp"

#include <numeric>
#include <sinew/internal/portable_sort.hpp>

namespace sinew {
namespace {

/// N with which `from` will press on `onto` along the unit `direction`, apart from its weight. A body that falls upward
/// has its buoyancy counted here.
///
/// One pass of the solver stops as much mass as `onto` has. The rest, M, is stopped by the contacts behind, which must
/// have the stiffness k = M v² / δ² if they are to give by no more than δ. The force that asks for the same k is
/// k x `kStrainTolerance` x thickness.
float thrust(const Body& from, const Body& onto, const glm::vec3& direction, const glm::vec3& gravity) {
    if (!from.isDynamic()) return 0;
    const float applied =
        glm::dot(from.force + gravity * (std::min(from.gravityScale, 0.0F) / from.inverseMass), direction);
    if (onto.inverseMass <= from.inverseMass) return applied;
    const float speed = std::max(glm::dot(glm::vec3(from.velocity - onto.velocity), direction), 0.0F);
    const float mass = 1 / from.inverseMass - 1 / onto.inverseMass;
    return applied + mass * speed * speed * kStrainTolerance /
                         (kImpactStrainTolerance * kImpactStrainTolerance * 2 * onto.innerRadius);
}

}  // namespace

void LoadPredictor::findLandings(const StepContext& context) {
    const glm::vec3 down = unitOr(context.gravity, Vec3{0});
    landings_.clear();
    for (std::uint32_t index = 0; index < context.contacts.size(); ++index) {
        const ContactConstraint& contact = context.contacts[index];
        if (!contact.isClosing) continue;
        const float cosine = glm::dot(contact.manifold->normal, down);
        const std::uint32_t upper = cosine > 0 ? contact.a : contact.b;
        const auto height = static_cast<float>(-glm::dot(
            context.gravity, context.bodies[upper].position - context.bodies[context.awakeBodies[0]].position));
        landings_.push_back({height, index, upper, cosine > 0 ? contact.b : contact.a, std::abs(cosine)});
        if (contact.isEngaged) loads_[upper].support += std::abs(cosine);
    }
    portable::sort(landings_, std::greater{},
                   [](const Landing& landing) { return std::pair(landing.height, landing.contact); });
}

/// Taken from the top down, the weights of a new stack add up.
void LoadPredictor::land(const StepContext& context, const Landing& landing) {
    const ContactConstraint& contact = context.contacts[landing.contact];
    const Body& upper = context.bodies[landing.upper];
    const Body& lower = context.bodies[landing.lower];
    float weight = 0;
    if (upper.isDynamic()) {
        const Load& load = loads_[landing.upper];
        weight =
            (static_cast<float>(glm::length(context.gravity)) * std::max(upper.gravityScale, 0.0F) / upper.inverseMass +
             load.carried) *
            landing.cosine / std::max(load.support, 1.0F);
        if (contact.isEngaged) loads_[landing.lower].carried += weight * landing.cosine;
    }
    const glm::vec3 down = landing.upper == contact.a ? contact.manifold->normal : -contact.manifold->normal;
    pushThrough(context, contact, landing.lower, weight + thrust(upper, lower, down, context.gravity));
    pushThrough(context, contact, landing.upper, thrust(lower, upper, -down, context.gravity));
}

void LoadPredictor::predict(const StepContext& context, const MassSplitter& splitter, float negligible) {
    splitter_ = &splitter;
    negligible_ = negligible;
    loads_.resize(context.bodies.size());
    for (const std::uint32_t body : context.awakeBodies) loads_[body] = {};
    findLandings(context);
    for (const Landing& landing : landings_) land(context, landing);
    if (pushes_.empty()) return;

    // Forces only fall as they are passed on, so taking the greatest first visits each body once (Dijkstra).
    listContacts(context);
    while (!pushes_.empty()) {
        std::ranges::pop_heap(pushes_, {}, &Push::priority);
        const Push push = pushes_.back();
        pushes_.pop_back();
        if (push.force < loads_[push.body].force) continue;
        for (std::uint32_t i = firstContact_[push.body]; i < firstContact_[push.body + 1]; ++i) {
            const ContactConstraint& contact = context.contacts[contacts_[i]];
            const float cosine = std::clamp(glm::dot(push.direction, contact.manifold->normal), -1.0F, 1.0F);
            if (contact.a == push.body) {
                pushThrough(context, contact, contact.b, push.force * cosine);
            } else {
                pushThrough(context, contact, contact.a, push.force * -cosine);
            }
        }
    }
}

/// The contact brings `force` (N) to `body`, which is one of its two.
void LoadPredictor::pushThrough(const StepContext& context, const ContactConstraint& contact, std::uint32_t body,
                                float force) {
    if (force <= 0) return;
    const float stress = force * stressPerForce(context.bodies[contact.a], context.bodies[contact.b]) /
                         splitter_->massFractionOf(contact.a, contact.b, contact.shareOfA);
    if (stress < negligible_) return;
    for (const std::uint32_t end : {contact.a, contact.b}) loads_[end].stress = std::max(loads_[end].stress, stress);
    if (!context.bodies[body].isDynamic() || force <= loads_[body].force) return;
    loads_[body].force = force;
    pushes_.push_back({force, body == contact.b ? contact.manifold->normal : -contact.manifold->normal, body});
    std::ranges::push_heap(pushes_, {}, &Push::priority);
}

/// A counting sort of the contacts by body.
void LoadPredictor::listContacts(const StepContext& context) {
    firstContact_.assign(context.bodies.size() + 1, 0);
    for (const ContactConstraint& contact : context.contacts) {
        for (const std::uint32_t body : {contact.a, contact.b}) ++firstContact_[body];
    }
    std::partial_sum(firstContact_.begin(), firstContact_.end(), firstContact_.begin());
    contacts_.resize(firstContact_.back());
    for (std::uint32_t index = 0; index < context.contacts.size(); ++index) {
        for (const std::uint32_t body : {context.contacts[index].a, context.contacts[index].b})
            contacts_[--firstContact_[body]] = index;
    }
}

}  // namespace sinew
