#include "collision/narrow_phase.hpp"

#include <utility>

#include "collision/seams.hpp"

namespace sinew {
namespace {

/// Patches whose normals agree to this cosine (2 degrees) become one manifold.
constexpr double kSameNormal = 0.9994;
/// A manifold inherits the forces of one whose normal agrees to this cosine.
constexpr float kSameContact = 0.8F;
/// Pieces within this share of the margin have touched, as far as a time of impact is concerned.
constexpr double kTouchShare = 0.05;

/// Triangles are gathered this share of a body's radius beyond its need.
constexpr double kTriangleRoom = 0.3;

ContactCache::PieceHint hintFor(const ContactCache& cache, PiecePair pieces) {
    const auto known = std::ranges::lower_bound(cache.hints, pieces, {}, &ContactCache::PieceHint::pieces);
    return known != cache.hints.end() && known->pieces == pieces ? *known : ContactCache::PieceHint{pieces, {}};
}

double sizeOf(const Mover& a, const Mover& b) { return std::min(a.collider->innerRadius, b.collider->innerRadius); }
double bulgeOfRound(const Mover& mover) {
    return mover.cells != nullptr && mover.cells->vertices.empty() ? mover.cells->bulge : 0;
}

/// How far the point of B at `arm` from its centre closes on A along the normal over the step, to first order (m).
double closingAt(const Mover& a, const Mover& b, const Vec3& offset, const Vec3& arm, const Vec3& normal) {
    return glm::dot(a.travel + glm::cross(a.turn, arm + offset) - b.travel - glm::cross(b.turn, arm), normal);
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

std::size_t nearestPoint(const Manifold& manifold, const glm::vec3& arm, float& squared) {
    std::size_t nearest = 0;
    squared = std::numeric_limits<float>::infinity();
    for (std::size_t i = 0; i < manifold.count; ++i) {
        const glm::vec3 apart = manifold.points[i].xyz - arm;
        nearest = glm::dot(apart, apart) < squared ? i : nearest;
        squared = std::min(squared, glm::dot(apart, apart));
    }
    return nearest;
}

/// Gives each old force to the nearest new point, so the total is kept however the points have changed.
void inheritForces(const Manifold& old, std::span<Manifold> manifolds, float size) {
    Manifold* heir = nullptr;
    float least = std::numeric_limits<float>::infinity();
    for (Manifold& manifold : manifolds) {
        const float agreement = glm::dot(manifold.normal.xyz, old.normal.xyz);
        float squared = 0;
        if (manifolds.size() > 1) nearestPoint(manifold, old.points[0].xyz, squared);
        const float unlikeness = squared + 20 * size * size * (1 - agreement);
        if (agreement > kSameContact && unlikeness < least) {
            least = unlikeness;
            heir = &manifold;
        }
    }
    if (heir == nullptr) return;
    for (std::size_t i = 0; i < old.count; ++i) {
        float squared = 0;
        if (old.forces[i] > 0) heir->forces[nearestPoint(*heir, old.points[i].xyz, squared)] += old.forces[i];
    }
    heir->friction = {heir->friction.xyz + old.friction.xyz, heir->friction.w + old.friction.w};
    heir->rolling.xyz += old.rolling.xyz;
}

}  // namespace

void NarrowPhase::search(const Mover& a, const Mover& b, double margin, ContactCache& cache) {
    const double spin = glm::length(a.turn) * a.collider->spinRadius + glm::length(b.turn) * b.collider->spinRadius;
    const Query query{a, b, margin + bulgeOfRound(a) + bulgeOfRound(b), spin, spin + glm::length(b.travel - a.travel)};
    patches_.clear();
    points_.clear();
    if (a.pieceCount() == 1 && b.pieceCount() == 1) {
        cache.clearance = searchPieces(query, {}, cache.hint);
    } else {
        searchAllPieces(query, cache);
    }
    if (patches_.empty()) {
        cache.manifolds.clear();
        return;
    }

    previous_.clear();
    for (const Manifold& old : cache.manifolds) {
        if (old.forces != decltype(old.forces){}) previous_.push_back(old);
    }
    cache.manifolds.clear();
    if (a.cells != nullptr || b.cells != nullptr) {
        splitPatches(query, cache.manifolds);
    } else {
        mergePatches(query, cache.manifolds);
    }
    for (const Manifold& old : previous_) inheritForces(old, cache.manifolds, static_cast<float>(sizeOf(a, b)));
}

void NarrowPhase::searchAllPieces(const Query& query, ContactCache& cache) {
    // However fast a body spins, its surface stays within its outer radius.
    const double turning = std::min(query.spin, 2 * (query.a.collider->outerRadius + query.b.collider->outerRadius));
    cache.clearance = query.margin;
    hints_.clear();
    if (query.a.collider->isSurface() && query.b.pieceCount() == 1) {
        searchTriangles(query, query.margin + turning, cache);
        return;
    }
    forEachNearPieces(query.a, query.b, query.margin + turning, [&](std::uint32_t pieceA, std::uint32_t pieceB) {
        ContactCache::PieceHint entry = hintFor(cache, {pieceA, pieceB});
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
        query.a.collider->tree.query(cache.covered,
                                     [&](std::uint32_t triangle) { hints_.push_back(hintFor(cache, {triangle, 0})); });
        keepHints(cache);
    }
    for (ContactCache::PieceHint& entry : cache.hints) {
        if (!overlap(box, surface.boxOf(entry.pieces.a))) continue;
        cache.clearance = std::min(cache.clearance, searchPieces(query, entry.pieces, entry.hint));
    }
}

void NarrowPhase::keepHints(ContactCache& cache) {
    std::ranges::sort(hints_, {}, &ContactCache::PieceHint::pieces);
    cache.hints.assign(hints_.begin(), hints_.end());
}

/// Returns the clearance of whatever it leaves out of the patches.
double NarrowPhase::searchPieces(const Query& query, PiecePair pieces, SearchHint& hint) {
    const Mover& a = query.a;
    const Mover& b = query.b;
    TriangleCorners corners;
    const PlacedConvex pieceA = a.piece(pieces.a, corners);
    const PlacedConvex pieceB = b.piece(pieces.b, corners);
    if (a.collider->isSurface()) {
        const Vec3 normal = normalToward(corners, centerOf(b, pieces.b));
        const double height = glm::dot(support(pieceB, -normal).point - corners[0], normal) - pieceB.radius;
        if (height > query.margin + query.spin + std::max(-glm::dot(b.travel, normal), 0.0)) return height;
    }
    const Separation now = separation(pieceA, pieceB, query.margin + query.motion, hint);
    if (now.distance > query.margin + query.motion) return now.distance;
    const double reach = query.margin + std::max(closingBound(a, b, now.normal), 0.0);
    if (now.distance > reach) return now.distance;

    // The solver treats a contact as a plane. A pair that slides past or spins while it closes may never reach what
    // that plane stands for, or reach something else first, so it is followed along its course.
    const double tolerance = kTouchShare * query.margin;
    if (now.distance > tolerance && query.motion > query.margin) {
        const double closing = closingAt(a, b, b.position - a.position, now.coreB - b.position, now.normal);
        const double sliding = glm::length(glm::cross(b.travel - a.travel, now.normal));
        if ((closing > now.distance && sliding > query.margin) || query.spin > sizeOf(a, b) / 2) {
            if (const std::optional<Impact> impact = timeOfImpact(a, b, pieces, tolerance, hint)) {
                addPatch(a.at(impact->time), b.at(impact->time), pieces, *impact, query.margin + query.motion);
                return 0;
            }
            if (closing > now.distance || now.distance > query.margin) return now.distance;
        }
    }
    addPatch(a, b, pieces, {.time = 0, .separation = now}, reach);
    return reach;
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
    const auto count = static_cast<std::uint32_t>(points_.size()) - first;
    if (count > 0) patches_.push_back({normal, impact.time, pieceB.radius, first, count, pieces});
}

/// Rigid bodies need only the outline of each plane in which they touch.
void NarrowPhase::mergePatches(const Query& query, std::vector<Manifold>& manifolds) {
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
        const std::size_t count = chooseFour(merged_, normal, 0.01 * sizeOf(query.a, query.b));
        const std::span points = std::span(merged_).first(count);
        manifolds.push_back(lead.time == 0 ? makeManifold(query.a, query.b, points, normal, lead.radiusB, 0)
                                           : makeManifold(query.a.at(lead.time), query.b.at(lead.time), points, normal,
                                                          lead.radiusB, lead.time));
    }
}

/// Each point of a soft body moves and grips by itself, so each gets a manifold. Cells repeat the corners they share.
void NarrowPhase::splitPatches(const Query& query, std::vector<Manifold>& manifolds) {
    const double size = sizeOf(query.a, query.b);
    const auto apart = static_cast<float>(
        std::max(0.2 * size, 0.1 * std::min(query.a.collider->outerRadius, query.b.collider->outerRadius)));
    for (const Patch& patch : patches_) {
        const Mover a = patch.time == 0 ? query.a : query.a.at(patch.time);
        const Mover b = patch.time == 0 ? query.b : query.b.at(patch.time);
        const std::span points = std::span(points_).subspan(patch.first, patch.count);
        for (const PatchPoint& point : points.first(chooseFour(points, patch.normal, 0.01 * size))) {
            const glm::vec3 arm = point.coreB - b.position - patch.normal * patch.radiusB;
            const auto twin = std::ranges::find_if(manifolds, [&](const Manifold& other) {
                const glm::vec3 between = other.points[0].xyz - arm;
                return glm::dot(between, between) < apart * apart &&
                       glm::dot(other.normal.xyz, glm::vec3(patch.normal)) > kSameContact;
            });
            if (twin != manifolds.end() && point.distance >= twin->points[0].w - 0.004 * size) continue;
            Manifold& manifold = twin != manifolds.end() ? *twin : manifolds.emplace_back();
            manifold = makeManifold(a, b, {&point, 1}, patch.normal, patch.radiusB, patch.time);
            manifold.pieces = patch.pieces;
        }
    }
}

}  // namespace sinew
