#include <map>
#include <numbers>
#include <set>

#include "collision/box_pair.hpp"
#include "collision/time_of_impact.hpp"
#include "geometry/shape_data.hpp"
#include "geometry/triangles.hpp"
#include "support/catch.hpp"
#include "support/dice.hpp"

using namespace sinew;
using test::Dice;

namespace {

constexpr std::uint32_t kKindPairs = Dice::kConvexKinds * Dice::kConvexKinds;
constexpr int kRimPoints = 24;

/// Two shapes from 1 cm to 10 m across. The seed runs through every pair of kinds.
struct ShapePair {
    Dice dice;
    Collider colliderA;
    Collider colliderB;
    SweptCollider a{};
    SweptCollider b{};
    double small = 0;  ///< m, the smaller one's radius
    double reach = 0;  ///< m, both radii

    explicit ShapePair(std::uint32_t seed)
        : dice(seed), colliderA(nextCollider(seed)), colliderB(nextCollider(seed / Dice::kConvexKinds)) {
        small = std::min(colliderA.outerRadius, colliderB.outerRadius);
        reach = colliderA.outerRadius + colliderB.outerRadius;
        // Parallel faces and edges are the hard cases, so a third of the couples have them.
        const bool aligned = dice.oneIn(3);
        const Vec3 origin = dice.vector(-20, 20);
        a = sweptColliderAt(colliderA, {origin, aligned ? kNoRotation : dice.rotation()});
        const Vec3 way = aligned && dice.oneIn(2) ? Mat3{1}[static_cast<int>(dice.below(3))] : dice.direction();
        b = sweptColliderAt(colliderB,
                            {origin + way * dice.between(0, 1.3 * reach), aligned ? kNoRotation : dice.rotation()});
    }

    Collider nextCollider(std::uint32_t kind) {
        return makeCollider(dice.convex(kind, 0.005 * std::pow(1000, dice.between(0, 1))).data()->solid());
    }
};

PlacedConvex convexOf(const SweptCollider& swept) { return place(swept.parts()[0], swept.rotation, swept.position); }

Separation fromScratch(const SweptCollider& a, const SweptCollider& b, double reach = kInfinity) {
    Simplex simplex;
    return separationFromScratch(convexOf(a), convexOf(b), reach, simplex);
}

/// The core's vertices, with a cylinder's rims as inscribed polygons.
std::vector<Vec3> cornersOf(const PlacedConvex& shape) {
    std::vector<Vec3> corners(shape.vertices.begin(), shape.vertices.end());
    for (const double y : {-shape.halfSize.y, shape.halfSize.y}) {
        if (shape.radius > 0) corners.emplace_back(0, y, 0);
        for (int i = 0; shape.kind == ConvexKind::Cylinder && i < kRimPoints; ++i) {
            const double angle = 2 * std::numbers::pi * i / kRimPoints;
            corners.emplace_back(shape.halfSize.x * std::cos(angle), y, shape.halfSize.x * std::sin(angle));
        }
    }
    for (Vec3& corner : corners) corner = shape.position + shape.rotation * corner;
    return corners;
}

/// m by which a cylinder stands out of its polygons.
double bulgeOf(const PlacedConvex& shape) {
    return shape.kind == ConvexKind::Cylinder ? shape.halfSize.x * (1 - std::cos(std::numbers::pi / kRimPoints)) : 0;
}

double extentAlong(const PlacedConvex& shape, const Vec3& direction) {
    if (shape.kind == ConvexKind::Cylinder) {
        const Vec3 local = direction * shape.rotation;
        return glm::dot(shape.position, direction) + shape.halfSize.x * std::hypot(local.x, local.z) +
               shape.halfSize.y * std::abs(local.y);
    }
    double extent = -kInfinity;
    for (const Vec3& corner : cornersOf(shape)) extent = std::max(extent, glm::dot(corner, direction));
    return extent + shape.radius;
}

/// The signed distance is the largest of these over all normals.
double gapAlong(const SweptCollider& a, const SweptCollider& b, const Vec3& normal) {
    return -extentAlong(convexOf(a), normal) - extentAlong(convexOf(b), -normal);
}

/// Between the segments that are the cores of spheres and capsules, by ternary search.
double segmentDistance(const std::vector<Vec3>& a, const std::vector<Vec3>& b) {
    const auto from = [&](double share) {
        const Vec3 point = glm::mix(a[0], a[1], share) - b[0];
        const Vec3 edge = b[1] - b[0];
        return glm::distance(point,
                             edge * std::clamp(glm::dot(point, edge) / (lengthSquared(edge) + 1e-300), 0.0, 1.0));
    };
    double low = 0;
    double high = 1;
    for (int i = 0; i < 100; ++i) {
        const double third = (high - low) / 3;
        if (from(low + third) < from(high - third)) {
            high -= third;
        } else {
            low += third;
        }
    }
    return from(low);
}

/// The origin's signed distance from the whole Minkowski difference, less the radii.
double bruteDistance(const PlacedConvex& a, const PlacedConvex& b) {
    const double radii = a.radius + b.radius;
    if (a.radius > 0 && b.radius > 0) return segmentDistance(cornersOf(a), cornersOf(b)) - radii;
    std::vector<Vec3> points;
    for (const Vec3& onA : cornersOf(a)) {
        for (const Vec3& onB : cornersOf(b)) points.push_back(onA - onB);
    }
    const Polytope difference = convexHull(points).value();
    double height = -kInfinity;
    double distance = kInfinity;
    for (const Face& face : difference.faces) {
        height = std::max(height, -face.plane.offset);
        const auto corner = [&](std::uint32_t i) { return difference.vertices[difference.corners[face.first + i]]; };
        for (std::uint32_t i = 2; i < face.count; ++i)
            distance =
                std::min(distance, glm::length(closestPointOnTriangle({corner(0), corner(i - 1), corner(i)}, Vec3{0})));
    }
    return (height <= 0 ? height : distance) - radii;
}

}  // namespace

TEST_CASE("GJK's distance and EPA's depth are those of the whole Minkowski difference") {
    int overlapping = 0;
    for (std::uint32_t seed = 0; seed < 40 * kKindPairs; ++seed) {
        CAPTURE(seed);
        const ShapePair pair(seed);
        const PlacedConvex a = convexOf(pair.a);
        const PlacedConvex b = convexOf(pair.b);
        const Separation found = fromScratch(pair.a, pair.b);
        const double expected = bruteDistance(a, b);
        const double tolerance = 1e-5 * pair.reach;
        CHECK(found.distance <= expected + tolerance);
        // On a cylinder's axis all ways out are alike, and EPA runs out of points within a thousandth of the best.
        const double maxOffset = bulgeOf(a) + bulgeOf(b);
        CHECK(found.distance >=
              expected - maxOffset - tolerance + (maxOffset > 0 ? 1e-3 * std::min(expected, 0.0) : 0));
        CHECK(glm::length(found.normal) == Approx(1));
        CHECK(gapAlong(pair.a, pair.b, found.normal) == Approx(found.distance).margin(10 * tolerance));
        // The point is on the side of B that faces A.
        CHECK(b.radius - glm::dot(found.coreB, found.normal) ==
              Approx(extentAlong(b, -found.normal)).epsilon(0).margin(10 * tolerance));
        overlapping += expected < 0 ? 1 : 0;
    }
    CHECK(overlapping > 300);
    CHECK(overlapping < 700);
}

TEST_CASE("Shapes that touch exactly, or nearly, keep their distance and a normal that parts them") {
    for (std::uint32_t seed = 0; seed < 100 * kKindPairs; ++seed) {
        ShapePair pair(seed);
        pair.b.position += unitOr(pair.b.position - pair.a.position, {0, 1, 0}) * pair.reach;
        const Separation apart = fromScratch(pair.a, pair.b);
        for (const double share : {1e-3, 1e-7, 0.0, -1e-7, -1e-3}) {
            CAPTURE(seed, share);
            SweptCollider near = pair.b;
            near.position -= apart.normal * (apart.distance - share * pair.small);
            SimplexCache hint{.normal = apart.normal};
            for (const Separation& found :
                 {fromScratch(pair.a, near), separation(convexOf(pair.a), convexOf(near), kInfinity, hint)}) {
                const double tolerance = 1e-4 * pair.small;
                // A sharp corner that is pushed in may come out at the side.
                CHECK(found.distance >= share * pair.small - tolerance);
                CHECK(found.distance <= std::abs(share) * pair.small + tolerance);
                CHECK(gapAlong(pair.a, near, found.normal) == Approx(found.distance).margin(tolerance));
            }
        }
    }
}

TEST_CASE("Boxes that meet on a face have the distance that GJK and EPA give") {
    int onFaces = 0;
    for (std::uint32_t seed = 0; seed < 2000; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const Collider first = makeCollider(box(dice.vector(0.2, 2)).data()->solid());
        const Collider second = makeCollider(box(dice.vector(0.2, 2)).data()->solid());
        const double size = std::min(first.innerRadius, second.innerRadius);
        const SweptCollider a = sweptColliderAt(first, {dice.vector(-20, 20), dice.rotation()});
        const Quat turn = dice.oneIn(2) ? dice.rotation() : rotationBy(dice.direction() * dice.between(0, 0.05));
        SweptCollider b = sweptColliderAt(second, {a.position + dice.direction() * 4.0, a.orientation * turn});
        const Separation apart = fromScratch(a, b);
        b.position -= apart.normal * (apart.distance - dice.between(-0.05, 0.05) * size);
        const double distance = fromScratch(a, b).distance;

        BoxPatch patch;
        const PlacedPair placed(a, b, {});
        const BoxPair boxes(placed.a, placed.b);
        CHECK(boxes.gap() <= distance + 1e-6);
        const std::optional<Separation> found = boxes.clip(patch);
        if (!found) continue;
        ++onFaces;
        CHECK(gapAlong(a, b, found->normal) == Approx(found->distance).margin(0.011 * size));
        // Out of an overlap, an edge may be a little shorter than the face.
        CHECK(found->distance <= distance + 0.011 * size);
        CHECK(found->distance >= distance - (distance > 0 ? 1e-6 : 0.1 * size));
        for (const PatchPoint& point : std::span(patch.points).first(patch.count)) {
            const auto distanceTo = [](const SweptCollider& swept, const Vec3& at) {
                return largest(glm::abs((at - swept.position) * swept.rotation) - swept.parts()[0].halfSize);
            };
            CHECK(distanceTo(b, point.coreB) == Approx(0).margin(1e-9));
            CHECK(distanceTo(a, point.coreB - found->normal * point.distance) == Approx(0).margin(1e-9));
        }
    }
    CHECK(onFaces > 200);
}

TEST_CASE("Shapes with the same centre are parted by their least width") {
    const auto depthOf = [](const Shape& shape) {
        const Collider collider = makeCollider(shape.data()->solid());
        return -fromScratch(sweptColliderAt(collider, {}), sweptColliderAt(collider, {})).distance;
    };
    CHECK(depthOf(sphere(0.5)) == Approx(1));
    CHECK(depthOf(capsule(0.5, 3)) == Approx(1));
    CHECK(depthOf(box({3, 1, 2})) == Approx(1));
    CHECK(depthOf(cylinder(2, 1)) == Approx(1));
    CHECK(depthOf(cylinder(0.5, 3)) == Approx(1));
}

TEST_CASE("A search that stops at its reach gives a lower bound beyond that reach") {
    for (std::uint32_t seed = 0; seed < 40 * kKindPairs; ++seed) {
        CAPTURE(seed);
        const ShapePair pair(seed);
        const double whole = fromScratch(pair.a, pair.b).distance;
        const double reach = 0.05 * pair.reach;
        const double bounded = fromScratch(pair.a, pair.b, reach).distance;
        CHECK(bounded <= whole + 1e-9);
        CHECK(bounded >= std::min(whole, reach) - 1e-6 * pair.reach);
    }
}

TEST_CASE("A hinted search follows a fresh one as a shape wanders in and out of another's surface") {
    for (std::uint32_t seed = 0; seed < 20 * kKindPairs; ++seed) {
        ShapePair pair(seed);
        const double thickness = std::min(pair.colliderA.innerRadius, pair.colliderB.innerRadius);
        SimplexCache hint;
        for (int move = 0; move < 30; ++move) {
            CAPTURE(seed, move);
            pair.b.linearMotion = pair.dice.vector(-0.05, 0.05) * thickness;
            pair.b.angularMotion = pair.dice.vector(-0.05, 0.05) * thickness / pair.colliderB.outerRadius;
            pair.b = pair.b.at(1);
            const Separation before = fromScratch(pair.a, pair.b);
            pair.b.position -= before.normal * (before.distance - pair.dice.between(-0.05, 0.1) * thickness);

            const double fresh = fromScratch(pair.a, pair.b).distance;
            const Separation hinted = separation(convexOf(pair.a), convexOf(pair.b), kInfinity, hint);
            CHECK(gapAlong(pair.a, pair.b, hinted.normal) == Approx(hinted.distance).margin(1e-3 * thickness));
            // In an overlap it may keep to a way out that is not quite the shortest.
            CHECK(hinted.distance <= fresh + 1e-3 * thickness);
            CHECK(hinted.distance >= fresh - (fresh > 0 ? 1e-3 : 0.1) * thickness);
        }
    }
}

TEST_CASE("The time of impact is never late, and a miss is a miss") {
    int hits = 0;
    for (std::uint32_t seed = 0; seed < 30 * kKindPairs; ++seed) {
        CAPTURE(seed);
        ShapePair pair(seed);
        Dice& dice = pair.dice;
        const Vec3 start = dice.direction() * pair.reach * dice.between(1.1, 20);
        pair.b.position = pair.a.position + start;
        pair.a.linearMotion = dice.vector(-1, 1) * pair.reach;
        pair.b.linearMotion = pair.a.linearMotion + (dice.vector(-0.8, 0.8) * pair.reach - start) * 1.2;
        const bool spinning = dice.oneIn(2);
        if (spinning) pair.a.angularMotion = dice.vector(-2, 2);
        if (spinning) pair.b.angularMotion = dice.vector(-6, 6);

        const double tolerance = 1e-3 * pair.small;
        const std::optional<TimeOfImpact> impact = timeOfImpact(pair.a, pair.b, {}, tolerance);
        const auto distanceAt = [&](double time) { return fromScratch(pair.a.at(time), pair.b.at(time)).distance; };
        const double end = impact ? impact->time : 1;
        double least = kInfinity;
        for (int sample = 0; sample <= 200; ++sample) least = std::min(least, distanceAt(end * sample / 200));
        CHECK(least > 0);
        if (!impact) continue;
        ++hits;
        CHECK(end <= 1);
        CHECK(impact->separation.distance == Approx(distanceAt(end)).margin(tolerance));
        if (!spinning) CHECK(impact->separation.distance <= tolerance);
    }
    CHECK(hits > 150);
    CHECK(hits < 600);
}

namespace {

using Boxes = std::map<std::uint32_t, FloatAabb>;

Aabb randomBox(Dice& dice, const Vec3& middle) {
    const Vec3 half = dice.vector(0.3, 1) * 0.005 * std::pow(1000, dice.between(0, 1));
    return {middle - half, middle + half};
}

/// The separating axes of a box swept along a segment and a box that stands still.
bool sweepMeets(const Aabb& moving, const Vec3& travel, const Aabb& other) {
    const Vec3 offset = middleOf(moving) + travel / 2.0 - middleOf(other);
    const Vec3 half = (sizeOf(moving) + sizeOf(other)) / 2.0;
    for (int i = 0; i < 3; ++i) {
        for (const Vec3& axis : {Mat3{1}[i], glm::cross(Mat3{1}[i], travel)}) {
            if (std::abs(glm::dot(offset, axis)) >
                glm::dot(half, glm::abs(axis)) + std::abs(glm::dot(travel, axis)) / 2)
                return false;
        }
    }
    return true;
}

void checkSearches(const AabbTree& tree, const Boxes& boxes, Dice& dice) {
    const Aabb probe = randomBox(dice, dice.vector(-15, 15));
    const Vec3 direction = dice.oneIn(3) ? -Mat3{1}[static_cast<int>(dice.below(3))] : dice.direction();
    const double reach = dice.between(0, 40);
    std::multiset<std::uint32_t> overlapped;
    std::multiset<std::uint32_t> met;
    for (const auto& [item, box] : boxes) {
        if (overlap(toAabb(toFloatAabb(probe)), toAabb(box))) overlapped.insert(item);
        if (sweepMeets(probe, direction * reach, toAabb(box))) met.insert(item);
    }
    std::multiset<std::uint32_t> found;
    tree.query(toFloatAabb(probe), [&](std::uint32_t item) { found.insert(item); });
    REQUIRE(found == overlapped);
    found.clear();
    tree.cast(probe, direction, reach, [&](std::uint32_t item) { found.insert(item); });
    REQUIRE(found == met);
}

}  // namespace

TEST_CASE("The tree finds what a search of every box finds, whatever is inserted, moved and removed") {
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        Dice dice(seed);
        AabbTree tree;
        Boxes boxes;
        for (int turn = 0; turn < 3000; ++turn) {
            CAPTURE(seed, turn);
            const std::uint32_t item = dice.below(2 + seed * seed * 3);
            if (!boxes.contains(item)) {
                tree.insert(item, boxes[item] = toFloatAabb(randomBox(dice, dice.vector(-15, 15))));
            } else if (dice.oneIn(4)) {
                tree.remove(item);
                boxes.erase(item);
            } else {
                const Vec3 middle = middleOf(toAabb(boxes[item])) + dice.vector(-1, 1);
                tree.move(item, boxes[item] = toFloatAabb(randomBox(dice, middle)));
            }
            if (dice.oneIn(1 + seed % 4 * 10)) tree.flush();
            checkSearches(tree, boxes, dice);
        }
    }
}

TEST_CASE("The tree stays searchable when boxes come one at a time in a row, or all in one place") {
    for (const double spacing : {0.0, 1.0}) {
        AabbTree tree;
        constexpr std::uint32_t kCount = 2000;
        for (std::uint32_t i = 0; i < kCount; ++i) {
            tree.insert(i, toFloatAabb({Vec3{i * spacing, 0, 0}, Vec3{i * spacing + 1, 1, 1}}));
            tree.flush();
        }
        int deepest = 0;
        tree.forEachNode([&](const FloatAabb&, int level, bool) { deepest = std::max(deepest, level); });
        CHECK(deepest <= 128);
        // It only touches their tops.
        std::uint32_t found = 0;
        tree.query({{0, 1, 0}, {kCount, 2, 1}}, [&](std::uint32_t) { ++found; });
        CHECK(found == kCount);
    }
}
