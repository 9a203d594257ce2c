#include "cloth/refinement.hpp"

#include <map>

#include "cloth/quads.hpp"

namespace sinew {
namespace {

/// Edge bisection. Whether an edge splits depends only on its length, so neighbours agree and no crack opens.
class SheetRefiner {
public:
    SheetRefiner(const std::vector<Vec3>& vertices, double maxLength, std::size_t maxVertices)
        : mesh_{.vertices = vertices}, maxLength_(maxLength), maxVertices_(maxVertices) {}

    void addQuad(const QuadIndices& quad) {
        if (isOverLimit()) return;
        const auto [a, b, c, d] = quad;
        if (isLong(a, b) && isLong(c, d)) {
            const std::uint32_t ab = midpoint(a, b);
            const std::uint32_t cd = midpoint(c, d);
            addQuad({a, ab, cd, d});
            addQuad({ab, b, c, cd});
        } else if (isLong(b, c) && isLong(d, a)) {
            const std::uint32_t bc = midpoint(b, c);
            const std::uint32_t da = midpoint(d, a);
            addQuad({a, b, bc, da});
            addQuad({da, bc, c, d});
        } else if (isLong(a, b) || isLong(b, c) || isLong(c, d) || isLong(d, a)) {
            addTriangle({a, b, c});
            addTriangle({a, c, d});
        } else {
            mesh_.triangles.insert(mesh_.triangles.end(), {{a, b, c}, {a, c, d}});
        }
    }

    /// Splits the longest edge first, which keeps the angles from shrinking (Rivara, 1984).
    void addTriangle(TriangleIndices triangle) {
        if (isOverLimit()) return;
        const std::array lengths{length(triangle[0], triangle[1]), length(triangle[1], triangle[2]),
                                 length(triangle[2], triangle[0])};
        std::ranges::rotate(triangle, triangle.begin() + (std::ranges::max_element(lengths) - lengths.begin()));
        const auto [a, b, c] = triangle;
        if (!isLong(a, b)) return mesh_.triangles.push_back(triangle);
        const std::uint32_t ab = midpoint(a, b);
        addTriangle({a, ab, c});
        addTriangle({ab, b, c});
    }

    std::optional<Mesh> finish() { return isOverLimit() ? std::nullopt : std::optional(std::move(mesh_)); }

private:
    [[nodiscard]] bool isOverLimit() const { return mesh_.vertices.size() > maxVertices_; }
    [[nodiscard]] double length(std::uint32_t a, std::uint32_t b) const {
        return glm::distance(mesh_.vertices[a], mesh_.vertices[b]);
    }
    /// The margin keeps rounding from splitting some edges of exactly the maximum length and not others.
    [[nodiscard]] bool isLong(std::uint32_t a, std::uint32_t b) const { return length(a, b) > maxLength_ * 1.0001; }

    std::uint32_t midpoint(std::uint32_t a, std::uint32_t b) {
        const auto [found, isNew] =
            midpoints_.try_emplace(std::minmax(a, b), static_cast<std::uint32_t>(mesh_.vertices.size()));
        if (isNew) mesh_.vertices.push_back((mesh_.vertices[a] + mesh_.vertices[b]) / 2.0);
        return found->second;
    }

    Mesh mesh_;
    double maxLength_;
    std::size_t maxVertices_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> midpoints_;
};

}  // namespace

std::optional<Mesh> refinedSheet(const Mesh& sheet, double maxLength, std::size_t maxVertices) {
    const QuadDominantMesh polygons = findQuads(sheet);
    SheetRefiner refiner(sheet.vertices, maxLength, maxVertices);
    for (const QuadIndices& quad : polygons.quads) refiner.addQuad(quad);
    for (const TriangleIndices& triangle : polygons.triangles) refiner.addTriangle(triangle);
    return refiner.finish();
}

}  // namespace sinew
