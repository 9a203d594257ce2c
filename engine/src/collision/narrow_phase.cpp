#include "collision/narrow_phase.hpp"

#include <utility>

#include "collision/box_pair.hpp"
#include "collision/seams.hpp"

namespace sinew {
namespace {

/// Patches whose normals agree to this cosine (2 degrees) become one manifold.
constexpr double kSameNormal = 0.9994;
/// Pieces within this share of the margin have touched, as far as a time of impact is concerned.
constexpr double kTouchShare = 0.05;

/// Boxes that meet on a face keep its corners to this share of their size beyond their need, so that the search lasts.
constexpr double kFaceRoom = 0.1;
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
    const double spin = glm::length(a.turn) * a.collider->spinRadius + glm::length(b.turn) * b.collider->spinRadius;
    const Query query{a, b, margin, fling, spin, spin + glm::length(b.travel - a.travel)};
    patches_.clear();
    points_.clear();
    if (a.pieceCount() == 1 && b.pieceCount() == 1) {
        cache.clearance = searchPieces(query, {}, cache.hint);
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
    // However fast a body spins, its surface stays within its outer radius.
    const double turning = std::min(query.spin, 2 * (query.a.collider->outerRadius + query.b.collider->outerRadius));
    cache.clearance = query.margin;
    hints_.clear();
    if (query.a.collider->isSurface() && query.b.pieceCount() == 1) {
        searchTriangles(query, query.margin + query.fling + turning, cache);
        return;
    }
    HintFinder old(cache.hints);
    forEachNearPieces(query.a, query.b, query.margin + query.fling + turning,
                      [&](std::uint32_t pieceA, std::uint32_t pieceB) {
                          ContactCache::PieceHint entry = old.find({pieceA, pieceB});
                          cache.clearance = std::min(cache.clearance, searchPieces(query, entry.pieces, entry.hint));
                          if (entry.hint.normal != glm::vec3{0}) hints_.push_back(entry);
                      });
    keepHints(cache);
}

/// One piece on a surface. The tree is asked for a little more than is needed, and the answer is kept while it serves.
void NarrowPhase::searchTriangles(const Query& query, double margin, ContactCache& cache) {
    const TriangleSurface& surface = query.a.collider->surface;
    const Aabb box = Approach(query.a, query.b).boxOf(0, margin);
    if (!encloses(widened(cache.covered), box)) {
        cache.covered = compact(grown(box, kTriangleRoom * query.b.collider->outerRadius));
        HintFinder old(cache.hints);
        query.a.collider->tree.query(cache.covered,
                                     [&](std::uint32_t triangle) { hints_.push_back(old.find({triangle, 0})); });
        keepHints(cache);
    }
    for (ContactCache::PieceHint& entry : cache.hints) {
        if (!overlap(box, surface.boxOf(entry.pieces.a))) continue;
        cache.clearance = std::min(cache.clearance, searchPieces(query, entry.pieces, entry.hint));
    }
}

void NarrowPhase::keepHints(ContactCache& cache) {
    if (!std::ranges::is_sorted(hints_, {}, kHintKey)) std::ranges::sort(hints_, {}, kHintKey);
    cache.hints.assign(hints_.begin(), hints_.end());
}

/// Returns the clearance of whatever it leaves out of the patches.
double NarrowPhase::searchPieces(const Query& query, PiecePair pieces, SearchHint& hint) {
    const Mover& a = query.a;
    const Mover& b = query.b;
    TriangleCorners corners;
    const PlacedConvex pieceA = a.piece(pieces.a, corners);
    const PlacedConvex pieceB = b.piece(pieces.b, corners);
    const double nearby = query.margin + query.fling;
    if (a.collider->isSurface()) {
        const Vec3 normal = normalToward(corners, centerOf(b, pieces.b));
        const double height = glm::dot(support(pieceB, -normal).point - corners[0], normal) - pieceB.radius;
        if (height > nearby + query.spin + std::max(-glm::dot(b.travel, normal), 0.0)) return height;
    }
    BoxPatch boxPatch;
    const bool boxes = pieceA.kind == ConvexKind::Box && pieceB.kind == ConvexKind::Box;
    const std::optional<Separation> byFaces =
        boxes ? separateByFaces(pieceA, pieceB, nearby + query.motion, boxPatch) : std::nullopt;
    if (byFaces) hint.normal = byFaces->normal;
    // Fast pieces are often still kept apart by the plane that last parted them, though they are within their travel.
    const bool fast = !byFaces && query.motion > nearby && hint.normal != glm::vec3{0};
    const double hintReach =
        nearby + (fast ? std::max(closingBound(a, b, glm::normalize(Vec3(hint.normal))), 0.0) : query.motion);
    const Separation now = byFaces ? *byFaces : separation(pieceA, pieceB, nearby + query.motion, hint, hintReach);
    if (now.distance > nearby + query.motion) return now.distance;
    const double reach = nearby + std::max(closingBound(a, b, now.normal), 0.0);
    if (now.distance > reach) return now.distance;
    if ((a.cells == nullptr) != (b.cells == nullptr)) addCorners(a, b, pieces, now.normal, reach);

    // The solver treats a contact as a plane. A pair that slides past or spins while it closes may never reach what
    // that plane stands for, or reach something else first, so it is followed along its course.
    const double tolerance = kTouchShare * query.margin;
    if (now.distance > tolerance && query.motion > query.margin) {
        const double closing = closingAt(a, b, b.position - a.position, now.coreB - b.position, now.normal);
        const double sliding = glm::length(glm::cross(b.travel - a.travel, now.normal));
        if ((closing > now.distance && sliding > query.margin) || query.spin > sizeOf(a, b) / 2) {
            if (const std::optional<Impact> impact = timeOfImpact(a, b, pieces, tolerance, hint)) {
                addPatch(a.at(impact->time), b.at(impact->time), pieces, *impact, nearby + query.motion);
                return 0;
            }
            if (closing > now.distance || now.distance > nearby) return now.distance;
        }
    }
    if (!byFaces) {
        addPatch(a, b, pieces, {.time = 0, .separation = now}, reach);
        return reach;
    }
    const double room = reach + kFaceRoom * sizeOf(a, b);
    const auto first = static_cast<std::uint32_t>(points_.size());
    for (const PatchPoint& point : std::span(boxPatch.points).first(boxPatch.count)) {
        if (point.distance <= room) points_.push_back(point);
    }
    closePatch({.normal = now.normal, .first = first, .pieces = pieces, .onFaces = true});
    return room;
}

void NarrowPhase::addPatch(const Mover& a, const Mover& b, PiecePair pieces, const Impact& impact, double reach) {
    const Separation& nearest = impact.separation;
    if (a.cells != nullptr &&
        !isExposed(a, pieces.a, nearest.coreB - nearest.normal * nearest.distance, nearest.normal))
        return;
    if (b.cells != nullptr && !isExposed(b, pieces.b, nearest.coreB, -nearest.normal)) return;

    TriangleCorners corners;
    const PlacedConvex pieceA = a.piece(pieces.a, corners);
    const PlacedConvex pieceB = b.piece(pieces.b, corners);
    const auto first = static_cast<std::uint32_t>(points_.size());
    Vec3 normal = nearest.normal;
    if (a.collider->isSurface() && !isExposed(a, pieces.a, normal)) {
        normal = normalToward(corners, centerOf(b, pieces.b));
        clipFacingFeatures(pieceA, pieceB, normal, reach, points_);
    } else {
        findPatch(pieceA, pieceB, nearest, reach, points_);
    }
    closePatch({.normal = normal,
                .time = impact.time,
                .radiusA = pieceA.radius,
                .radiusB = pieceB.radius,
                .first = first,
                .pieces = pieces});
}

/// It takes the points from its first on, if there are any.
void NarrowPhase::closePatch(Patch patch) {
    patch.count = static_cast<std::uint32_t>(points_.size()) - patch.first;
    if (patch.count > 0) patches_.push_back(patch);
}

/// Rigid bodies need only the outline of each plane in which they touch.
void NarrowPhase::mergePatches(const Mover& a, const Mover& b, std::vector<Manifold>& manifolds) {
    for (std::size_t i = 0; i < patches_.size(); ++i) {
        const Patch lead = patches_[i];
        if (lead.count == 0) continue;
        merged_.clear();
        Vec3 normal = lead.normal;
        double deepest = kInfinity;
        for (Patch& patch : std::span(patches_).subspan(i)) {
            if (glm::dot(patch.normal, lead.normal) < kSameNormal || patch.time != lead.time ||
                patch.radiusB != lead.radiusB) {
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
