#include "collision/separation.hpp"

#include "collision/epa.hpp"

namespace sinew {
namespace {

/// Overlaps up to this fraction of the smaller size are measured from the cached axis; deeper ones need EPA.
constexpr double kShallow = 0.25;
/// The gap, as a fraction of that size, that a shallow overlap is pulled open to so that GJK can measure it.
constexpr double kProbeGap = 2e-3;
constexpr int kMaxProbes = 5;

bool isRounded(const PlacedConvex& shape) {
    return shape.kind == ConvexKind::Sphere || shape.kind == ConvexKind::Capsule;
}

Separation between(const PlacedConvex& a, const PlacedConvex& b, const Vec3& coreA, const Vec3& coreB) {
    const double distance = glm::length(coreB - coreA);
    return {.normal = (coreB - coreA) * (1 / distance), .distance = distance - a.radius - b.radius, .coreB = coreB};
}

/// Spheres and capsules: the closest points of two segments, either of which may have no length.
Separation betweenSegments(const PlacedConvex& a, const PlacedConvex& b) {
    const Vec3 offset = b.position - a.position;
    const double cosine = glm::dot(a.rotation[1], b.rotation[1]);
    const double alongA = glm::dot(offset, a.rotation[1]);
    const double alongB = glm::dot(offset, b.rotation[1]);
    const double halfA = a.kind == ConvexKind::Capsule ? a.halfSize.y : 0;
    const double halfB = b.kind == ConvexKind::Capsule ? b.halfSize.y : 0;
    double s = std::clamp((alongA - cosine * alongB) / std::max(1 - cosine * cosine, 1e-12), -halfA, halfA);
    const double t = std::clamp(s * cosine - alongB, -halfB, halfB);
    s = std::clamp(t * cosine + alongA, -halfA, halfA);
    return between(a, b, a.position + a.rotation[1] * s, b.position + b.rotation[1] * t);
}

/// Fails where there is no closed form, or where the cores meet and so give no normal.
bool closedForm(const PlacedConvex& a, const PlacedConvex& b, Separation& found) {
    if (isRounded(a) && isRounded(b)) {
        found = betweenSegments(a, b);
    } else if (b.kind == ConvexKind::Sphere && a.kind == ConvexKind::Box) {
        const Vec3 nearest = glm::clamp((b.position - a.position) * a.rotation, -a.halfSize, a.halfSize);
        found = between(a, b, a.position + a.rotation * nearest, b.position);
    } else if (b.kind == ConvexKind::Sphere && a.isTriangle()) {
        Simplex triangle;
        for (; triangle.count < 3; ++triangle.count)
            triangle.corners[triangle.count].point = a.vertices[triangle.count];
        found = between(a, b, b.position + triangle.reduce(b.position), b.position);
    } else {
        return false;
    }
    return found.distance + a.radius + b.radius > 1e-7 * std::min(a.size, b.size);
}

Separation fromCores(const PlacedConvex& a, const PlacedConvex& b, const Simplex& simplex, const Vec3& normal,
                     double distance) {
    return {
        .normal = normal, .distance = distance - a.radius - b.radius, .coreB = simplex.pointOnA() + normal * distance};
}

void restoreSimplex(const PlacedConvex& a, const PlacedConvex& b, const SimplexCache& cache, Simplex& simplex) {
    for (std::size_t i = 0; i < cache.count; ++i) {
        const Vec3 onA = vertexOf(a, cache.verticesA[i]);
        simplex.corners[i] = {onA - vertexOf(b, cache.verticesB[i]), onA, cache.verticesA[i], cache.verticesB[i]};
    }
    simplex.count = std::max<std::size_t>(cache.count, 1);
}

void storeSimplex(const PlacedConvex& a, const PlacedConvex& b, const Simplex& simplex, SimplexCache& cache) {
    const bool hasVertices = a.kind != ConvexKind::Cylinder && b.kind != ConvexKind::Cylinder;
    cache.count = static_cast<std::uint8_t>(hasVertices ? std::min<std::size_t>(simplex.count, 3) : 0);
    for (std::size_t i = 0; i < cache.count; ++i) {
        // Any vertex makes a sound start, so a number too large to keep may wrap.
        cache.verticesA[i] = static_cast<std::uint16_t>(simplex.corners[i].vertexA);
        cache.verticesB[i] = static_cast<std::uint16_t>(simplex.corners[i].vertexB);
    }
}

/// Starts from the cached axis. Where the cores overlap a little along it, B is offset until they are clear, and GJK
/// finds the nearest features from there. Each new normal has less overlap than the last, and the search ends on a face
/// of A - B, usually at the first try: far quicker than EPA.
bool separationFromCache(const PlacedConvex& a, const PlacedConvex& b, double range, double axisRange,
                         const SimplexCache& cache, Simplex& simplex, Separation& result) {
    const double size = std::min(a.size, b.size);
    const double radii = a.radius + b.radius;
    Vec3 normal = glm::normalize(Vec3(cache.normal));
    simplex.corners[0] = support(a, b, normal);
    double gap = -glm::dot(simplex.corners[0].point, normal);
    if (gap - radii > std::min(range, axisRange)) {
        result = {.normal = normal, .distance = gap - radii};
        return true;
    }
    if (gap < -kShallow * size) return false;

    restoreSimplex(a, b, cache, simplex);
    for (int probe = 0; probe < kMaxProbes; ++probe) {
        const double pull = std::max(kProbeGap * size - gap, 0.0);
        const GjkResult found = gjk(a, b, normal * pull, range + radii + pull, simplex);
        if (found.overlapping) break;
        const double cosine = glm::dot(found.normal, normal);
        normal = found.normal;
        gap = found.distance - pull * cosine;
        const bool onFace = simplex.count == 3 && cosine > 0.9;
        if (pull == 0 || onFace || cosine > 1 - 1e-8 || gap - radii > range) {
            result = fromCores(a, b, simplex, normal, gap);
            return true;
        }
    }
    return false;
}

}  // namespace

Separation separationFromScratch(const PlacedConvex& a, const PlacedConvex& b, double range, Simplex& simplex,
                                 Trace* trace) {
    simplex.corners[0] = support(a, b, unitOr(b.position - a.position, {0, 1, 0}));
    simplex.count = 1;
    const GjkResult found = gjk(a, b, Vec3{0}, range + a.radius + b.radius, simplex, trace);
    if (!found.overlapping) return fromCores(a, b, simplex, found.normal, found.distance);
    const Penetration overlap = epa(a, b, simplex, trace);
    return fromCores(a, b, simplex, overlap.normal, -overlap.depth);
}

Separation separation(const PlacedConvex& a, const PlacedConvex& b, double range, SimplexCache& cache,
                      double axisRange) {
    Separation found;
    if (closedForm(a, b, found)) return found;
    Simplex simplex;
    if (cache.normal == glm::vec3{0} || !separationFromCache(a, b, range, axisRange, cache, simplex, found))
        found = separationFromScratch(a, b, range, simplex);
    cache.normal = found.normal;
    if (simplex.count > 0) storeSimplex(a, b, simplex, cache);
    return found;
}

}  // namespace sinew
