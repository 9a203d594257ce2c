// A surface, deformable or rigid, as one search for contacts sees it.
#pragma once

#include "deformable/surface.hpp"
#include "deformable/surface_contact.hpp"

namespace sinew {

/// The search's frame has the world's axes, and its origin at that of the deformable body A.
class SurfaceView {
public:
    /// `offset` (m) is from A's origin to this body's.
    SurfaceView(const SurfaceLayout& layout, const DeformedSurface& surface, const Vec3& offset)
        : mesh_(&layout.mesh()),
          radius_(layout.radius()),
          offset_(offset),
          singleOffset_{offset},
          layout_(&layout),
          deformed_(&surface) {}
    /// Likewise to its centre of mass. `spin` need only be what moves its surface.
    SurfaceView(const RigidSurface& surface, const Mat3& rotation, const Vec3& offset, const Vec3& velocity,
                const Vec3& spin)
        : mesh_(&surface.mesh),
          radius_(surface.radius),
          offset_(offset),
          singleOffset_{offset},
          rigid_(&surface),
          rotation_(rotation),
          singleRotation_(rotation),
          velocity_(velocity),
          spin_(spin) {}

    [[nodiscard]] const CollisionMesh& mesh() const { return *mesh_; }
    [[nodiscard]] double radius() const { return radius_; }
    /// Each is null for the other kind.
    [[nodiscard]] const SurfaceLayout* layout() const { return layout_; }
    [[nodiscard]] const DeformedSurface* deformed() const { return deformed_; }
    [[nodiscard]] const RigidSurface* rigid() const { return rigid_; }

    [[nodiscard]] Vec3 vertex(std::uint32_t i) const {
        return offset_ + (rigid_ != nullptr ? rotation_ * rigid_->vertices[i] : Vec3(deformed_->positions[i].xyz));
    }
    [[nodiscard]] std::array<Vec3, 3> corners(std::uint32_t face) const {
        const std::array<std::uint32_t, 3>& vertices = mesh_->faces[face].vertices;
        return {vertex(vertices[0]), vertex(vertices[1]), vertex(vertices[2])};
    }
    [[nodiscard]] glm::vec3 pointAt(const FacePoint& on) const {
        if (rigid_ == nullptr) return (blend(on, deformed_->positions) + singleOffset_).xyz;
        // Weights in single precision need not sum to 1, which would show on a face that is far from the origin.
        const auto [a, b, c] = corners(on.face);
        return (Mat3{a, b, c} * Vec3(on.weights)) / (double{on.weights.x} + on.weights.y + on.weights.z);
    }
    /// m/s, of a rigid body's material at `point`.
    [[nodiscard]] glm::vec3 velocityAt(const Vec3& point) const {
        return velocity_ + glm::cross(spin_, point - offset_);
    }
    /// Of the point `on` a face, which is at `point`.
    [[nodiscard]] glm::vec3 velocityAt(const FacePoint& on, const Vec3& point) const {
        return rigid_ != nullptr ? velocityAt(point) : blend(on, deformed_->velocities).xyz;
    }

    /// Of a node of its tree.
    [[nodiscard]] MovingBox box(std::uint32_t node) const {
        if (rigid_ == nullptr) {
            const MovingBox& own = deformed_->boxes[node];
            return {own.low + singleOffset_, own.high + singleOffset_, own.lowVelocity, own.highVelocity};
        }
        const MovingBox& own = rigid_->boxes[node];
        return boxAround({own.low.xyz, own.high.xyz});
    }
    /// Around a box in a rigid body's frame.
    [[nodiscard]] MovingBox boxAround(const Aabb& local) const {
        const Aabb box = grown(transformed(local, rotation_, offset_), rounding());
        const glm::vec3 velocity = velocityAt(middleOf(box));
        const auto turning = static_cast<float>(glm::length(spin_) * glm::length(sizeOf(local)) / 2);
        return {{box.low}, {box.high}, {velocity - turning}, {velocity + turning}};
    }
    /// m by which single precision may misplace it.
    [[nodiscard]] double rounding() const {
        if (rigid_ == nullptr) return 0;
        const MovingBox& whole = rigid_->boxes.back();
        return 4e-7 * (largest(magnitudes(offset_)) + largest(whole.high.xyz - whole.low.xyz));
    }
    [[nodiscard]] PlacedPatch patch(std::uint32_t index) const {
        return {mesh_,
                &mesh_->patches[index],
                rigid_ != nullptr ? rigid_->positions.data() : deformed_->positions.data(),
                rigid_ != nullptr ? &singleRotation_ : nullptr,
                singleOffset_.xyz,
                ~0U,
                rigid_ != nullptr ? nullptr : deformed_->velocities.data()};
    }
    /// A rigid surface has none, and gives one that holds everything.
    [[nodiscard]] NormalCone slab(std::uint32_t patch) const {
        if (deformed_ == nullptr) return {};
        NormalCone cone = deformed_->cones[patch];
        const float shift = glm::dot(cone.axis, singleOffset_.xyz);
        cone.low += shift;
        cone.high += shift;
        return cone;
    }
    [[nodiscard]] PlacedConvex placed(const Part& part) const { return place(part, rotation_, offset_); }

    /// Whether the unit `direction` leads into a solid from a point of its surface.
    [[nodiscard]] bool facesAway(const FacePoint& on, const Vec3& direction) const {
        if (deformed_ == nullptr || deformed_->normals.empty()) return false;
        if (smallest(Vec3(on.weights)) > 0) {
            const auto [a, b, c] = corners(on.face);
            return glm::dot(glm::cross(b - a, c - a), direction) < 0;
        }
        return sineOf(blend(on, deformed_->normals).xyz, -direction) > 0.5;
    }

    /// The sine of the steepest angle between the plane across the unit `normal` and the face or edge of a point.
    [[nodiscard]] double tiltAt(const FacePoint& on, const Vec3& normal) const {
        const std::array<Vec3, 3> at = corners(on.face);
        double most = 0;
        for (int from = 0; from < 3; ++from) {
            const int to = (from + 1) % 3;
            if (on.weights[from] == 0 || on.weights[to] == 0) continue;
            most = std::max(most, sineOf(at[to] - at[from], normal) + sineOf(at[from] - at[to], normal));
        }
        return most;
    }

    /// The sine of the steepest angle at which the surface rises along the unit `direction`, from a vertex or from an
    /// edge. It is not positive just when that feature is locally the nearest to what lies that way.
    [[nodiscard]] double riseFromVertex(std::uint32_t index, const Vec3& direction) const {
        const Vec3 from = vertex(index);
        double most = 0;
        for (const std::uint32_t other : mesh_->rings[index].of(mesh_->ringVertices))
            most = std::max(most, sineOf(vertex(other) - from, direction));
        return most;
    }
    [[nodiscard]] double riseFromEdge(std::uint32_t index, const Vec3& direction) const {
        const MeshEdge& edge = mesh_->edges[index];
        const Vec3 from = vertex(edge.vertices[0]);
        const Vec3 along = vertex(edge.vertices[1]) - from;
        double most = 0;
        for (const std::uint32_t other : edge.opposite) {
            if (other == kNoIndex) continue;
            const Vec3 offset = vertex(other) - from;
            most = std::max(most, sineOf(offset - along * (glm::dot(offset, along) / lengthSquared(along)), direction));
        }
        return most;
    }

private:
    /// Of a value of the vertices.
    [[nodiscard]] Float4 blend(const FacePoint& on, std::span<const Float4> values) const {
        const auto [a, b, c] = mesh_->faces[on.face].vertices;
        return values[a] * on.weights.x + values[b] * on.weights.y + values[c] * on.weights.z;
    }
    /// 0 for any angle below level.
    static double sineOf(const Vec3& offset, const Vec3& direction) {
        const double height = glm::dot(offset, direction);
        return height > 0 ? height / glm::length(offset) : 0;
    }

    const CollisionMesh* mesh_;
    double radius_;
    Vec3 offset_;
    Float4 singleOffset_;
    const SurfaceLayout* layout_ = nullptr;
    const DeformedSurface* deformed_ = nullptr;
    const RigidSurface* rigid_ = nullptr;
    Mat3 rotation_{1};
    glm::mat3 singleRotation_{1};
    Vec3 velocity_{0};
    Vec3 spin_{0};
};

}  // namespace sinew
