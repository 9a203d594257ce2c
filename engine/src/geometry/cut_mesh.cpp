// Only the signs of the vertices' heights decide how triangles are split and joined, so rounding cannot open the mesh.
#include "geometry/cut_mesh.hpp"

#include <utility>

#include "geometry/cross_section.hpp"

namespace sinew {
namespace {

/// The `source` of a cap while the split that makes it is under way.
constexpr std::uint32_t kNewCap = CutTriangle::kInside - 1;

class MeshSplitter {
public:
    explicit MeshSplitter(const CutMesh& mesh) : vertices_(mesh.vertices), inside_(mesh.triangles) {}

    /// Moves what is in front of `plane` from the inside to the outside, and caps the inside.
    void cut(const Plane& plane) {
        heights_.resize(vertices_.size());
        for (std::size_t i = 0; i < vertices_.size(); ++i) heights_[i] = signedDistance(plane, vertices_[i]);
        firstCrossings_.assign(vertices_.size(), kNoIndex);
        crossings_.clear();

        // The outside is split too, so that it still shares its edges with the caps.
        std::vector<CutTriangle> before = std::exchange(outside_, {});
        for (const CutTriangle& triangle : before) sortInto(triangle, outside_, outside_);
        rim_.clear();
        before = std::exchange(inside_, {});
        inside_.reserve(before.size());
        outside_.reserve(outside_.size() + before.size());
        for (const CutTriangle& triangle : before) sortInto(triangle, inside_, outside_);
        std::erase_if(outside_, [](const CutTriangle& triangle) { return triangle.source == kNewCap; });
        for (const TriangleIndices& corners : fillCrossSection(vertices_, rim_, plane.normal))
            inside_.push_back({corners, kNewCap});
    }

    std::array<CutMesh, 2> finish() && {
        for (CutTriangle& triangle : inside_) {
            if (triangle.source != kNewCap) continue;
            triangle.source = CutTriangle::kInside;
            const auto [a, b, c] = triangle.corners;
            outside_.push_back({{a, c, b}, CutTriangle::kInside});
        }
        return {withOwnVertices(std::move(inside_)), withOwnVertices(std::move(outside_))};
    }

private:
    /// Where the plane meets an edge. Those of one vertex behind it are a linked list.
    struct Crossing {
        std::uint32_t front = 0;
        std::uint32_t vertex = 0;
        std::uint32_t next = kNoIndex;
    };

    std::uint32_t crossingOf(std::uint32_t behind, std::uint32_t front) {
        if (heights_[behind] > 0) std::swap(behind, front);
        if (heights_[behind] == 0) return behind;
        for (std::uint32_t i = firstCrossings_[behind]; i != kNoIndex; i = crossings_[i].next) {
            if (crossings_[i].front == front) return crossings_[i].vertex;
        }
        const auto vertex = static_cast<std::uint32_t>(vertices_.size());
        const double fraction = heights_[behind] / (heights_[behind] - heights_[front]);
        vertices_.push_back(vertices_[behind] + (vertices_[front] - vertices_[behind]) * fraction);
        crossings_.push_back(
            {front, vertex, std::exchange(firstCrossings_[behind], static_cast<std::uint32_t>(crossings_.size()))});
        return vertex;
    }

    void sortInto(const CutTriangle& triangle, std::vector<CutTriangle>& behind, std::vector<CutTriangle>& front) {
        const auto isFront = [&](std::size_t corner) { return heights_[triangle.corners[corner]] > 0; };
        const std::array sides{isFront(0), isFront(1), isFront(2)};
        if (sides[0] == sides[1] && sides[1] == sides[2]) return (sides[0] ? front : behind).push_back(triangle);

        // Corner a is alone on its side.
        const std::size_t lone = sides[0] == sides[1] ? 2 : (sides[0] == sides[2] ? 1 : 0);
        const std::uint32_t a = triangle.corners[lone];
        const std::uint32_t b = triangle.corners[(lone + 1) % 3];
        const std::uint32_t c = triangle.corners[(lone + 2) % 3];
        const std::uint32_t ab = crossingOf(a, b);
        const std::uint32_t ca = crossingOf(c, a);
        const auto add = [&](bool inFront, const TriangleIndices& corners) {
            if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0])
                (inFront ? front : behind).push_back({corners, triangle.source, triangle.ofSheet});
        };
        add(sides[lone], {a, ab, ca});
        add(!sides[lone], {ab, b, c});
        add(!sides[lone], {ab, c, ca});
        if (ab != ca && !triangle.ofSheet) rim_.push_back(sides[lone] ? DirectedEdge{ab, ca} : DirectedEdge{ca, ab});
    }

    [[nodiscard]] CutMesh withOwnVertices(std::vector<CutTriangle> triangles) const {
        CutMesh mesh{.triangles = std::move(triangles)};
        std::vector<std::uint32_t> places(vertices_.size(), kNoIndex);
        mesh.vertices.reserve(mesh.triangles.size() / 2 + 2);
        for (CutTriangle& triangle : mesh.triangles) {
            for (std::uint32_t& corner : triangle.corners) {
                if (places[corner] == kNoIndex) {
                    places[corner] = static_cast<std::uint32_t>(mesh.vertices.size());
                    mesh.vertices.push_back(vertices_[corner]);
                }
                corner = places[corner];
            }
        }
        return mesh;
    }

    std::vector<Vec3> vertices_;
    std::vector<CutTriangle> inside_;
    std::vector<CutTriangle> outside_;

    // For the present plane.
    std::vector<double> heights_;
    std::vector<std::uint32_t> firstCrossings_;  ///< For each vertex.
    std::vector<Crossing> crossings_;
    std::vector<DirectedEdge> rim_;  ///< The border of its cap.
};

}  // namespace

std::array<CutMesh, 2> split(const CutMesh& mesh, std::span<const Plane> planes) {
    MeshSplitter splitter(mesh);
    for (const Plane& plane : planes) splitter.cut(plane);
    return std::move(splitter).finish();
}

}  // namespace sinew
