#include "collision/epa.hpp"

#include <optional>

namespace sinew {
namespace {

constexpr std::size_t kMaxPoints = 96;
/// Euler's formula for a closed surface of triangles.
constexpr std::size_t kMaxFaces = 2 * kMaxPoints - 4;
/// Depths within this fraction of the smaller shape's size count as equal.
constexpr double kEpaTolerance = 1e-6;

/// Some direction at right angles to everything that the simplex spans.
Vec3 acrossSimplex(const Simplex& simplex, int attempt) {
    const Vec3& first = simplex.corners[0].point;
    if (simplex.count == 1) return Mat3{1}[attempt];
    const Vec3 edge = simplex.corners[1].point - first;
    if (simplex.count == 3) return glm::normalize(glm::cross(edge, simplex.corners[2].point - first));
    return attempt == 0 ? perpendicular(edge) : glm::normalize(glm::cross(edge, perpendicular(edge)));
}

/// Grows the simplex to a tetrahedron. If A - B is flat, as for two crossing segments, returns its normal instead.
std::optional<Vec3> inflate(const PlacedConvex& a, const PlacedConvex& b, Simplex& simplex, double tolerance) {
    for (int attempt = 0; simplex.count < 4;) {
        const Vec3 across = acrossSimplex(simplex, attempt);
        const DifferencePoint ahead = support(a, b, across);
        const DifferencePoint behind = support(a, b, -across);
        const double forward = glm::dot(ahead.point - simplex.corners[0].point, across);
        const double backward = glm::dot(simplex.corners[0].point - behind.point, across);
        if (std::max(forward, backward) > tolerance) {
            simplex.weights[simplex.count] = 0;
            simplex.corners[simplex.count++] = forward >= backward ? ahead : behind;
            attempt = 0;
        } else if (++attempt == 4 - static_cast<int>(simplex.count)) {
            return across;
        }
    }
    return std::nullopt;
}

class ExpandingPolytope {
public:
    struct Triangle {
        std::array<std::uint8_t, 3> corners;
        Vec3 normal;
        double distance;  ///< m, of its plane from the origin
    };

    explicit ExpandingPolytope(const Simplex& simplex) {
        std::ranges::copy(simplex.corners, points_.begin());
        const Vec3& first = points_[0].point;
        if (glm::dot(glm::cross(points_[1].point - first, points_[2].point - first), points_[3].point - first) > 0) {
            std::swap(points_[1], points_[2]);
        }
        addFace(0, 1, 2);
        addFace(0, 3, 1);
        addFace(1, 3, 2);
        addFace(2, 3, 0);
    }

    [[nodiscard]] std::span<const Triangle> faces() const { return std::span(faces_).first(faceCount_); }
    [[nodiscard]] Triangle nearest() const { return *std::ranges::min_element(faces(), {}, &Triangle::distance); }

    [[nodiscard]] Simplex simplexOf(const Triangle& face) const {
        Simplex simplex;
        for (const std::uint8_t corner : face.corners) simplex.corners[simplex.count++] = points_[corner];
        return simplex;
    }

    /// Replaces the faces that `point` sees by a fan from their outline. False if there is no room.
    bool expand(const DifferencePoint& point, double tolerance) {
        if (pointCount_ == kMaxPoints) return false;
        std::array<std::array<std::uint8_t, 2>, 3 * kMaxFaces> outline;
        std::size_t edges = 0;
        std::size_t kept = 0;
        for (const Triangle& face : faces()) {
            if (glm::dot(face.normal, point.point) - face.distance <= tolerance) {
                faces_[kept++] = face;
                continue;
            }
            for (std::size_t i = 0; i < 3; ++i) {
                // An edge that two seen faces share is not on the outline.
                const std::array<std::uint8_t, 2> reverse{face.corners[(i + 1) % 3], face.corners[i]};
                const auto twin = static_cast<std::size_t>(std::ranges::find(std::span(outline).first(edges), reverse) -
                                                           std::span(outline).first(edges).begin());
                if (twin < edges) {
                    outline[twin] = outline[--edges];
                } else {
                    outline[edges++] = {reverse[1], reverse[0]};
                }
            }
        }
        faceCount_ = kept;
        if (edges == 0 || kept + edges > kMaxFaces) return false;
        points_[pointCount_] = point;
        for (const auto& edge : std::span(outline).first(edges)) addFace(edge[0], edge[1], pointCount_);
        ++pointCount_;
        return true;
    }

    void record(Trace& trace, const Triangle& face, const Vec3& next) const {
        const auto cornersOf = [&](const Triangle& of) {
            return std::array{points_[of.corners[0]].point, points_[of.corners[1]].point, points_[of.corners[2]].point};
        };
        debug::TraceStep step{
            .phase = debug::TraceStep::Phase::Epa, .closest = face.normal * face.distance, .support = next};
        for (const Vec3& corner : cornersOf(face)) step.simplex.push_back(corner);
        for (const Triangle& each : faces()) step.polytope.push_back(cornersOf(each));
        trace.push_back(std::move(step));
    }

private:
    void addFace(std::uint8_t i, std::uint8_t j, std::uint8_t k) {
        const Vec3& corner = points_[i].point;
        const Vec3 normal = unitOr(glm::cross(points_[j].point - corner, points_[k].point - corner), Vec3{0});
        // A face with no area closes the surface but is never chosen.
        faces_[faceCount_++] = {{i, j, k}, normal, normal == Vec3{0} ? kInfinity : glm::dot(normal, corner)};
    }

    std::array<DifferencePoint, kMaxPoints> points_;
    std::array<Triangle, kMaxFaces> faces_;
    std::uint8_t pointCount_ = 4;
    std::size_t faceCount_ = 0;
};

}  // namespace

Penetration epa(const PlacedConvex& a, const PlacedConvex& b, Simplex& simplex, Trace* trace) {
    const double tolerance = kEpaTolerance * std::min(a.size, b.size);
    if (const std::optional<Vec3> normal = inflate(a, b, simplex, tolerance)) return {.normal = *normal};

    // The least depth along any normal so far is a true way out, so it is a sound answer if the search is cut short.
    ExpandingPolytope polytope(simplex);
    Penetration best{.normal = {0, 1, 0}, .depth = kInfinity};
    while (true) {
        const ExpandingPolytope::Triangle face = polytope.nearest();
        const DifferencePoint next = support(a, b, face.normal);
        if (trace != nullptr) polytope.record(*trace, face, next.point);
        const double depth = glm::dot(next.point, face.normal);
        if (depth < best.depth + tolerance && face.distance < kInfinity) {
            best = {.normal = face.normal, .depth = depth};
            simplex = polytope.simplexOf(face);
        }
        if (depth - face.distance <= tolerance || !polytope.expand(next, tolerance * 1e-3)) break;
    }

    // The face may be one of several in its plane. GJK, from just outside, finds the one under the deepest point.
    gjk(a, b, best.normal * (best.depth + 100 * tolerance), kInfinity, simplex);
    return best;
}

}  // namespace sinew
