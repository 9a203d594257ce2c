#include "geometry/polytope.hpp"

#include <sinew/internal/portable_math.hpp>
#include <sinew/internal/portable_sort.hpp>

#include "geometry/triangles.hpp"

namespace sinew {
namespace {

/// The half thickness of a clipping plane, as a fraction of the polytope's size.
constexpr double kClipThicknessFraction = 1e-9;

/// Sutherland-Hodgman clipping of each face, then a cap over the cut. The plane has vertices on both sides.
class PolytopeClipper {
public:
    PolytopeClipper(const Polytope& whole, std::vector<double> distances)
        : whole_(whole), distances_(std::move(distances)) {
        part_.vertices = whole.vertices;
        for (std::uint32_t i = 0; i < distances_.size(); ++i) {
            if (distances_[i] == 0) crossings_.push_back({.inside = i, .outside = i, .vertex = i});
        }
    }

    Polytope cut(const Plane& plane) && {
        for (const Face& face : whole_.faces) clipFace(face);
        addCap(plane);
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
        for (const Crossing& known : crossings_) {
            if (known.inside == inside && known.outside == outside) return known.vertex;
        }
        const double fraction = distances_[inside] / (distances_[inside] - distances_[outside]);
        const auto vertex = static_cast<std::uint32_t>(part_.vertices.size());
        part_.vertices.push_back(whole_.vertices[inside] +
                                 (whole_.vertices[outside] - whole_.vertices[inside]) * fraction);
        crossings_.push_back({.inside = inside, .outside = outside, .vertex = vertex});
        return vertex;
    }

    void clipFace(const Face& face) {
        const auto corners = cornersOf(whole_, face);
        if (std::ranges::none_of(corners, [&](std::uint32_t i) { return distances_[i] < 0; })) return;
        const auto first = static_cast<std::uint32_t>(part_.corners.size());
        std::uint32_t from = corners.back();
        for (const std::uint32_t to : corners) {
            if (distances_[from] < 0 && distances_[to] > 0) part_.corners.push_back(crossing(from, to));
            if (distances_[from] > 0 && distances_[to] < 0) part_.corners.push_back(crossing(to, from));
            if (distances_[to] <= 0) part_.corners.push_back(to);
            from = to;
        }
        endFace(face.plane, first);
    }

    void addCap(const Plane& plane) {
        Vec3 middle{0};
        for (const Crossing& point : crossings_)
            middle += part_.vertices[point.vertex] / static_cast<double>(crossings_.size());
        const Vec3 u = perpendicular(plane.normal);
        const Vec3 v = glm::cross(plane.normal, u);
        for (Crossing& point : crossings_) {
            const Vec3 spoke = part_.vertices[point.vertex] - middle;
            point.angle = portable::atan2(glm::dot(spoke, v), glm::dot(spoke, u));
        }
        portable::sort(crossings_, {}, &Crossing::angle);
        const auto first = static_cast<std::uint32_t>(part_.corners.size());
        for (const Crossing& point : crossings_) part_.corners.push_back(point.vertex);
        endFace(plane, first);
    }

    void endFace(const Plane& plane, std::uint32_t first) {
        const auto count = static_cast<std::uint32_t>(part_.corners.size()) - first;
        part_.faces.push_back({.plane = plane, .first = first, .count = count});
    }

    const Polytope& whole_;
    std::vector<double> distances_;
    std::vector<Crossing> crossings_;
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
    const double tolerance = kClipThicknessFraction * longestSide(boxAround(polytope.vertices)) + rounding;
    std::vector<double> distances;
    distances.reserve(polytope.vertices.size());
    for (const Vec3& vertex : polytope.vertices) {
        const double distance = signedDistance(plane, vertex);
        distances.push_back(std::abs(distance) <= tolerance ? 0 : distance);
    }
    const auto [lowest, highest] = std::ranges::minmax(distances);
    if (lowest >= 0) return std::nullopt;
    if (highest <= 0) return polytope;
    return PolytopeClipper(polytope, std::move(distances)).cut(plane);
}

Polytope transformed(Polytope polytope, double scale, const Vec3& shift) {
    for (Vec3& vertex : polytope.vertices) vertex = vertex * scale + shift;
    for (Face& face : polytope.faces)
        face.plane.offset = face.plane.offset * scale + glm::dot(face.plane.normal, shift);
    return polytope;
}

Polytope compacted(Polytope polytope) {
    std::vector<std::uint32_t> remap(polytope.vertices.size(), kNoIndex);
    for (const std::uint32_t corner : polytope.corners) remap[corner] = 0;
    std::uint32_t kept = 0;
    for (std::size_t i = 0; i < remap.size(); ++i) {
        if (remap[i] == kNoIndex) continue;
        polytope.vertices[kept] = polytope.vertices[i];
        remap[i] = kept++;
    }
    polytope.vertices.resize(kept);
    for (std::uint32_t& corner : polytope.corners) corner = remap[corner];
    return polytope;
}

}  // namespace sinew
