#include "collision/internal_edges.hpp"

namespace sinew {
namespace {

/// An edge that rises along the normal by less than this slope counts as level.
constexpr double kLevel = 1e-4;

bool rises(const Vec3& edge, const Vec3& normal) {
    const double height = glm::dot(edge, normal);
    return height > 0 && height * height > kLevel * kLevel * lengthSquared(edge);
}

}  // namespace

// With the normal as up, it leaves the triangle at the highest vertex or edge.
bool isInternalEdge(const SweptCollider& swept, std::uint32_t triangle, const Vec3& normal) {
    const TriangleMesh& mesh = swept.collider->mesh;
    const Vec3 up = normal * swept.rotation;
    const std::array<std::uint32_t, 3>& given = mesh.triangles[triangle];
    const auto heightOf = [&](std::size_t corner) { return glm::dot(mesh.vertices[given[corner]], up); };
    // From the highest down, by counting, which does not branch.
    const auto overFirst = std::size_t{heightOf(1) > heightOf(0)};
    const auto lastOverFirst = std::size_t{heightOf(2) > heightOf(0)};
    const auto lastOverSecond = std::size_t{heightOf(2) > heightOf(1)};
    std::array<std::uint32_t, 3> corners = given;
    corners[overFirst + lastOverFirst] = given[0];
    corners[1 - overFirst + lastOverSecond] = given[1];
    corners[2 - lastOverFirst - lastOverSecond] = given[2];
    const Vec3& top = mesh.vertices[corners[0]];
    if (!rises(top - mesh.vertices[corners[2]], up)) return false;

    const bool onEdge = !rises(top - mesh.vertices[corners[1]], up);
    return std::ranges::any_of(mesh.neighboursOf(corners[0]), [&](std::uint32_t neighbour) {
        return rises(mesh.vertices[neighbour] - top, up) &&
               (!onEdge || std::ranges::binary_search(mesh.neighboursOf(corners[1]), neighbour));
    });
}

}  // namespace sinew
