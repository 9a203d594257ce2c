#include "deformable/self_crossing.hpp"

namespace sinew {
namespace {

/// The ends lie on opposite sides of the triangle, and their line passes the same way round each side (Ericson,
/// "Real-Time Collision Detection", 5.3.4).
bool pierces(const glm::vec3& from, const glm::vec3& to, const std::array<glm::vec3, 3>& corners) {
    const glm::vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    if ((glm::dot(from - corners[0], normal) > 0) == (glm::dot(to - corners[0], normal) > 0)) return false;
    const auto passesLeft = [&](std::size_t i) {
        return glm::dot(to - from, glm::cross(corners[i] - from, corners[(i + 1) % 3] - from)) > 0;
    };
    return passesLeft(0) == passesLeft(1) && passesLeft(1) == passesLeft(2);
}

bool anyEdgePierces(const SurfaceLayout& solid, std::span<const Float4> at, const MeshPatch& edges,
                    const MeshPatch& faces) {
    const CollisionMesh& mesh = solid.mesh();
    for (std::uint32_t face = faces.faces.first; face < faces.faces.end(); ++face) {
        const std::array<std::uint32_t, 3>& corners = mesh.faces[face].vertices;
        for (const MeshEdge& edge : edges.edges.of(mesh.edges)) {
            if (std::ranges::find_first_of(edge.vertices, corners) == edge.vertices.end() &&
                pierces(at[edge.vertices[0]].xyz, at[edge.vertices[1]].xyz,
                        {at[corners[0]].xyz, at[corners[1]].xyz, at[corners[2]].xyz}) &&
                !solid.areJoined(edge.owner, face))
                return true;
        }
    }
    return false;
}

}  // namespace

bool crossesItself(const SurfaceLayout& solid, const DeformedSurface& surface) {
    const CollisionMesh& mesh = solid.mesh();
    for (std::vector waiting{std::pair(mesh.root(), mesh.root())}; !waiting.empty();) {
        const auto [a, b] = waiting.back();
        waiting.pop_back();
        const MovingBox& boxA = surface.boxes[a];
        const MovingBox& boxB = surface.boxes[b];
        if (largest(max(boxA.low - boxB.high, boxB.low - boxA.high).xyz) > 0) continue;
        const CollisionMesh::TreeNode ofA = mesh.tree[a];
        const CollisionMesh::TreeNode ofB = mesh.tree[b];
        if (ofA.right == kNoIndex && ofB.right == kNoIndex) {
            if (anyEdgePierces(solid, surface.positions, mesh.patches[ofA.left], mesh.patches[ofB.left])) return true;
        } else if (ofB.right == kNoIndex || (ofA.right != kNoIndex && a > b)) {
            waiting.insert(waiting.end(), {{ofA.left, b}, {ofA.right, b}});
        } else {
            waiting.insert(waiting.end(), {{a, ofB.left}, {a, ofB.right}});
        }
    }
    return false;
}

}  // namespace sinew
