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
    std::array<std::uint32_t, 3> corners = mesh.triangles[triangle];
    std::ranges::sort(corners, std::greater{},
                      [&](std::uint32_t corner) { return glm::dot(mesh.vertices[corner], up); });
    const Vec3& top = mesh.vertices[corners[0]];
    if (!rises(top - mesh.vertices[corners[2]], up)) return false;

    const bool onEdge = !rises(top - mesh.vertices[corners[1]], up);
    return std::ranges::any_of(mesh.neighboursOf(corners[0]), [&](std::uint32_t neighbour) {
        return rises(mesh.vertices[neighbour] - top, up) &&
               (!onEdge || std::ranges::binary_search(mesh.neighboursOf(corners[1]), neighbour));
    });
}

}  // namespace sinew
