#include "geometry/polytope.hpp"

#include "geometry/triangles.hpp"

namespace sinew {
namespace {

/// A vertex this near a cutting plane, as a share of the polytope's size, lies on it.
constexpr double kOnPlaneShare = 1e-9;

/// Cuts one polytope with one plane that has vertices on both sides.
class Clipper {
public:
    Clipper(const Polytope& whole, std::vector<double> heights) : whole_(whole), heights_(std::move(heights)) {
        part_.vertices = whole.vertices;
        for (std::uint32_t i = 0; i < heights_.size(); ++i) {
            if (heights_[i] == 0) rim_.push_back({.inside = i, .outside = i, .vertex = i});
        }
    }

    Polytope cut(const Plane& plane) && {
        for (const Face& face : whole_.faces) keepInside(face);
        addLid(plane);
        return compacted(std::move(part_));
    }

private:
    /// Where the plane meets an edge or a vertex.
    struct Crossing {
        std::uint32_t inside = 0;
        std::uint32_t outside = 0;
        std::uint32_t vertex = 0;
        double angle = 0;
    };

    std::uint32_t crossing(std::uint32_t inside, std::uint32_t outside) {
        for (const Crossing& known : rim_) {
            if (known.inside == inside && known.outside == outside) return known.vertex;
        }
        const double share = heights_[inside] / (heights_[inside] - heights_[outside]);
        const auto vertex = static_cast<std::uint32_t>(part_.vertices.size());
        part_.vertices.push_back(whole_.vertices[inside] +
                                 (whole_.vertices[outside] - whole_.vertices[inside]) * share);
        rim_.push_back({.inside = inside, .outside = outside, .vertex = vertex});
        return vertex;
    }

    void keepInside(const Face& face) {
        const auto corners = cornersOf(whole_, face);
        if (std::ranges::none_of(corners, [&](std::uint32_t i) { return heights_[i] < 0; })) return;
        const auto first = static_cast<std::uint32_t>(part_.corners.size());
        std::uint32_t from = corners.back();
        for (const std::uint32_t to : corners) {
            if (heights_[from] < 0 && heights_[to] > 0) part_.corners.push_back(crossing(from, to));
            if (heights_[from] > 0 && heights_[to] < 0) part_.corners.push_back(crossing(to, from));
            if (heights_[to] <= 0) part_.corners.push_back(to);
            from = to;
        }
        endFace(face.plane, first);
    }

    void addLid(const Plane& plane) {
        Vec3 middle{0};
        for (const Crossing& point : rim_) middle += part_.vertices[point.vertex] / static_cast<double>(rim_.size());
        const Vec3 u = perpendicular(plane.normal);
        const Vec3 v = glm::cross(plane.normal, u);
        for (Crossing& point : rim_) {
            const Vec3 spoke = part_.vertices[point.vertex] - middle;
            point.angle = std::atan2(glm::dot(spoke, v), glm::dot(spoke, u));
        }
        std::ranges::sort(rim_, {}, &Crossing::angle);
        const auto first = static_cast<std::uint32_t>(part_.corners.size());
        for (const Crossing& point : rim_) part_.corners.push_back(point.vertex);
        endFace(plane, first);
    }

    void endFace(const Plane& plane, std::uint32_t first) {
        const auto count = static_cast<std::uint32_t>(part_.corners.size()) - first;
        part_.faces.push_back({.plane = plane, .first = first, .count = count});
    }

    const Polytope& whole_;
    std::vector<double> heights_;
    std::vector<Crossing> rim_;
    Polytope part_;
};

}  // namespace

Polytope boxPolytope(const Vec3& halfSize) {
    Polytope box{.corners = {0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4, 2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6}};
    box.vertices.reserve(8);
    box.faces.reserve(6);
    for (int i = 0; i < 8; ++i) box.vertices.push_back(halfSize * (Vec3(i & 1, i >> 1 & 1, i >> 2) * 2.0 - 1.0));
    for (int i = 0; i < 6; ++i) {
        Plane plane{.offset = halfSize[i / 2]};
        plane.normal[i / 2] = i % 2 == 0 ? -1 : 1;
        box.faces.push_back({.plane = plane, .first = static_cast<std::uint32_t>(4 * i), .count = 4});
    }
    return box;
}

std::optional<Polytope> clipped(const Polytope& polytope, const Plane& plane) {
    const double rounding = 8 * std::numeric_limits<double>::epsilon() * std::abs(plane.offset);
    const double tolerance = kOnPlaneShare * longestSide(boxAround(polytope.vertices)) + rounding;
    std::vector<double> heights;
    heights.reserve(polytope.vertices.size());
    for (const Vec3& vertex : polytope.vertices) {
        const double height = signedDistance(plane, vertex);
        heights.push_back(std::abs(height) <= tolerance ? 0 : height);
    }
    const auto [lowest, highest] = std::ranges::minmax(heights);
    if (lowest >= 0) return std::nullopt;
    if (highest <= 0) return polytope;
    return Clipper(polytope, std::move(heights)).cut(plane);
}

Polytope transformed(Polytope polytope, double scale, const Vec3& shift) {
    for (Vec3& vertex : polytope.vertices) vertex = vertex * scale + shift;
    for (Face& face : polytope.faces)
        face.plane.offset = face.plane.offset * scale + glm::dot(face.plane.normal, shift);
    return polytope;
}

Polytope compacted(Polytope polytope) {
    std::vector<std::uint32_t> renamed(polytope.vertices.size(), kNoIndex);
    for (const std::uint32_t corner : polytope.corners) renamed[corner] = 0;
    std::uint32_t kept = 0;
    for (std::size_t i = 0; i < renamed.size(); ++i) {
        if (renamed[i] == kNoIndex) continue;
        polytope.vertices[kept] = polytope.vertices[i];
        renamed[i] = kept++;
    }
    polytope.vertices.resize(kept);
    for (std::uint32_t& corner : polytope.corners) corner = renamed[corner];
    return polytope;
}

}  // namespace sinew
