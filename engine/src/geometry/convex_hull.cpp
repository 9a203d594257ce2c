// Convex hulls, by Qhull.
#include <cstdio>
#include <sinew/error.hpp>
#include <sinew/internal/portable_sort.hpp>
#include <string>
#include <string_view>

#include "geometry/polytope.hpp"
#include "geometry/triangles.hpp"

extern "C" {
#include <libqhull_r/qhull_ra.h>
}

namespace sinew {
namespace {

/// Points thinner than this fraction of their size count as coplanar.
constexpr double kCoplanarFraction = 1e-8;

using FaceLoop = std::vector<std::uint32_t>;

/// Qhull explains its failures at length, to standard error unless it is given another stream.
std::FILE* nullStream() {
#ifdef _WIN32
    static std::FILE* const stream = std::fopen("NUL", "w");
#else
    static std::FILE* const stream = std::fopen("/dev/null", "w");
#endif
    return stream;
}

/// Every build of Qhull names its functions alike, so one that the host links may be called in place of ours.
void requireReentrantQhull() {
    if (std::string_view(qh_version).find(".r ") != std::string_view::npos) return;
    throw Error(std::string("the program links Qhull ") + qh_version +
                ", which is not reentrant and hides the one that Sinew needs; link only libqhull_r");
}

class Qhull {
public:
    Qhull() {
        requireReentrantQhull();
        qh_zero(&state_, nullStream());
    }
    Qhull(const Qhull&) = delete;
    Qhull& operator=(const Qhull&) = delete;
    ~Qhull() {
        int blocks = 0;
        int bytes = 0;
        qh_freeqhull(&state_, False);
        qh_memfreeshort(&state_, &blocks, &bytes);
    }

    /// The faces, anticlockwise from outside; none if Qhull fails.
    std::vector<FaceLoop> facesOf(std::vector<coordT> coordinates, std::string command) {
        const auto count = static_cast<int>(coordinates.size() / 3);
        if (qh_new_qhull(&state_, 3, count, coordinates.data(), False, command.data(), nullptr, nullStream()) != 0) {
            return {};
        }
        std::vector<FaceLoop> faces;
        for (facetT* facet = state_.facet_list; facet->next != nullptr; facet = facet->next) {
            setT* ring = qh_facet3vertex(&state_, facet);
            FaceLoop& face = faces.emplace_back();
            for (int i = qh_setsize(&state_, ring) - 1; i >= 0; --i) {  // Qhull's order is clockwise
                face.push_back(static_cast<std::uint32_t>(qh_pointid(&state_, SETelemt_(ring, i, vertexT)->point)));
            }
            qh_settempfree(&state_, &ring);
        }
        return faces;
    }

private:
    qhT state_;
};

/// Merging coplanar facets can leave a vertex in the middle of an edge, where only two faces meet.
void removeMidEdgeVertices(std::vector<FaceLoop>& faces, std::size_t pointCount) {
    std::vector<std::uint32_t> uses(pointCount);
    for (const FaceLoop& face : faces) {
        for (const std::uint32_t corner : face) ++uses[corner];
    }
    for (FaceLoop& face : faces) std::erase_if(face, [&](std::uint32_t corner) { return uses[corner] < 3; });
    std::erase_if(faces, [](const FaceLoop& face) { return face.size() < 3; });
}

/// Qhull lists faces as it finds them, which depends on its version and its rounding. This order does not.
void putInOrder(std::vector<FaceLoop>& faces) {
    for (FaceLoop& face : faces) std::ranges::rotate(face, std::ranges::min_element(face));
    portable::sort(faces);
}

Plane planeOf(const FaceLoop& face, std::span<const Vec3> points) {
    Vec3 area{0};
    for (std::size_t i = 2; i < face.size(); ++i) {
        area += areaVector({points[face[0]], points[face[i - 1]], points[face[i]]});
    }
    const double length = glm::length(area);
    Plane plane{.normal = length > 0 ? area / length : Vec3{0}, .offset = -kInfinity};
    for (const std::uint32_t corner : face)
        plane.offset = std::max(plane.offset, glm::dot(plane.normal, points[corner]));
    return plane;
}

}  // namespace

std::optional<Polytope> convexHull(std::span<const Vec3> points) {
    if (points.size() < 4) return std::nullopt;
    const Aabb box = boxAround(points);
    const Vec3 middle = middleOf(box);
    const double size = longestSide(box);
    const double thickness = initialSimplex(points).height;
    const double rounding = 8 * std::numeric_limits<double>::epsilon() * largest(glm::abs(middle));
    if (!(thickness > kCoplanarFraction * size + rounding)) return std::nullopt;

    std::vector<coordT> coordinates;
    coordinates.reserve(3 * points.size());
    for (const Vec3& point : points) {
        for (int axis = 0; axis < 3; ++axis) coordinates.push_back((point[axis] - middle[axis]) / size);
    }
    // Option C-n merges facets that are coplanar within n: the six digits that files usually keep, or less on a very
    // thin hull. If that fails, QJ joggles the points instead.
    const char* merging = thickness > 1e-3 * size ? "qhull Pp Q12 C-1e-6" : "qhull Pp Q12 C-1e-11";
    std::vector<FaceLoop> faces = Qhull().facesOf(coordinates, merging);
    if (faces.empty()) faces = Qhull().facesOf(coordinates, "qhull Pp QJ");
    removeMidEdgeVertices(faces, points.size());
    putInOrder(faces);

    Polytope polytope{.vertices = {points.begin(), points.end()}};
    for (const FaceLoop& face : faces) {
        const Plane plane = planeOf(face, points);
        if (plane.normal == Vec3{0}) continue;
        polytope.faces.push_back({.plane = plane,
                                  .first = static_cast<std::uint32_t>(polytope.corners.size()),
                                  .count = static_cast<std::uint32_t>(face.size())});
        polytope.corners.insert(polytope.corners.end(), face.begin(), face.end());
    }
    if (polytope.faces.size() < 4) return std::nullopt;
    polytope = compacted(std::move(polytope));
    polytope.vertices.shrink_to_fit();
    return polytope;
}

}  // namespace sinew
