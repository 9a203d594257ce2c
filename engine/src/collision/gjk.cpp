#include "collision/gjk.hpp"

namespace sinew {
namespace {

/// Polytopes end exactly within a few iterations; only a cylinder's curve can use them all.
constexpr int kMaxIterations = 40;
/// Distances within this fraction of the smaller shape's size count as equal.
constexpr double kGjkTolerance = 1e-8;

using Corners = std::array<Vec3, 4>;

/// The point of some of the corners' hull that is nearest the origin, and each corner's weight in it.
struct Nearest {
    Vec3 point{kInfinity};
    std::array<double, 4> weights{};
};

void keepNearer(Nearest& best, const Nearest& other) {
    if (lengthSquared(other.point) < lengthSquared(best.point)) best = other;
}

Nearest onSegment(const Corners& p, std::size_t i, std::size_t j) {
    const Vec3 edge = p[j] - p[i];
    const double squared = lengthSquared(edge);
    const double along = squared > 0 ? std::clamp(-glm::dot(p[i], edge) / squared, 0.0, 1.0) : 0;
    Nearest nearest{.point = p[i] + edge * along};
    nearest.weights[i] = 1 - along;
    nearest.weights[j] = along;
    return nearest;
}

Nearest onTriangle(const Corners& p, std::size_t i, std::size_t j, std::size_t k) {
    const Vec3 u = p[j] - p[i];
    const Vec3 v = p[k] - p[i];
    const Vec3 normal = glm::cross(u, v);
    const double area = lengthSquared(normal);
    const bool flat = area <= 1e-20 * lengthSquared(u) * lengthSquared(v);
    const Vec3 across = glm::cross(p[i], normal);
    const double atJ = glm::dot(across, v);
    const double atK = -glm::dot(across, u);
    const double atI = area - atJ - atK;

    Nearest nearest;
    if (!flat && atI >= 0 && atJ >= 0 && atK >= 0) {
        const double scale = 1 / area;
        nearest.point = normal * (glm::dot(normal, p[i]) * scale);
        nearest.weights[i] = atI * scale;
        nearest.weights[j] = atJ * scale;
        nearest.weights[k] = atK * scale;
        return nearest;
    }
    // The origin lies beyond each edge whose opposite corner has a negative weight.
    if (flat || atI < 0) nearest = onSegment(p, j, k);
    if (flat || atJ < 0) keepNearer(nearest, onSegment(p, i, k));
    if (flat || atK < 0) keepNearer(nearest, onSegment(p, i, j));
    return nearest;
}

Nearest onTetrahedron(const Corners& p) {
    const Vec3 u = p[1] - p[0];
    const Vec3 v = p[2] - p[0];
    const Vec3 w = p[3] - p[0];
    const Vec3 base = glm::cross(u, v);
    const double volume = glm::dot(base, w);
    const bool flat = volume * volume <= 1e-20 * lengthSquared(base) * lengthSquared(w);
    std::array<double, 4> weights{};
    if (!flat) {
        const Vec3 toOrigin = p[0] * (-1 / volume);
        weights = {0, glm::dot(toOrigin, glm::cross(v, w)), glm::dot(toOrigin, glm::cross(w, u)),
                   glm::dot(toOrigin, base)};
        weights[0] = 1 - weights[1] - weights[2] - weights[3];
        if (std::ranges::min(weights) >= 0) return {.point = Vec3{0}, .weights = weights};
    }
    // The newest corner is nearer than the face that it was added to, so that face need not be tried.
    Nearest nearest;
    if (flat || weights[0] < 0) nearest = onTriangle(p, 1, 2, 3);
    if (flat || weights[1] < 0) keepNearer(nearest, onTriangle(p, 0, 2, 3));
    if (flat || weights[2] < 0) keepNearer(nearest, onTriangle(p, 0, 1, 3));
    return nearest.point.x < kInfinity ? nearest : onTriangle(p, 0, 1, 2);
}

void record(Trace& trace, const Simplex& simplex, const Vec3& closest, const Vec3& next) {
    debug::TraceStep& step = trace.emplace_back(debug::TraceStep{.closest = closest, .support = next});
    for (std::size_t i = 0; i < simplex.count; ++i) step.simplex.push_back(simplex.corners[i].point);
}

}  // namespace

Vec3 Simplex::reduce(const Vec3& target) {
    if (count == 1) {
        weights[0] = 1;
        return corners[0].point - target;
    }
    Corners p;
    for (std::size_t i = 0; i < count; ++i) p[i] = corners[i].point - target;
    const Nearest nearest = count == 2 ? onSegment(p, 0, 1) : (count == 3 ? onTriangle(p, 0, 1, 2) : onTetrahedron(p));
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
        if (nearest.weights[i] <= 0) continue;
        if (kept != i) corners[kept] = corners[i];
        weights[kept++] = nearest.weights[i];
    }
    count = kept;
    return nearest.point;
}

Vec3 Simplex::pointOnA() const {
    Vec3 point = corners[0].onA;
    for (std::size_t i = 1; i < count; ++i) point += (corners[i].onA - corners[0].onA) * weights[i];
    return point;
}

GjkResult gjk(const PlacedConvex& a, const PlacedConvex& b, const Vec3& shift, double range, Simplex& simplex,
              Trace* trace) {
    const double tolerance = kGjkTolerance * std::min(a.size, b.size);
    double previous = kInfinity;
    GjkResult widest{.overlapping = true};
    for (int iteration = 0;; ++iteration) {
        const Vec3 nearest = simplex.reduce(shift);
        const double distance = glm::length(nearest);
        if (distance <= tolerance) {
            if (trace != nullptr) record(*trace, simplex, nearest, nearest);
            return {.overlapping = true};
        }
        const Vec3 normal = nearest * (-1 / distance);
        const DifferencePoint next = support(a, b, normal);
        if (trace != nullptr) record(*trace, simplex, nearest, next.point);

        // No point of A - B lies beyond `next`, so the true distance is between these two.
        const double atLeast = glm::dot(shift - next.point, normal);
        if (atLeast > range) return {.normal = normal, .distance = atLeast};
        if (distance - atLeast <= tolerance) return {.normal = normal, .distance = distance};

        // Once rounding stalls the search, its normal can point anywhere. The one that showed the widest gap is sound,
        // and if none showed a gap, the cores touch.
        if (atLeast > widest.distance) widest = {.normal = normal, .distance = atLeast};
        if (distance >= previous || iteration == kMaxIterations) return widest;
        previous = distance;
        simplex.corners[simplex.count++] = next;
    }
}

}  // namespace sinew
