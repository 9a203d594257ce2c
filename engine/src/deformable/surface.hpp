// The surface of a deformable body: a mesh that its nodes carry, thickened by a radius.
#pragma once

#include "deformable/cells.hpp"
#include "deformable/patch_clearances.hpp"
#include "deformable/proximity_kernels.hpp"
#include "deformable/surface_contact.hpp"
#include "lattice/embedding.hpp"

namespace sinew {

/// What does not change as a body deforms. The vertices of a cloth or rope are its nodes; a solid's lie in its cells.
class SurfaceLayout {
public:
    /// Of faces, of the links that are short enough to be rope, and of the particles that are in neither.
    explicit SurfaceLayout(const BodyDef& particles);
    SurfaceLayout(Embedding embedding, const Collider& collider);

    [[nodiscard]] const CollisionMesh& mesh() const { return mesh_; }
    /// m
    [[nodiscard]] double radius() const { return radius_; }
    /// m between vertices, and at least the thickness.
    [[nodiscard]] float spacing() const { return std::max(mesh_.spacing, static_cast<float>(2 * radius_)); }
    /// Null unless it is a solid.
    [[nodiscard]] const Embedding* embedding() const { return embedding_ ? &*embedding_ : nullptr; }
    [[nodiscard]] bool hasInside() const { return embedding_ && embedding_->shell.hasInside; }
    /// Of a solid.
    [[nodiscard]] const PatchClearances& patchClearances() const { return patchClearances_; }
    /// Of a solid, for this speed of sound (m/s).
    [[nodiscard]] std::shared_ptr<const CellElements> cellElements(double soundSpeed) const {
        return cellElements_.elementsFor(embedding()->lattice, soundSpeed);
    }
    /// For each vertex of a solid.
    [[nodiscard]] std::span<const Stencil> vertexStencils() const { return vertexStencils_; }

    /// m by which the thickened surface reaches along `normal`, from a point of the mesh.
    [[nodiscard]] float skinDepth(const FacePoint& on, const glm::vec3& normal, const Nodes& nodes) const;
    /// The same, and it appends the weights of the point that it reaches. On a rope or cloth they are those of the
    /// mesh.
    float appendSkinPoint(const FacePoint& on, const glm::vec3& normal, const Nodes& nodes,
                          std::vector<NodeWeight>& weights) const;
    /// The most that it appends.
    [[nodiscard]] std::size_t maxSkinWeights() const { return embedding_ ? 4 * 8 : 3; }
    /// m: how near a face may come to its neighbours. In a fine cloth that is less than its thickness.
    [[nodiscard]] float clearanceOf(std::uint32_t face) const;
    [[nodiscard]] float maxClearance() const { return maxClearance_; }
    /// m between two points of a rope or cloth, as its particles were given.
    [[nodiscard]] float builtDistance(const FacePoint& a, const FacePoint& b) const;
    /// Whether two faces of a solid are so near through its material that they never collide.
    [[nodiscard]] bool areJoined(std::uint32_t faceA, std::uint32_t faceB) const;
    /// On a ball, drum or capsule: the point of the true surface, level with `vertex`, that lies farthest along
    /// `direction` (in the body's frame). None if it is more than `maxAngle` (rad) from the vertex.
    [[nodiscard]] std::optional<Stencil> roundSupport(std::uint32_t vertex, const Vec3& direction,
                                                      double maxAngle) const;

private:
    /// A solid's skin over a point of its shell.
    struct Skin {
        CellPoint inner;
        CellPoint outer;
        float depth;  ///< m between them, as they are now
    };

    [[nodiscard]] Skin skinAt(const FacePoint& on, const glm::vec3& normal, const Nodes& nodes) const;
    [[nodiscard]] std::uint32_t cellOf(std::uint32_t face) const;

    CollisionMesh mesh_;
    double radius_ = 0;
    std::optional<Embedding> embedding_;
    std::vector<Stencil> vertexStencils_;
    std::vector<glm::vec3> builtPositions_;  ///< m from the first, for each vertex of a rope or cloth
    std::vector<float> clearances_;          ///< For each vertex.
    float maxClearance_ = 0;
    PatchClearances patchClearances_;
    CellElementCache cellElements_;
    std::optional<PlacedConvex> round_;
};

inline FacePoint pointAtVertex(const CollisionMesh& mesh, std::uint32_t vertex) {
    FacePoint point{mesh.vertexOwners[vertex]};
    const std::array<std::uint32_t, 3>& corners = mesh.faces[point.face].vertices;
    point.weights[static_cast<int>(std::ranges::find(corners, vertex) - corners.begin())] = 1;
    return point;
}

/// A point of a solid, at rest in the body's frame.
Stencil stencilIn(const Lattice& lattice, std::uint32_t cell, const Vec3& point);

/// The surface as it was when last updated. Positions are from `Nodes::origin`.
struct DeformedSurface {
    std::vector<Float4> positions{};
    std::vector<Float4> velocities{};
    std::vector<Float4> normals{};  ///< Outward and weighted by area, if it has an inside.
    std::vector<MovingBox> boxes{};
    std::vector<NormalCone> cones{};  ///< For each patch.
    /// For each node of a solid's tree: how far its vertices are from their places in the rigid frame, and how fast
    /// that changes.
    std::vector<MovingBox> offsetBoxes{};

    void update(const SurfaceLayout& layout, const Nodes& nodes, std::span<const Float4> nodeVelocities);
    /// For a solid whose rigid frame is turned by `rotation` and moves as `fit`. `scratch` is for two values a vertex.
    void findOffsets(const SurfaceLayout& layout, const glm::mat3& rotation, const RigidFit& fit,
                     std::vector<Float4>& scratch);
};

}  // namespace sinew
