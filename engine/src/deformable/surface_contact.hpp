// A point at which the surface of a deformable body, A, touches or soon may touch a body B.
#pragma once

#include <compare>
#include <sinew/body.hpp>

#include "geometry/index.hpp"

namespace sinew {

/// Names two features from one search to the next.
struct FeatureKey {
    enum class Kind : std::uint8_t { VertexOfA, VertexOfB, Edges };

    /// The kind, and the vertex or A's edge.
    std::uint64_t group = 0;
    /// What that meets.
    std::uint64_t member = 0;

    [[nodiscard]] Kind kind() const { return static_cast<Kind>(group >> 62U); }
    friend auto operator<=>(const FeatureKey&, const FeatureKey&) = default;
};

/// A point of a face, by its weights on the face's vertices.
struct FacePoint {
    std::uint32_t face = kNoIndex;
    glm::vec3 weights{0};
};

struct SurfaceContact {
    FeatureKey key{};
    std::uint32_t body = 0;  ///< B, which may be A itself.
    std::uint32_t pair = 0;  ///< B again, or `kNoIndex` for any static body.
    std::uint32_t part = 0;  ///< Of a rigid B.
    FacePoint onA{};
    FacePoint onB{};          ///< With no face, where a convex part was tested as a whole.
    glm::vec3 point{0};       ///< m from A's `Nodes::origin`, on its mesh
    glm::vec3 normal{0};      ///< From A to B.
    float gap = 0;            ///< m between the thickened surfaces
    float thickness = 0;      ///< m, the two radii
    float swelling = 0;       ///< m by which the skins are thicker than that, as they are stretched
    bool onFlatFace = false;  ///< A's vertex meets the inside of a face.
    /// The normal turns about a point of B, or about a line along `axis`, that is this far (m) behind B's mesh.
    float pivotDepth = 0;
    glm::vec3 axis{0};
    bool turns = false;
    bool rests = false;       ///< It was kept from the last search, and so is no ghost.
    bool rolls = false;       ///< It follows the foot of a round A, and not its vertex.
    bool spent = false;       ///< It ended within the step, and is kept only to be reported.
    std::uint8_t colour = 0;  ///< See `SurfaceBatches`.

    float slack = 0;             ///< m of overlap that it was found with, and leaves alone
    float force = 0;             ///< N along the normal, in the last substep
    float lastForce = 0;         ///< N, in the one before
    float rebound = 0;           ///< m/s at which it was to part in the last substep, if it bounced
    glm::vec3 frictionForce{0};  ///< N on B, in the last substep
    glm::vec3 slip{0};           ///< m that B has crept against A since they last slid
    float impulse = 0;           ///< N s along the normal, in this step
    float impactSpeed = 0;       ///< m/s at which it was closing when that began

    /// Whether the meshes themselves may have passed through each other.
    [[nodiscard]] bool hasCrossed() const { return gap < -0.9F * thickness; }
};

}  // namespace sinew
