// From two colliders to their contact patches.
#include "collision/narrow_phase.hpp"

#include <sinew/internal/portable_sort.hpp>

#include "collision/box_pair.hpp"
#include "collision/internal_edges.hpp"
#include "collision/mid_phase.hpp"
#include "tuning.hpp"

namespace sinew {
namespace {

/// Boxes whose last normal was not within this cosine of a face's most likely still meet at their edges.
constexpr double kStillOnFaceCosine = 0.99;
/// Triangles are cached out to this fraction of a body's radius beyond its need, to save queries of the tree.
constexpr double kTriangleCacheFraction = 0.3;
/// Box faces keep clipped points out to this further fraction, so that their manifold can be reused for longer.
constexpr double kFaceMarginFraction = 0.1;

/// Rises in the order in which `forEachNearSubShapes` visits them, unless A has a tree.
constexpr std::uint64_t sortKey(SubShapePair subShapes) { return std::uint64_t{subShapes.b} << 32U | subShapes.a; }
constexpr auto kCacheKey = [](const SubShapeCache& cache) { return sortKey(cache.subShapes); };

/// Looks up sorted caches. They are mostly asked for in order, so it looks first where it left off.
class CacheCursor {
public:
    explicit CacheCursor(std::span<const SubShapeCache> caches) : caches_(caches), next_(caches.begin()) {}

    /// An empty one if there is none.
    SubShapeCache find(SubShapePair subShapes) {
        const std::uint64_t key = sortKey(subShapes);
        if (next_ != caches_.begin() && kCacheKey(next_[-1]) >= key)
            next_ = std::ranges::lower_bound(caches_, key, {}, kCacheKey);
        while (next_ != caches_.end() && kCacheKey(*next_) < key) ++next_;
        return next_ != caches_.end() && kCacheKey(*next_) == key ? *next_ : SubShapeCache{subShapes, {}};
    }

private:
    std::span<const SubShapeCache> caches_;
    std::span<const SubShapeCache>::iterator next_;
};

/// m, the most that B's surface has moved between two of its poses in A's frame.
double motionBetweenPoses(const SweptCollider& b, const Pose& before, const Pose& now) {
    const double cosine = glm::dot(before.orientation, now.orientation);  // Of half the angle between them.
    const double chord = 2 * std::sqrt(std::max(1 - cosine * cosine, 0.0));
    return glm::distance(before.position, now.position) + chord * b.collider->angularMotionRadius;
}

/// The unit normal of A, a triangle, on the side of B's centre.
Vec3 triangleNormalTowardB(const PlacedPair& placed) {
    const SweptCollider& b = placed.sweptB;
    const Vec3 center = b.position + b.rotation * b.centerOf(placed.subShapes.b);
    const Vec3 normal = triangleNormal(placed.corners, {0, 1, 0});
    return glm::dot(normal, center - placed.corners[0]) < 0 ? -normal : normal;
}

/// m
double touchingDistance(const SweptCollider& a, const SweptCollider& b) {
    return kAirborneFraction * minInnerRadius(a, b);
}

/// Whether its spin is too fast to be steady through the step.
bool tumbles(const SweptCollider& swept) {
    return glm::length(swept.angularMotion) * swept.collider->angularMotionRadius >
           kMaxTurn * swept.collider->outerRadius;
}

}  // namespace

void NarrowPhase::findPatches(const SweptCollider& a, const SweptCollider& b, double margin, ContactCache& cache) {
    const double angularMotion = angularMotionBound(a, b);
    const Pose relative = toLocal({a.position, a.orientation}, Pose{b.position, b.orientation});
    const bool bothConvex = a.subShapeCount() == 1 && b.subShapeCount() == 1;
    const Query query{.a = a,
                      .b = b,
                      .margin = margin,
                      .angularMotion = angularMotion,
                      .motion = angularMotion + glm::length(b.linearMotion - a.linearMotion),
                      .pastMotion = bothConvex ? kInfinity : motionBetweenPoses(b, cache.relative, relative)};
    cache.relative = relative;
    patches_.clear();
    points_.clear();
    if (bothConvex) {
        cache.clearance = collide(query, {}, cache.simplex).clearance;
    } else {
        collideAllSubShapes(query, cache);
    }
}

void NarrowPhase::collideAllSubShapes(const Query& query, ContactCache& cache) {
    cache.clearance = query.margin;
    subShapeCaches_.clear();
    if (query.a.collider->isMesh() && query.b.subShapeCount() == 1) {
        collideTriangles(query, cache);
        return;
    }
    CacheCursor old(cache.subShapes);
    approaches_.clear();
    const bool bothManyParts = query.a.parts().size() > 1 && query.b.parts().size() > 1;
    nearKeys_.clear();
    forEachNearSubShapes(query.a, query.b, query.margin,
                         [&](std::uint32_t ofA, std::uint32_t ofB) { nearKeys_.push_back(sortKey({ofA, ofB})); });
    if (query.a.collider->hasTree()) portable::sort(nearKeys_);
    for (const std::uint64_t key : nearKeys_) {
        SubShapeCache entry = old.find({static_cast<std::uint32_t>(key), static_cast<std::uint32_t>(key >> 32U)});
        const bool touched = entry.simplex.normal != glm::vec3{0} && entry.gap <= touchingDistance(query.a, query.b);
        entry.gap -= static_cast<float>(query.pastMotion);
        const bool waits = bothManyParts && !touched && entry.gap <= query.range();
        cache.clearance =
            std::min(cache.clearance, waits ? listApproach(query, entry) : collideUnlessFar(query, entry));
        if (waits || entry.simplex.normal != glm::vec3{0}) subShapeCaches_.push_back(entry);
    }
    if (!approaches_.empty()) cache.clearance = std::min(cache.clearance, collideApproaches(query));
    cache.subShapes = subShapeCaches_;
}

/// Lists two parts in `approaches_`, if they may come within the margin. Their cache must be the next to be stored.
/// Returns the clearance.
double NarrowPhase::listApproach(const Query& query, SubShapeCache& cache) {
    const Separation now = separationOf(query, {query.a, query.b, cache.subShapes}, cache.simplex);
    cache.gap = static_cast<float>(now.distance);
    if (now.distance > query.range() || now.distance > query.rangeAlong(now.normal)) return now.distance;
    approaches_.push_back({now.coreB, now.normal, now.distance,
                           now.distance - approachAt(query.a, query.b, 0, now.coreB, now.normal),
                           subShapeCaches_.size()});
    return kInfinity;
}

/// Two bodies of n parts can have n² approaches, but have only six ways to move. So one that is still apart gets no
/// patch if another, that is close beside it and faces much the same way, stands in for it. That is one that touches,
/// or else the one that the step's motion would take deepest. Returns the clearance.
double NarrowPhase::collideApproaches(const Query& query) {
    constexpr std::size_t kFewPatches = 6;
    constexpr double kAlikeCosine = 0.8;
    constexpr double kAlikeRadii = 0.4;
    const bool isCrowded = patches_.size() + approaches_.size() > kFewPatches;
    const double touching = touchingDistance(query.a, query.b);
    const double reach = kAlikeRadii * std::min(query.a.collider->outerRadius, query.b.collider->outerRadius);
    standIns_.clear();
    for (const Patch& patch : patches_) {
        const PatchPoint& nearest =
            *std::ranges::min_element(std::span(points_).subspan(patch.first, patch.count), {}, &PatchPoint::distance);
        if (patch.time == 0 && nearest.distance <= touching) standIns_.push_back({nearest.coreB, patch.normal});
    }
    portable::sort(approaches_, {}, [&](const Approach& each) {
        return std::tuple(each.distance > touching, each.finalDistance, each.cache);
    });
    double clearance = kInfinity;
    for (const Approach& approach : approaches_) {
        const auto standsIn = [&](const Approach& other) {
            return glm::dot(other.normal, approach.normal) > kAlikeCosine &&
                   lengthSquared(other.point - approach.point) < reach * reach;
        };
        if (isCrowded && approach.distance > touching && std::ranges::any_of(standIns_, standsIn)) continue;
        const std::size_t before = patches_.size();
        SubShapeCache& cache = subShapeCaches_[approach.cache];
        clearance = std::min(clearance, collide(query, cache.subShapes, cache.simplex).clearance);
        if (patches_.size() > before) standIns_.push_back(approach);
    }
    return clearance;
}

/// One convex shape on a mesh. The tree is queried with a fat box, and again only when the shape leaves that box.
void NarrowPhase::collideTriangles(const Query& query, ContactCache& cache) {
    const TriangleMesh& mesh = query.a.collider->mesh;
    const Aabb box = RelativeSweep(query.a, query.b, query.angularMotion).boxOf(0, query.margin);
    if (!encloses(toAabb(cache.triangleBounds), box)) {
        cache.triangleBounds = toFloatAabb(grown(box, kTriangleCacheFraction * query.b.collider->outerRadius));
        CacheCursor old(cache.subShapes);
        query.a.collider->tree.query(
            cache.triangleBounds, [&](std::uint32_t triangle) { subShapeCaches_.push_back(old.find({triangle, 0})); });
        portable::sort(subShapeCaches_, {}, kCacheKey);
        cache.subShapes = subShapeCaches_;
    }
    for (SubShapeCache& entry : cache.subShapes) {
        entry.gap -= static_cast<float>(query.pastMotion);
        if (entry.gap <= query.range()) {
            const Aabb around = mesh.boxOf(entry.subShapes.a);
            // `box` already holds the margin and all of the motion.
            const double beyond = largest(glm::max(around.low - box.high, box.low - around.high));
            if (beyond > 0) {
                entry.gap = static_cast<float>(query.margin + beyond);
                continue;
            }
        }
        cache.clearance = std::min(cache.clearance, collideUnlessFar(query, entry));
    }
}

/// Sub-shapes that were far apart need no test until the bodies have moved by that much. Returns the clearance.
double NarrowPhase::collideUnlessFar(const Query& query, SubShapeCache& cache) {
    if (cache.gap > query.range()) return cache.gap;
    const LowerBounds bounds = collide(query, cache.subShapes, cache.simplex);
    cache.gap = static_cast<float>(bounds.gap);
    return bounds.clearance;
}

/// Beyond the query's range, only the normal and a lower bound are found.
inline Separation NarrowPhase::separationOf(const Query& query, const PlacedPair& placed, SimplexCache& cache) {
    // The last separating axis often still holds fast shapes apart, though they are within their motion of each other.
    const bool fast = query.motion > query.margin && cache.normal != glm::vec3{0};
    const double axisRange = fast ? query.rangeAlong(glm::normalize(Vec3(cache.normal))) : query.range();
    return separation(placed.a, placed.b, query.range(), cache, axisRange);
}

/// Adds the patch of two convex sub-shapes, if they can come within the margin in this step.
NarrowPhase::LowerBounds NarrowPhase::collide(const Query& query, SubShapePair subShapes, SimplexCache& cache) {
    const PlacedPair placed(query.a, query.b, subShapes);
    const double margin = query.margin;
    if (query.a.collider->isMesh()) {
        // The triangle's own plane is the likeliest separating plane, and the cheapest to test.
        const Vec3 normal = triangleNormalTowardB(placed);
        const double height = glm::dot(support(placed.b, -normal).point - placed.corners[0], normal) - placed.b.radius;
        const double descent = std::max(-glm::dot(query.b.linearMotion, normal), 0.0);
        if (height > margin + query.angularMotion + descent) return {height, height};
    }
    if (placed.a.kind == ConvexKind::Box && placed.b.kind == ConvexKind::Box) {
        if (const std::optional<LowerBounds> bounds = collideBoxFaces(query, placed, cache)) return *bounds;
    }

    const Separation now = separationOf(query, placed, cache);
    if (now.distance > query.range()) return {now.distance, now.distance};
    const double range = query.rangeAlong(now.normal);
    if (now.distance > range) return {now.distance, now.distance};
    if (const std::optional<LowerBounds> bounds = collideAtTimeOfImpact(query, placed, now, cache)) return *bounds;
    addPatch(placed, {.separation = now, .radiusB = placed.b.radius}, Query::patchRange(range, now.distance));
    return {now.distance, range};
}

/// The separating axis test over face normals. Returns nothing if the boxes meet elsewhere, which is left to GJK.
std::optional<NarrowPhase::LowerBounds> NarrowPhase::collideBoxFaces(const Query& query, const PlacedPair& placed,
                                                                     SimplexCache& cache) {
    const BoxPair boxes(placed.a, placed.b);
    double range = boxes.gap() > query.range() ? 0 : query.rangeAlong(boxes.normal());
    if (boxes.gap() > range) {
        cache.normal = boxes.normal();
        return LowerBounds{boxes.gap(), boxes.gap()};
    }
    if (cache.normal != glm::vec3{0} && glm::dot(Vec3(cache.normal), boxes.normal()) <= kStillOnFaceCosine)
        return std::nullopt;
    BoxPatch clipped;
    const std::optional<Separation> now = boxes.clip(clipped);
    if (!now) return std::nullopt;

    cache.normal = now->normal;
    // The clipped points may miss the nearest one by a little, so only the axis's gap is a true bound.
    if (now->distance > std::min(range, query.range()))
        return LowerBounds{std::min(now->distance, boxes.gap()), now->distance};
    if (const std::optional<LowerBounds> bounds = collideAtTimeOfImpact(query, placed, *now, cache))
        return LowerBounds{std::min(bounds->gap, boxes.gap()), bounds->clearance};

    range = Query::patchRange(range, now->distance) + kFaceMarginFraction * minInnerRadius(query.a, query.b);
    const auto first = static_cast<std::uint32_t>(points_.size());
    for (const PatchPoint& point : std::span(clipped.points).first(clipped.count)) {
        if (point.distance <= range) points_.push_back(point);
    }
    closePatch({.normal = now->normal, .first = first, .subShapes = placed.subShapes, .boxFaces = true});
    return LowerBounds{boxes.gap(), range};
}

/// A speculative contact is an infinite plane. Shapes that slide past or spin as they close may never reach what that
/// plane stands for (a ghost collision), or reach something else first, so their patch is taken at the time of impact.
/// Returns nothing if the patch at the present poses serves.
std::optional<NarrowPhase::LowerBounds> NarrowPhase::collideAtTimeOfImpact(const Query& query, const PlacedPair& placed,
                                                                           const Separation& now,
                                                                           const SimplexCache& cache) {
    const SweptCollider& a = query.a;
    const SweptCollider& b = query.b;
    // Bodies of many parts pass close by each other, as when one cup falls past the rim of another.
    const bool manyParts = a.parts().size() > 1 || b.parts().size() > 1;
    if (manyParts && addFallingPatch(query, placed, now, cache)) return LowerBounds{now.distance, 0};
    const double tolerance = kToiMarginFraction * query.margin;
    if (now.distance <= tolerance || query.motion <= query.margin) return std::nullopt;
    const double approach = approachAt(a, b, b.position - a.position, now.coreB - b.position, now.normal);
    const bool closes = approach > now.distance;
    const bool slides = glm::length(glm::cross(b.linearMotion - a.linearMotion, now.normal)) > query.margin;
    const bool spins = query.angularMotion > minInnerRadius(a, b) / 2;
    const bool grazes = manyParts && approach > 0 && approach + query.margin > now.distance;
    if (!(slides && (closes || grazes)) && !spins) return std::nullopt;

    // The present patch asks for shorter collision steps instead.
    if (tumbles(a) || tumbles(b)) return std::nullopt;

    const TimeOfImpact start{.separation = now, .radiusB = placed.b.radius};
    std::optional<TimeOfImpact> impact = timeOfImpact(a, b, placed.subShapes, tolerance, start, cache);
    // The prediction leaves out gravity and other contacts, which may yet turn a near miss into a hit.
    if (!impact && (spins || manyParts)) {
        impact = timeOfImpact(a, b, placed.subShapes, query.margin, start, cache);
        if (impact) impact = closestApproach(a, b, placed.subShapes, *impact, cache);
    }
    if (impact) {
        addPatch({a.at(impact->time), b.at(impact->time), placed.subShapes}, *impact, query.range() + query.motion);
        return LowerBounds{now.distance, 0};
    }
    if (closes || now.distance > query.margin) return LowerBounds{now.distance, now.distance};
    return std::nullopt;
}

/// The upper body, if it is in flight, may fall further than is predicted, by up to the margin. If that would take it
/// through the present plane but clear of the other sub-shape, this returns true, and adds any patch where they pass.
bool NarrowPhase::addFallingPatch(const Query& query, const PlacedPair& placed, const Separation& now,
                                  const SimplexCache& cache) {
    const SweptCollider& a = query.a;
    const Vec3 ofA = -a.fallDirection;
    const Vec3 ofB = query.b.fallDirection;
    const Vec3 drop = (glm::dot(ofA, now.normal) < glm::dot(ofB, now.normal) ? ofA : ofB) * query.margin;
    const double tolerance = kToiMarginFraction * std::min(query.margin, minInnerRadius(a, query.b));
    if (glm::dot(drop, now.normal) >= 0 || now.distance <= tolerance || tumbles(a) || tumbles(query.b)) return false;
    SweptCollider b = query.b;
    b.linearMotion += drop;
    const TimeOfImpact start{.separation = now, .radiusB = placed.b.radius};
    if (approachAt(a, b, 0, now.coreB, now.normal) <= now.distance ||
        timeOfImpact(a, b, placed.subShapes, tolerance, start, cache))
        return false;

    const TimeOfImpact passing = closestApproach(a, b, placed.subShapes, start, cache);
    if (passing.separation.distance > query.margin) return true;
    const std::size_t first = points_.size();
    addPatch({a.at(passing.time), b.at(passing.time), placed.subShapes}, passing, query.range() + query.motion);
    // A patch is of the predicted motion, without the drop.
    for (PatchPoint& point : std::span(points_).subspan(first)) {
        point.coreB -= drop * passing.time;
        point.distance -= glm::dot(patches_.back().normal, drop) * passing.time;
    }
    return true;
}

void NarrowPhase::addPatch(const PlacedPair& placed, const TimeOfImpact& impact, double range) {
    const SweptCollider& a = placed.sweptA;
    const SubShapePair subShapes = placed.subShapes;
    const Separation& nearest = impact.separation;
    const auto first = static_cast<std::uint32_t>(points_.size());
    Vec3 normal = nearest.normal;
    if (a.collider->isMesh() && isInternalEdge(a, subShapes.a, normal)) {
        normal = triangleNormalTowardB(placed);
        clipFacingFeatures(placed.a, placed.b, normal, range, points_);
    } else {
        findPatch(placed.a, placed.b, nearest, range, points_);
        // A hull's facing face may be a small one, and say nothing of where its far end is going.
        const auto isFastHull = [&](const PlacedConvex& shape) {
            return shape.kind == ConvexKind::Hull && range > 2 * shape.size;
        };
        if (isFastHull(placed.b)) addVertices(placed, true, normal, range);
        if (isFastHull(placed.a)) addVertices(placed, false, normal, range);
    }
    closePatch({.normal = normal,
                .time = impact.time,
                .radiusB = placed.b.radius,
                .first = first,
                .subShapes = subShapes,
                .isNearMiss = impact.isNearMiss});
}

/// Appends the vertices of B, or else of A, that are within `range` (m) over the other's face, if it has this normal.
void NarrowPhase::addVertices(const PlacedPair& placed, bool ofB, const Vec3& normal, double range) {
    const Vec3 travel = placed.sweptB.linearMotion - placed.sweptA.linearMotion;
    const std::size_t first = points_.size();
    if (ofB) {
        addCornersOver(placed.a, placed.b, normal, range, travel, points_);
    } else {
        addCornersOver(placed.b, placed.a, -normal, range, -travel, points_);
        for (PatchPoint& point : std::span(points_).subspan(first)) point.coreB += normal * point.distance;
    }
}

/// The patch takes all the points from its first on, and is dropped if there are none.
void NarrowPhase::closePatch(Patch patch) {
    patch.count = static_cast<std::uint32_t>(points_.size()) - patch.first;
    if (patch.count > 0) patches_.push_back(patch);
}

}  // namespace sinew
