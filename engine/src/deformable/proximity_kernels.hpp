// The distances between the features of two patches, eight at a time.
#pragma once

#include "deformable/collision_mesh.hpp"

namespace sinew {

/// The unit normals of a patch's faces lie within a cone, and the patch within a slab across its axis.
struct NormalCone {
    glm::vec3 axis{0};
    float cosine = 0;
    float low = 0, high = 0;  ///< m along the axis
    float height = 0;         ///< m, the least of any of those faces
};
/// Also adds twice each face's area vector to its vertices' `vertexNormals`, if there are any.
void findNormals(const CollisionMesh& mesh, std::span<const Float4> positions, std::vector<NormalCone>& cones,
                 std::span<Float4> vertexNormals);

/// A patch, and the transform from its positions into the frame of a search.
struct PlacedPatch {
    const CollisionMesh* mesh = nullptr;
    const MeshPatch* patch = nullptr;
    const Float4* positions = nullptr;
    const glm::mat3* rotation = nullptr;  ///< Null for none.
    glm::vec3 offset{0};
    std::uint32_t faces = ~0U;           ///< A bit for each face. The others, and what they own, are left out.
    const Float4* velocities = nullptr;  ///< Of a deformable surface.
};

/// Leaves in `patch.faces` those that come within `reach` (m) of a box and a slab, in the search's frame.
void cullFaces(PlacedPatch& patch, const MovingBox& box, const NormalCone& slab, float reach);

/// Left uninitialised, as a list of them is long and mostly unused.
struct FeaturePair {
    std::uint32_t first;
    std::uint32_t second;
};
/// A patch owns at most three vertices and three edges for each face.
using FeaturePairs = std::array<FeaturePair, 9 * kLanes * kLanes>;

/// Features that are further apart than `range` (m) are wanted only if they close to that within `time` (s).
struct Lookahead {
    float range = 0;
    float time = 0;
};

/// Lists each vertex that `a` owns with each face of `b` within `reach` (m). Returns how many pairs there are. On the
/// `same` mesh, features that share a vertex are left out. `ahead` applies if both have velocities.
std::size_t findNearFaces(const PlacedPatch& a, const PlacedPatch& b, float reach, Lookahead ahead, bool same,
                          FeaturePairs& pairs);
/// Likewise for the edges that each owns, where their nearest points are within both. On the same mesh, `a` is not
/// after `b`.
std::size_t findNearEdges(const PlacedPatch& a, const PlacedPatch& b, float reach, bool same, FeaturePairs& pairs);

}  // namespace sinew
