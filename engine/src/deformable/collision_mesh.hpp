// The vertices, edges and faces by which a surface collides, in patches of eight faces under a fixed tree.
#pragma once

#include "collision/collider.hpp"
#include "geometry/index.hpp"
#include "solver/index_range.hpp"
#include "wide/lanes.hpp"

namespace sinew {

/// A segment repeats its second vertex, and a point its only one.
struct MeshFace {
    std::array<std::uint32_t, 3> vertices{};
    std::array<std::uint32_t, 3> edges{kNoIndex, kNoIndex, kNoIndex};  ///< From each vertex to the next.

    [[nodiscard]] bool isTriangle() const { return vertices[1] != vertices[2]; }
};

struct MeshEdge {
    std::array<std::uint32_t, 2> vertices{};
    std::array<std::uint32_t, 2> opposite{kNoIndex, kNoIndex};  ///< The third vertices of its triangles.
    std::uint32_t owner = 0;                                    ///< The first face that has it.
};

/// Up to eight connected faces, with the vertices and edges that they own. Spare lanes repeat the last.
struct MeshPatch {
    std::array<PerLane<std::uint32_t>, 3> corners{};
    IndexRange faces{};
    IndexRange allVertices{};  ///< Of `CollisionMesh::patchVertices`: its corners, once each.
    IndexRange vertices{};     ///< Of `CollisionMesh::ownedVertices`.
    IndexRange edges{};
    IndexRange neighbours{};  ///< Of `CollisionMesh::patchNeighbours`: the later patches that share a vertex with it.
};

/// Where some of a surface is, and how it moves.
struct MovingBox {
    Float4 low, high;                  ///< m
    Float4 lowVelocity, highVelocity;  ///< m/s
};

struct CollisionMesh {
    /// A leaf has no `right`, and its `left` is a patch. Children come before their parent, and the root is last.
    struct TreeNode {
        std::uint32_t left = 0;
        std::uint32_t right = kNoIndex;
    };

    std::vector<MeshFace> faces{};
    std::vector<std::uint32_t> sourceFaces{};  ///< Which of the given faces each is.
    std::vector<MeshEdge> edges{};
    std::vector<std::uint32_t> vertexOwners{};  ///< The first face that has each vertex.
    std::vector<IndexRange> rings{};            ///< Of `ringVertices`: those that share an edge with each vertex.
    std::vector<std::uint32_t> ringVertices{};
    std::vector<MeshPatch> patches{};
    std::vector<std::uint32_t> patchVertices{};
    std::vector<std::uint32_t> ownedVertices{};
    std::vector<std::uint32_t> patchNeighbours{};
    std::vector<TreeNode> tree{};
    float spacing = 0;  ///< m, the mean edge; 0 if there is none

    [[nodiscard]] std::uint32_t root() const { return static_cast<std::uint32_t>(tree.size() - 1); }
};

CollisionMesh makeCollisionMesh(std::span<const Vec3> vertices, std::span<const std::array<std::uint32_t, 3>> faces);

/// Gives each node of the mesh's tree its box. There may be no `velocities`.
void refitBoxes(const CollisionMesh& mesh, std::span<const Float4> positions, std::span<const Float4> velocities,
                std::vector<MovingBox>& boxes);

/// A convex part or a static mesh, as a deformable meets it, in its body's frame.
struct RigidSurface {
    CollisionMesh mesh{};
    std::vector<Vec3> vertices{};
    std::vector<Float4> positions{};  ///< The same, for the wide kernels.
    std::vector<MovingBox> boxes{};
    std::vector<bool> sharpEdges{};  ///< The others only divide a flat face.
    double radius = 0;               ///< m
};

/// One for each part, or one for the mesh.
std::vector<RigidSurface> makeRigidSurfaces(const Collider& collider);

}  // namespace sinew
