#include "collision/narrow_phase.hpp"

#include <utility>

#include "collision/approach.hpp"
#include "collision/seams.hpp"

namespace sinew {
namespace {

/// Patches whose normals agree to this cosine (2 degrees) become one manifold.
constexpr double kSameNormal = 0.9994;
/// A part is in the air if it is clear by this share of the smaller body's size.
constexpr double kInTheAir = 1e-3;
/// Pieces within this share of the margin have touched, as far as a time of impact is concerned.
constexpr double kTouchShare = 0.05;

/// Boxes that meet on a face keep its corners to this share of their size beyond their need, so that the search lasts.
constexpr double kFaceRoom = 0.1;
/// Boxes whose last normal was not within this cosine of a face's most likely still meet at their edges.
constexpr double kStillOnFace = 0.99;
/// Triangles are gathered this share of a body's radius beyond its need.
constexpr double kTriangleRoom = 0.3;

/// In the order in which `forEachNearPieces` visits them.
constexpr std::uint64_t keyOf(PiecePair pieces) { return std::uint64_t{pieces.b} << 32U | pieces.a; }
constexpr auto kHintKey = [](const ContactCache::PieceHint& entry) { return keyOf(entry.pieces); };

/// Finds a pair's old hints. They are mostly asked for in order, so it looks first where it left off.
class HintFinder {
public:
    explicit HintFinder(std::span<const ContactCache::PieceHint> hints) : hints_(hints), next_(hints.begin()) {}

    ContactCache::PieceHint find(PiecePair pieces) {
        if (next_ != hints_.begin() && kHintKey(next_[-1]) >= keyOf(pieces))
            next_ = std::ranges::lower_bound(hints_, keyOf(pieces), {}, kHintKey);
        while (next_ != hints_.end() && kHintKey(*next_) < keyOf(pieces)) ++next_;
        return next_ != hints_.end() && kHintKey(*next_) == keyOf(pieces) ? *next_
                                                                          : ContactCache::PieceHint{pieces, {}};
    }

private:
    std::span<const ContactCache::PieceHint> hints_;
    std::span<const ContactCache::PieceHint>::iterator next_;
};

double sizeOf(const Mover& a, const Mover& b) { return std::min(a.collider->innerRadius, b.collider->innerRadius); }

/// m, the most that the surfaces have moved past each other between two poses of B in A's frame.
double movedBetween(const Mover& a, const Mover& b, const Pose& before, const Pose& now) {
    if (a.cells != nullptr || b.cells != nullptr) return kInfinity;
    const double cosine = glm::dot(before.orientation, now.orientation);
    const double chord = 2 * std::sqrt(std::max(1 - cosine * cosine, 0.0));
    return glm::distance(before.position, now.position) + chord * b.collider->spinRadius;
}

/// The triangle's unit normal, on the side of `point`.
Vec3 normalToward(const TriangleCorners& corners, const Vec3& point) {
    const Vec3 normal = unitOr(glm::cross(corners[1] - corners[0], corners[2] - corners[0]), {0, 1, 0});
    return glm::dot(normal, point - corners[0]) < 0 ? -normal : normal;
}

Vec3 centerOf(const Mover& mover, std::uint32_t part) {
    const Vec3& local = mover.cells != nullptr ? mover.cells->centers[part] : mover.collider->parts[part].center;
    return mover.position + mover.rotation * local;
}

/// `a` and `b` are the movers at `time`, when the points were found. A patch of the future is given the distances that
/// make the solver, which moves points in straight lines, reach it at that time.
Manifold makeManifold(const Mover& a, const Mover& b, std::span<const PatchPoint> points, const Vec3& normal,
                      double radiusB, double time) {
    const Vec3 offset = b.position - a.position;
    Manifold manifold{.normal = {normal},
                      .offset = {offset},
                      .localNormal = normal * a.rotation,
                      .radiusB = static_cast<float>(radiusB),
                      .count = static_cast<std::uint32_t>(points.size())};
    const Vec3 roundedNormal = a.rotation * Vec3(manifold.localNormal);
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec3 arm = points[i].coreB - b.position;
        double distance = points[i].distance;
        manifold.anchors[i] = arm * b.rotation;
        manifold.levels[i] = glm::dot(roundedNormal, arm + offset) - distance;
        if (time > 0) distance = std::max(distance + closingAt(a, b, offset, arm, normal) * time, 0.0);
        manifold.points[i] = {arm - normal * radiusB, static_cast<float>(distance)};
    }
    for (std::size_t i = points.size(); i < Manifold::kMaxPoints; ++i) manifold.points[i].w = Manifold::kAbsent;
    return manifold;
}

}  // namespace

void NarrowPhase::findPatches(const Mover& a, const Mover& b, double margin, double fling, ContactCache& cache) {
    const double spin = spinOf(a, b);
    const Pose relative = toLocal({a.position, a.orientation}, Pose{b.position, b.orientation});
    const bool onePair = a.pieceCount() == 1 && b.pieceCount() == 1;
    const double moved = onePair ? kInfinity : movedBetween(a, b, cache.relative, relative);
    const Query query{a, b, margin, fling, spin, spin + glm::length(b.travel - a.travel), moved};
    cache.relative = relative;
    patches_.clear();
    points_.clear();
    if (onePair) {
        cache.clearance = searchPieces(query, {}, cache.hint).clearance;
    } else {
        searchAllPieces(query, cache);
    }
}

void NarrowPhase::search(const Mover& a, const Mover& b, double margin, ContactCache& cache) {
    findPatches(a, b, margin, 0, cache);
    if (patches_.empty()) {
        cache.manifolds.clear();
        return;
    }

    cache.onFaces = std::ranges::all_of(patches_, &Patch::onFaces);
    previous_.clear();
    for (const Manifold& old : cache.manifolds) {
        if (old.forces != decltype(old.forces){}) previous_.push_back(old);
    }
    cache.manifolds.clear();
    mergePatches(a, b, cache.manifolds);
    for (const Manifold& old : previous_) inheritForces(old, cache.manifolds, static_cast<float>(sizeOf(a, b)));
}

void NarrowPhase::searchAllPieces(const Query& query, ContactCache& cache) {
    cache.clearance = query.margin;
    hints_.clear();
    if (query.a.collider->isSurface() && query.b.pieceCount() == 1) {
        searchTriangles(query, cache);
        return;
    }
    HintFinder old(cache.hints);
    forEachNearPieces(query.a, query.b, query.margin + query.fling, [&](std::uint32_t pieceA, std::uint32_t pieceB) {
        ContactCache::PieceHint entry = old.find({pieceA, pieceB});
        entry.gap -= static_cast<float>(query.moved);
        cache.clearance = std::min(cache.clearance, searchAgain(query, entry));
        if (entry.hint.normal != glm::vec3{0}) hints_.push_back(entry);
    });
    keepHints(cache);
}

/// One piece on a surface. The tree is asked for a little more than is needed, and the answer is kept while it serves.
void NarrowPhase::searchTriangles(const Query& query, ContactCache& cache) {
    const TriangleSurface& surface = query.a.collider->surface;
    const Aabb box = Approach(query.a, query.b, query.spin).boxOf(0, query.margin + query.fling);
    if (!encloses(widened(cache.covered), box)) {
        cache.covered = compact(grown(box, kTriangleRoom * query.b.collider->outerRadius));
        HintFinder old(cache.hints);
        query.a.collider->tree.query(cache.covered,
                                     [&](std::uint32_t triangle) { hints_.push_back(old.find({triangle, 0})); });
        keepHints(cache);
    }
    for (ContactCache::PieceHint& entry : cache.hints) {
        entry.gap -= static_cast<float>(query.moved);
        if (entry.gap <= query.range()) {
            const Aabb around = surface.boxOf(entry.pieces.a);
            // The box already holds the margin and all of the motion.
            const double beyond = largest(glm::max(around.low - box.high, box.low - around.high));
            if (beyond > 0) {
                entry.gap = static_cast<float>(query.margin + beyond);
                continue;
            }
        }
        cache.clearance = std::min(cache.clearance, searchAgain(query, entry));
    }
}

void NarrowPhase::keepHints(ContactCache& cache) {
    if (!std::ranges::is_sorted(hints_, {}, kHintKey)) std::ranges::sort(hints_, {}, kHintKey);
    cache.hints.assign(hints_.begin(), hints_.end());
}

/// Pieces that were far apart need no search until the bodies have moved by that much. Returns the clearance.
double NarrowPhase::searchAgain(const Query& query, ContactCache::PieceHint& entry) {
    if (entry.gap > query.range()) return entry.gap;
    const Bounds found = searchPieces(query, entry.pieces, entry.hint);
    entry.gap = static_cast<float>(found.gap);
    return found.clearance;
}

NarrowPhase::Bounds NarrowPhase::searchPieces(const Query& query, PiecePair pieces, SearchHint& hint) {
    const Mover& a = query.a;
    const Mover& b = query.b;
    const PlacedPair placed(a, b, pieces);
    const double nearby = query.margin + query.fling;
    const auto reachAlong = [&](const Vec3& normal) {
        return nearby + std::max(closingBound(a, b, pieces, normal), 0.0);
    };
    double leastByFaces = kInfinity;  // A face's patch may miss the nearest point by a little.
    const auto apart = [&](double gap) { return Bounds{std::min(gap, leastByFaces), gap}; };
    if (a.collider->isSurface()) {
        const Vec3 normal = normalToward(placed.corners, centerOf(b, pieces.b));
        const double height = glm::dot(support(placed.b, -normal).point - placed.corners[0], normal) - placed.b.radius;
        if (height > nearby + query.spin + std::max(-glm::dot(b.travel, normal), 0.0)) return apart(height);
    }
    BoxPatch boxPatch;
    std::optional<Separation> byFaces;
    double reach = 0;
    if (placed.a.kind == ConvexKind::Box && placed.b.kind == ConvexKind::Box) {
        const BoxPair boxes(placed.a, placed.b);
        reach = boxes.gap() > query.range() ? 0 : reachAlong(boxes.normal());
        if (boxes.gap() > reach) {
            hint.normal = boxes.normal();
            return apart(boxes.gap());
        }
        if (hint.normal == glm::vec3{0} || glm::dot(Vec3(hint.normal), boxes.normal()) > kStillOnFace)
            byFaces = boxes.clip(boxPatch);
        if (byFaces) {
            hint.normal = byFaces->normal;
            leastByFaces = boxes.gap();
        }
    }
    // Fast pieces are often still kept apart by the plane that last parted them, though they are within their travel.
    const bool fast = !byFaces && query.motion > nearby && hint.normal != glm::vec3{0};
    const double hintReach = fast ? reachAlong(glm::normalize(Vec3(hint.normal))) : query.range();
    const Separation now = byFaces ? *byFaces : separation(placed.a, placed.b, query.range(), hint, hintReach);
    if (now.distance > query.range()) return apart(now.distance);
    if (!byFaces) reach = reachAlong(now.normal);
    if (now.distance > reach) return apart(now.distance);
    if ((a.cells == nullptr) != (b.cells == nullptr)) addCorners(placed, now.normal, reach);

    // The solver treats a contact as a plane. A pair that slides past or spins while it closes may never reach what
    // that plane stands for, or reach something else first, so it is followed along its course.
    const Impact start{.separation = now, .radiusB = placed.b.radius};
    const double tolerance = kTouchShare * query.margin;
    if (now.distance > tolerance && query.motion > query.margin) {
        const double closing = closingAt(a, b, b.position - a.position, now.coreB - b.position, now.normal);
        const double sliding = glm::length(glm::cross(b.travel - a.travel, now.normal));
        if ((closing > now.distance && sliding > query.margin) || query.spin > sizeOf(a, b) / 2) {
            if (const std::optional<Impact> impact = timeOfImpact(a, b, pieces, tolerance, start, hint)) {
                addPatch({a.at(impact->time), b.at(impact->time), pieces}, *impact, query.range());
                return {0, 0};
            }
            if (closing > now.distance || now.distance > nearby) return apart(now.distance);
        }
    }
    if (byFaces) {
        reach += kFaceRoom * sizeOf(a, b);
        addFacePatch(pieces, now.normal, boxPatch, reach);
    } else {
        addPatch(placed, start, reach);
    }
    return {0, reach};
}

void NarrowPhase::addFacePatch(PiecePair pieces, const Vec3& normal, const BoxPatch& corners, double reach) {
    const auto first = static_cast<std::uint32_t>(points_.size());
    for (const PatchPoint& point : std::span(corners.points).first(corners.count)) {
        if (point.distance <= reach) points_.push_back(point);
    }
    closePatch({.normal = normal, .first = first, .pieces = pieces, .onFaces = true});
}

void NarrowPhase::addPatch(const PlacedPair& placed, const Impact& impact, double reach) {
    const Mover& a = placed.moverA;
    const Mover& b = placed.moverB;
    const PiecePair pieces = placed.pieces;
    const Separation& nearest = impact.separation;
    if (a.cells != nullptr &&
        !isExposed(a, pieces.a, nearest.coreB - nearest.normal * nearest.distance, nearest.normal))
        return;
    if (b.cells != nullptr && !isExposed(b, pieces.b, nearest.coreB, -nearest.normal)) return;

    const auto first = static_cast<std::uint32_t>(points_.size());
    Vec3 normal = nearest.normal;
    if (a.collider->isSurface() && !isExposed(a, pieces.a, normal)) {
        normal = normalToward(placed.corners, centerOf(b, pieces.b));
        clipFacingFeatures(placed.a, placed.b, normal, reach, points_);
    } else {
        findPatch(placed.a, placed.b, nearest, reach, points_);
    }
    closePatch({.normal = normal,
                .time = impact.time,
                .radiusA = placed.a.radius,
                .radiusB = placed.b.radius,
                .first = first,
                .pieces = pieces});
}

/// It takes the points from its first on, if there are any.
void NarrowPhase::closePatch(Patch patch) {
    patch.count = static_cast<std::uint32_t>(points_.size()) - patch.first;
    if (patch.count > 0) patches_.push_back(patch);
}

/// Rigid bodies need only the outline of each plane in which they touch. A part that is still in the air keeps its own
/// points, since an outline may leave out the foot that lands next. That would sink in, and be pushed out with energy.
void NarrowPhase::mergePatches(const Mover& a, const Mover& b, std::vector<Manifold>& manifolds) {
    const bool manyParts = a.parts().size() > 1 || b.parts().size() > 1;
    const auto staysAlone = [&](const Patch& patch) {
        const auto isClear = [&](const PatchPoint& point) { return point.distance > kInTheAir * sizeOf(a, b); };
        return manyParts && std::ranges::all_of(std::span(points_).subspan(patch.first, patch.count), isClear);
    };
    for (std::size_t i = 0; i < patches_.size(); ++i) {
        const Patch lead = patches_[i];
        if (lead.count == 0) continue;
        merged_.clear();
        Vec3 normal = lead.normal;
        double deepest = kInfinity;
        const bool alone = staysAlone(lead);
        for (Patch& patch : std::span(patches_).subspan(i, alone ? 1 : patches_.size() - i)) {
            if (glm::dot(patch.normal, lead.normal) < kSameNormal || patch.time != lead.time ||
                patch.radiusB != lead.radiusB || (!alone && staysAlone(patch))) {
                continue;
            }
            for (const PatchPoint& point : std::span(points_).subspan(patch.first, std::exchange(patch.count, 0))) {
                merged_.push_back(point);
                if (point.distance < deepest) normal = patch.normal;
                deepest = std::min(deepest, point.distance);
            }
        }
        const std::size_t count = chooseFour(merged_, normal, 0.01 * sizeOf(a, b));
        const std::span points = std::span(merged_).first(count);
        manifolds.push_back(
            lead.time == 0 ? makeManifold(a, b, points, normal, lead.radiusB, 0)
                           : makeManifold(a.at(lead.time), b.at(lead.time), points, normal, lead.radiusB, lead.time));
    }
}

}  // namespace sinew
