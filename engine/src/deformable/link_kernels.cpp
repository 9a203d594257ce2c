// A link with span s, rest length L and tension T keeps Cdot + (β / h) (|s| - L - give(T)) = 0. Its direction is that
// of the substep's start, and Cdot is taken along the chord, as in SHAKE, so a swing keeps its energy.
//
// The give is L e (p - 1) 8 with p = (1 + |T| / T₀)^(1/8), which is nearly L e ln(1 + |T| / T₀). So a link stiffens in
// proportion to its load, as yarn does. It never stretches far, and a taut flat cloth still has finite tensions.
//
// A link that can tear carries no more than its tear force. It gives at that force, and parts at `kLinkTearStrain`. A
// weight W that is let go on a thread of n links gains W n L e of kinetic energy as they stretch. So a link may also
// give by 5 n L e, or a long rope would part under a small share of its strength.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "deformable/link_kernels.cpp"
#include "deformable/link_kernels.hpp"

#include <hwy/foreach_target.h>

#include "deformable/nodes-inl.hpp"
#include "tuning.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

/// Applies `impulse` (N s) of tension along a link whose nodes have `inverseMass`, together with that of the link
/// before, so that each node is written once.
SINEW_INLINE void pull(Nodes& nodes, const Slots& between, const Wide& inverseMass, const Wide3& before,
                       const Wide3& after) {
    addToNodes(nodes.velocities.data(), between, (after - before) * inverseMass);
}

/// For links that can tear, and whose ends part at `opening` (m/s). One that is giving or has parted leaves its
/// thread's system, and gets the change of impulse (N s) that keeps it at its force. Returns 1 in those lanes, and 0 in
/// others.
SINEW_INLINE Wide giveWay(LinkBatch& link, const Wide& opening, const Wide& maxGive, float tearForce, float time,
                          Wide& change) {
    const Wide giving = ifPositive(min(opening, link.tension - Wide(0.999F * tearForce * (1 - leakAt(time)))), 1, 0);
    const Wide extension = Wide(link.distance) - link.length;
    const Wide parted = max(link.parted, ifPositive(extension - maxGive, giving, 0));
    store(link.parted, parted);
    store(link.slack, ifPositive(giving, max(extension, link.slack), link.slack));
    change = (ifPositive(parted, 0, tearForce) - link.tension) * time;
    return max(giving, parted);
}

/// Back substitution, and then the impulses. Returns the greatest tension over mass and length (1/s²).
///
/// Tension resists sideways motion explicitly, which is stable only up to a Courant number of about 1. A thread that
/// would pass that takes the same part of each link's change, which keeps its nodes in balance.
SINEW_INLINE Wide substituteAndPull(std::span<LinkBatch> threads, const Wide& lastInverseMass, float time,
                                    const LinkMaterial& material, Nodes& nodes) {
    const float rate = 1 / time;
    Wide change = 0;
    Wide part = 1;
    Wide inverseMassB = lastInverseMass;
    Wide mostLoad = 0;
    for (std::size_t i = threads.size(); i-- > 0;) {
        LinkBatch& link = threads[i];
        change = link.right - link.upper * change;
        if (material.tearForce > 0) change = min(change, (material.tearForce - Wide(link.tension)) * time);
        store(link.right, change);
        const Wide loadPerTension =
            (link.inverseMassA + inverseMassB) / max(link.distance, max(link.length, material.minLength));
        const Wide loadBefore = abs(link.tension) * loadPerTension;
        const Wide loadAfter = abs(link.tension + change * rate) * loadPerTension;
        const Wide room = max(rate * rate - loadBefore, 0);
        part = min(part, ifPositive(loadAfter - loadBefore - room, room / (loadAfter - loadBefore), 1));
        mostLoad = max(mostLoad, loadAfter);
        inverseMassB = link.inverseMassA;
    }

    Wide3 before{};
    for (LinkBatch& link : threads) {
        const Wide impulse = link.right * part;
        store(link.tension, link.tension + impulse * rate);
        const Wide3 after = Wide3(link.direction) * impulse;
        pull(nodes, link.a, link.inverseMassA, before, after);
        before = after;
    }
    pull(nodes, threads.back().b, lastInverseMass, before, {0, 0, 0});
    return mostLoad;
}

}  // namespace

void warmStartLinksWide(std::span<LinkBatch> threads, float time, const LinkMaterial& material, Nodes& nodes) {
    const float repeated = 1 - leakAt(time);
    const float slackFactor = 1 / (1 + time / kLinkSlackTime);
    Wide4 a = gather(nodes.displacements.data(), threads.front().a);
    Wide3 before{};
    for (LinkBatch& link : threads) {
        const Wide4 b = gather(nodes.displacements.data(), link.b);
        const Wide3 span = link.startSpan + (b.xyz - a.xyz);
        const Wide distance = sqrt(dot(span, span));
        const Wide3 direction = span * reciprocal(distance);
        // Contacts come after the links, so a blow can buckle a yarn at once. It straightens as slack is taken up.
        const Wide maxError = link.length * Wide(kMaxLinkError);
        const Wide slack = material.buckles ? link.slack + min(distance - link.distance + maxError, 0) : link.slack;
        store(link.direction, direction);
        store(link.distance, distance);
        // A link that is held far beyond its length stops taking that up once it is taut.
        const Wide strained =
            min(abs(slack) - maxError,
                abs(link.tension) * (a.w + b.w) - distance * (kLinkCourantSquared * kMaxHeapRate * kMaxHeapRate));
        const Wide allowed = maxError * 0.5F;
        const Wide held = clamp(slack, distance - link.length - allowed, distance - link.length + allowed);
        store(link.slack, ifPositive(strained, held, ifPositive(abs(slack) - 1e-12F, slack * slackFactor, 0)));

        store(link.tension, link.tension * Wide(repeated));
        const Wide3 impulse = direction * (link.tension * Wide(time));
        pull(nodes, link.a, a.w, before, impulse);
        before = impulse;
        a = b;
    }
    pull(nodes, threads.back().b, a.w, before, {0, 0, 0});
}

float solveLinksWide(std::span<LinkBatch> threads, float time, const LinkMaterial& material, Nodes& nodes) {
    const auto [minLength, tearForce, buckles] = material;
    const float tearStrain = std::max(kLinkTearStrain, 5 * kLinkStrain * static_cast<float>(threads.size()));
    const float rate = 1 / time;
    const float biasRate = biasRateAt(time);
    Wide mostTurning = 0;
    Wide mostError = 0;
    Wide4 a = gather(nodes.velocities.data(), threads.front().a);
    Wide lower = 0;
    Wide upper = 0;
    Wide right = 0;
    for (std::size_t i = 0; i < threads.size(); ++i) {
        LinkBatch& link = threads[i];
        const Wide4 b = gather(nodes.velocities.data(), link.b);
        const Wide3 direction = link.direction;
        const Wide distance = link.distance;
        const Wide size = max(link.length, minLength);
        const Wide inverseMass = a.w + b.w;
        const Wide3 velocity = b.xyz - a.xyz;
        const Wide along = dot(velocity, direction);
        Wide across = max(dot(velocity, velocity) - along * along, 0);
        const Wide reach = max(distance, minLength);
        const Wide swing = across * time / (reach + sqrt(reach * reach + across * (time * time)));

        const Wide tension = link.tension;
        const Wide perTension = inverseMass / (size * (kLinkCourantSquared * kBaseSubstepRate * kBaseSubstepRate));
        const Wide load = 1 + abs(tension) * perTension;
        const Wide root = sqrt(sqrt(sqrt(load)));
        const Wide give = size * (8 * kLinkStrain) * ifPositive(tension, root - 1, 1 - root);
        const Wide compliance = size * kLinkStrain * root * perTension / load;
        // Removing an error does work, so a large one is removed slowly, unless it is slack that is being taken up.
        const Wide whole = distance - link.length - link.slack - give;
        const Wide expected = abs(link.slack) * 4;
        const Wide error = clamp(whole, -expected - size * kMaxLinkError, expected + size * kMaxLinkError);

        const Wide diagonal = inverseMass * 1.00001F + compliance * (biasRate * rate);
        Wide pivot = ifPositive(distance, reciprocal(diagonal - lower * upper), 0);
        right = (along + swing + error * biasRate - lower * right) * pivot;
        Wide strain = ifPositive(inverseMass * distance, ((buckles ? whole : abs(whole)) - expected) / size, 0);
        if (tearForce > 0) {
            Wide change;
            const Wide isOut = giveWay(link, along, size * tearStrain, tearForce, time, change);
            right = ifPositive(isOut, change, right);
            for (Wide* value : {&pivot, &strain, &across}) *value = ifPositive(isOut, 0, *value);
        }
        lower = i + 1 < threads.size() ? -b.w * dot(direction, threads[i + 1].direction) : 0;
        upper = lower * pivot;
        store(link.inverseMassA, a.w);
        store(link.upper, upper);
        store(link.right, right);
        mostError = max(mostError, strain);
        mostTurning = max(mostTurning, across / (reach * reach));
        a = b;
    }

    const Wide mostLoad = substituteAndPull(threads, a.w, time, material, nodes);

    // Threads that cross are solved in turn, and what that leaves is less at a higher rate. A wedged link would
    // only push harder.
    return std::max(
        2 * kMaxHeapRate * maxOf(mostError) / kMaxLinkError,
        std::sqrt(std::max(maxOf(mostLoad) / kLinkCourantSquared, maxOf(mostTurning) / (kMaxLinkTurn * kMaxLinkTurn))));
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(warmStartLinksWide);
HWY_EXPORT(solveLinksWide);

void warmStartLinks(std::span<LinkBatch> threads, float time, const LinkMaterial& material, Nodes& nodes) {
    HWY_DYNAMIC_DISPATCH(warmStartLinksWide)(threads, time, material, nodes);
}

float solveLinks(std::span<LinkBatch> threads, float time, const LinkMaterial& material, Nodes& nodes) {
    return HWY_DYNAMIC_DISPATCH(solveLinksWide)(threads, time, material, nodes);
}

}  // namespace sinew
#endif
