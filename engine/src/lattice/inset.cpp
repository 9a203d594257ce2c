#include "lattice/inset.hpp"

#include <sinew/internal/portable_math.hpp>

#include "geometry/topology.hpp"

namespace sinew {
namespace {

/// A triangle that is coplanar with a neighbour counts this many times over, so that flat faces stay flat.
constexpr double kFlatFaceWeight = 1000;
/// Iterated Tikhonov regularisation: a direction that the normals barely span is left alone, and the rest converge.
constexpr double kInsetDamping = 0.05;
constexpr int kInsetIterations = 4;
/// In depths. The exact offset of a sharp tip is unbounded.
constexpr double kMaxInsetDistance = 2.5;

}  // namespace

void insetSurface(Mesh& mesh, double depth) {
    std::vector<Vec3> normals;
    normals.reserve(mesh.triangles.size());
    for (const TriangleIndices& corners : mesh.triangles)
        normals.push_back(unitOr(areaVector(triangleOf(mesh, corners)) / (depth * depth), Vec3{0}));

    // The normal equations of Σ w (n·d - 1)², with each triangle weighted by its angle at the vertex.
    std::vector<Mat3> matrices(mesh.vertices.size(), Mat3{0});
    std::vector<Vec3> rights(mesh.vertices.size(), Vec3{0});
    const std::vector<std::uint32_t> twins = topologyOf(mesh).twins;
    for (std::size_t face = 0; face < normals.size(); ++face) {
        const Vec3& normal = normals[face];
        const bool flat = std::ranges::any_of(std::span(twins).subspan(3 * face, 3), [&](std::uint32_t twin) {
            return twin != kNoIndex && glm::dot(normals[twin / 3], normal) > 1 - 1e-8;
        });
        const Triangle triangle = triangleOf(mesh, mesh.triangles[face]);
        for (std::size_t i = 0; i < 3; ++i) {
            const double angle = portable::atan2(2 * areaOf(triangle), glm::dot(triangle[(i + 1) % 3] - triangle[i],
                                                                                triangle[(i + 2) % 3] - triangle[i]));
            const double weight = flat ? kFlatFaceWeight * angle : angle;
            matrices[mesh.triangles[face][i]] += weight * glm::outerProduct(normal, normal);
            rights[mesh.triangles[face][i]] += weight * normal;
        }
    }
    for (std::size_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
        const Mat3 inverse = glm::inverse(matrices[vertex] + Mat3{kInsetDamping});
        Vec3 offset{0};
        for (int i = 0; i < kInsetIterations; ++i) offset = inverse * (rights[vertex] + kInsetDamping * offset);
        mesh.vertices[vertex] -= depth * offset / std::max(glm::length(offset) / kMaxInsetDistance, 1.0);
    }
}

}  // namespace sinew
