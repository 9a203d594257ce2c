#include "geometry/triangulation.hpp"

#include <glm/vec2.hpp>
#include <sinew/internal/portable_sort.hpp>
#include <tuple>

namespace sinew {
namespace {

using Point2 = glm::dvec2;

/// Radians. A corner that turns less is collinear, and a point within this angle of an ear's edge is on it.
constexpr double kCollinearAngle = 1e-7;
/// A polygon that runs out of ears this many times intersects itself. Its remaining corners are clipped untested.
constexpr int kMaxStalls = 16;

double cross2(const Point2& a, const Point2& b) { return a.x * b.y - a.y * b.x; }

/// The sine of the turn at `b`, which is positive to the left.
double turnSine(const Point2& a, const Point2& b, const Point2& c) {
    const double lengths = std::sqrt(glm::dot(b - a, b - a) * glm::dot(c - b, c - b));
    return lengths > 0 ? cross2(b - a, c - b) / lengths : 0;
}

bool lexicographicLess(const Vec3& a, const Vec3& b) { return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z); }

/// Ear clipping: repeatedly removes a convex corner whose triangle contains no other corner.
class EarClipper {
public:
    /// `points` run anticlockwise.
    explicit EarClipper(const std::vector<Point2>& points) : remaining_(points.size()) {
        const auto count = static_cast<std::uint32_t>(points.size());
        for (std::uint32_t i = 0; i < count; ++i) {
            corners_.push_back({.point = points[i], .previous = (i + count - 1) % count, .next = (i + 1) % count});
        }
        for (std::uint32_t i = 0; i < count; ++i) {
            if (!isConvex(i)) reflex_.push_back(i);
        }
        portable::sort(reflex_, {}, [&](std::uint32_t i) { return corners_[i].point.x; });
    }

    void run(std::vector<TriangleIndices>& triangles) {
        while (remaining_ > 3) {
            const std::size_t count = remaining_;
            queue_.clear();
            for (std::uint32_t i = 0, at = survivor_; i < count; ++i, at = corners_[at].next) enqueue(at);
            for (std::size_t position = 0; position < queue_.size() && remaining_ > 3; ++position) {
                const std::uint32_t at = queue_[position];
                if (corners_[at].position == position && (stalls_ > kMaxStalls || isEar(at))) clip(at, triangles);
            }
            if (remaining_ < count) continue;
            ++stalls_;
            clip(*std::ranges::min_element(queue_, {}, [&](std::uint32_t i) { return std::abs(doubleArea(i)); }),
                 triangles);
        }
        clip(survivor_, triangles);
    }

private:
    struct Corner {
        Point2 point{0};
        std::uint32_t previous = 0;
        std::uint32_t next = 0;
        std::size_t position = 0;  ///< Its latest position in the queue. Breadth-first order keeps triangles small.
        bool clipped = false;
    };

    [[nodiscard]] std::array<Point2, 3> earAt(std::uint32_t i) const {
        return {corners_[corners_[i].previous].point, corners_[i].point, corners_[corners_[i].next].point};
    }

    [[nodiscard]] double doubleArea(std::uint32_t i) const {
        const auto [a, b, c] = earAt(i);
        return cross2(b - a, c - b);
    }

    [[nodiscard]] bool isConvex(std::uint32_t i) const {
        const auto [a, b, c] = earAt(i);
        return turnSine(a, b, c) > kCollinearAngle;
    }

    [[nodiscard]] bool isEar(std::uint32_t i) const {
        if (!isConvex(i)) return false;
        const auto [a, b, c] = earAt(i);
        const double margin = kCollinearAngle * glm::distance(a, c);
        const Point2 low = glm::min(a, glm::min(b, c)) - margin;
        const Point2 high = glm::max(a, glm::max(b, c)) + margin;
        auto reflex =
            std::ranges::lower_bound(reflex_, low.x, {}, [&](std::uint32_t k) { return corners_[k].point.x; });
        for (; reflex != reflex_.end() && corners_[*reflex].point.x <= high.x; ++reflex) {
            const Point2& p = corners_[*reflex].point;
            if (corners_[*reflex].clipped || p.y < low.y || p.y > high.y || p == a || p == b || p == c) continue;
            if (cross2(b - a, p - a) >= 0 && cross2(c - b, p - b) >= 0 && turnSine(c, a, p) >= -kCollinearAngle)
                return false;
        }
        return true;
    }

    void enqueue(std::uint32_t i) {
        corners_[i].position = queue_.size();
        queue_.push_back(i);
    }

    void clip(std::uint32_t i, std::vector<TriangleIndices>& triangles) {
        Corner& corner = corners_[i];
        triangles.push_back({corner.previous, i, corner.next});
        corners_[corner.previous].next = corner.next;
        corners_[corner.next].previous = corner.previous;
        corner.clipped = true;
        survivor_ = corner.next;
        --remaining_;
        enqueue(corner.previous);
        enqueue(corner.next);
    }

    std::vector<Corner> corners_;
    std::vector<std::uint32_t> reflex_;  ///< Reflex and collinear corners, which alone can lie in an ear. Sorted by x.
    std::vector<std::uint32_t> queue_;
    std::size_t remaining_;
    std::uint32_t survivor_ = 0;
    int stalls_ = 0;
};

/// Splits along the diagonal that stays inside, or the shorter if both do.
void splitQuad(std::span<const Vec3> q, std::size_t lowest, std::vector<TriangleIndices>& triangles) {
    const auto foldsBack = [&](std::size_t i) {
        return glm::dot(areaVector({q[i], q[i + 1], q[i + 2]}), areaVector({q[i], q[i + 2], q[(i + 3) % 4]})) <= 0;
    };
    const auto cost = [&](std::size_t i) {
        return std::tuple(foldsBack(i), lengthSquared(q[i + 2] - q[i]), i != lowest % 2);
    };
    const std::uint32_t from = cost(0) < cost(1) ? 0 : 1;
    triangles.push_back({from, from + 1, from + 2});
    triangles.push_back({from, from + 2, (from + 3) % 4});
}

}  // namespace

void triangulate(std::span<const Vec3> polygon, std::vector<TriangleIndices>& triangles) {
    const std::size_t count = polygon.size();
    if (count == 3) triangles.push_back({0, 1, 2});
    if (count <= 3) return;
    const auto lowest =
        static_cast<std::size_t>(std::ranges::min_element(polygon, lexicographicLess) - polygon.begin());
    if (count == 4) return splitQuad(polygon, lowest, triangles);

    // Starting from the least vertex, towards its lesser neighbour, makes the result independent of the input order.
    const bool backward = lexicographicLess(polygon[(lowest + count - 1) % count], polygon[(lowest + 1) % count]);
    const auto indexOf = [&](std::size_t i) {
        return static_cast<std::uint32_t>((backward ? lowest + count - i : lowest + i) % count);
    };
    const double size = longestSide(boxAround(polygon));
    const auto arm = [&](std::size_t i) { return size > 0 ? (polygon[indexOf(i)] - polygon[lowest]) / size : Vec3{0}; };
    Vec3 area{0};
    for (std::size_t i = 2; i < count; ++i) area += glm::cross(arm(i - 1), arm(i));
    const Vec3 normal = unitOr(area, {0, 0, 1});
    const Vec3 u = perpendicular(normal);
    const Vec3 v = glm::cross(normal, u);
    std::vector<Point2> points(count);
    for (std::size_t i = 0; i < count; ++i) points[i] = {glm::dot(arm(i), u), glm::dot(arm(i), v)};

    const std::size_t first = triangles.size();
    EarClipper(points).run(triangles);
    for (TriangleIndices& triangle : std::span(triangles).subspan(first)) {
        for (std::uint32_t& corner : triangle) corner = indexOf(corner);
        if (backward) std::swap(triangle[1], triangle[2]);
    }
}

}  // namespace sinew
