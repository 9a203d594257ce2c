// Bodies of many sub-shapes: the shortcuts that skip sub-shapes must never skip one that matters.
#include "collision/mid_phase.hpp"

#include <set>

#include "collision/narrow_phase.hpp"
#include "collision/time_of_impact.hpp"
#include "geometry/shape_data.hpp"
#include "support/catch.hpp"
#include "support/dice.hpp"

using namespace sinew;
using test::Dice;

namespace {

/// Five blocks and stones about the origin.
Shape jumble(Dice& dice) {
    std::vector<ShapePart> parts(5);
    for (ShapePart& part : parts) part = {dice.convex(3 + dice.below(2), 0.4), dice.vector(-0.4, 0.4), dice.rotation()};
    return compound(parts);
}

/// Travelling up to half a metre in the step, and turning by up to `turn` radians.
SweptCollider thrown(const Collider& collider, Dice& dice, double turn) {
    SweptCollider swept = sweptColliderAt(collider, {dice.vector(-0.8, 0.8), dice.rotation()});
    swept.linearMotion = dice.vector(-0.3, 0.3);
    swept.angularMotion = dice.vector(-turn, turn) / std::sqrt(3.0);
    return swept;
}

double distanceOf(const SweptCollider& a, const SweptCollider& b, SubShapePair subShapes) {
    const PlacedPair placed(a, b, subShapes);
    Simplex simplex;
    return separationFromScratch(placed.a, placed.b, kInfinity, simplex).distance;
}

double gapAlong(const SweptCollider& a, const SweptCollider& b, SubShapePair subShapes, const Vec3& normal) {
    const PlacedPair placed(a, b, subShapes);
    return -glm::dot(support(placed.a, placed.b, normal).point, normal);
}

/// The least distance at a point of the manifolds, or `none`.
double nearestOf(const ContactCache& cache, double none) {
    for (const Manifold& manifold : cache.manifolds) {
        for (const ManifoldPoint& point : std::span(manifold.points).first(manifold.count))
            none = std::min<double>(none, point.separation);
    }
    return none;
}

Mesh roughGround(Dice& dice) {
    constexpr std::uint32_t kSide = 13;
    Mesh ground;
    for (std::uint32_t i = 0; i < kSide * kSide; ++i) {
        const std::uint32_t row = i / kSide;
        ground.vertices.emplace_back(0.4 * (i % kSide) - 2.4, dice.between(-0.1, 0.1), 0.4 * row - 2.4);
        if (i % kSide == 0 || row == 0) continue;
        ground.triangles.push_back({i, i - kSide, i - kSide - 1});
        ground.triangles.push_back({i, i - kSide - 1, i - 1});
    }
    return ground;
}

}  // namespace

TEST_CASE("Parts that meet at any time in a step are among the near sub-shapes") {
    Dice dice(3);
    const Collider heap = makeCollider(jumble(dice).data()->solid());
    const auto parts = static_cast<std::uint32_t>(heap.parts.size());
    int meetings = 0;
    int skipped = 0;
    for (int trial = 0; trial < 40; ++trial) {
        const double turn = trial % 2 == 0 ? 0.3 : 2;
        const SweptCollider a = thrown(heap, dice, turn);
        const SweptCollider b = thrown(heap, dice, turn);
        std::set<std::pair<std::uint32_t, std::uint32_t>> near;
        forEachNearSubShapes(a, b, 0, [&](std::uint32_t ofA, std::uint32_t ofB) { near.emplace(ofA, ofB); });
        for (std::uint32_t i = 0; i < parts * parts; ++i) {
            const SubShapePair subShapes{i / parts, i % parts};
            const bool found = near.contains({subShapes.a, subShapes.b});
            skipped += found ? 0 : 1;
            for (const double time : {0.0, 0.5, 1.0}) {
                if (distanceOf(a.at(time), b.at(time), subShapes) > 0) continue;
                ++meetings;
                CHECK(found);
            }
        }
    }
    CHECK(meetings > 100);
    CHECK(skipped > 100);
}

TEST_CASE("Two parts never close along a direction by more than its bound") {
    Dice dice(4);
    const Collider heap = makeCollider(jumble(dice).data()->solid());
    const std::size_t parts = heap.parts.size();
    for (int trial = 0; trial < 2000; ++trial) {
        const SweptCollider a = thrown(heap, dice, trial % 2 == 0 ? 0.3 : 2);
        const SweptCollider b = thrown(heap, dice, 0.3);
        const SubShapePair subShapes{dice.below(parts), dice.below(parts)};
        const Vec3 normal = dice.direction();
        const double time = dice.between(0, 1);
        const double closed = gapAlong(a, b, subShapes, normal) - gapAlong(a.at(time), b.at(time), subShapes, normal);
        CHECK(closed <= approachBound(a, b, normal) * time + 1e-6);
    }
}

TEST_CASE("A search that remembers how far sub-shapes were finds what a fresh one does") {
    constexpr double kMargin = 0.02;
    Dice dice(5);
    const Collider ground = makeCollider(roughGround(dice));
    const Collider heap = makeCollider(jumble(dice).data()->solid());
    const Collider stone = makeCollider(dice.convex(4, 0.4).data()->solid());
    NarrowPhase narrowPhase;
    for (const auto& [still, moving] : {std::pair{&ground, &stone}, {&ground, &heap}, {&heap, &heap}}) {
        const SweptCollider a = sweptColliderAt(*still, {Vec3{0}, kNoRotation});
        ContactCache kept;
        Pose pose{Vec3{0, 1.5, 0}, kNoRotation};
        int touches = 0;
        for (int step = 0; step < 600; ++step) {
            const SweptCollider b = sweptColliderAt(*moving, pose);
            ContactCache fresh;
            narrowPhase.findManifolds(a, b, kMargin, fresh);
            narrowPhase.findManifolds(a, b, kMargin, kept);
            CHECK(nearestOf(kept, kMargin) == Approx(nearestOf(fresh, kMargin)).margin(2e-3));

            // It wanders and tumbles, sinking until it touches.
            touches += fresh.manifolds.empty() ? 0 : 1;
            const Vec3 inward = still->isMesh() ? Vec3{0, -1, 0} : -glm::normalize(pose.position);
            pose.position += dice.vector(-0.004, 0.004) + inward * (nearestOf(fresh, kMargin) > 0.01 ? 0.008 : -0.008);
            pose.orientation = rotationBy(Vec3{0.01, 0.003, 0.005}) * pose.orientation;
        }
        CHECK(touches > 100);
    }
}

TEST_CASE("The foot that is about to land has a point, though others farther out make a wider outline",
          "[kAirborneFraction]") {
    std::vector<ShapePart> feet{
        {sphere(0.05), {0, 0.05, -0.3}}, {sphere(0.05), {0, 0.05, 0.3}}, {sphere(0.05), {0.1, 0.051, 0}}};
    for (const double x : {-0.5, 0.5}) feet.push_back({sphere(0.05), {x, 0.06, 0}});
    const Collider body = makeCollider(compound(feet).data()->solid());
    const Collider floor = makeCollider(box({10, 2, 10}).data()->solid());
    ContactCache cache;
    NarrowPhase().findManifolds(sweptColliderAt(floor, {{0, -1, 0}}), sweptColliderAt(body, body.frame), 0.02, cache);
    int landing = 0;
    for (const Manifold& manifold : cache.manifolds) {
        for (const ManifoldPoint& point : manifold.points)
            landing += std::abs(point.separation - 0.001F) < 1e-5F ? 1 : 0;
    }
    CHECK(landing == 1);
}
