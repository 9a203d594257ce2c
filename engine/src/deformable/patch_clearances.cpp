#include "deformable/patch_clearances.hpp"

#include "deformable/closest_points.hpp"

namespace sinew {
namespace {

/// m between the features of two patches that are not joined, if it is under `limit`.
double distanceBetween(const SurfaceLayout& solid, const PlacedPatch& a, const PlacedPatch& b, float limit) {
    const CollisionMesh& mesh = solid.mesh();
    const std::vector<Vec3>& at = solid.embedding()->shell.vertices;
    double least = limit;
    FeaturePairs pairs;
    for (const auto& [first, second] : {std::pair(a, b), std::pair(b, a)}) {
        for (const auto& [vertex, face] : std::span(pairs).first(findNearFaces(first, second, limit, true, pairs))) {
            if (solid.areJoined(mesh.vertexOwners[vertex], face)) continue;
            const auto [p, q, r] = mesh.faces[face].vertices;
            const Vec3 weights = closestOnTriangle(at[vertex], {at[p], at[q], at[r]});
            least = std::min(least, glm::distance(at[vertex], Mat3{at[p], at[q], at[r]} * weights));
        }
    }
    for (const auto& [first, second] : std::span(pairs).first(findNearEdges(a, b, limit, true, pairs))) {
        if (solid.areJoined(mesh.edges[first].owner, mesh.edges[second].owner)) continue;
        const auto [p, q] = mesh.edges[first].vertices;
        const auto [r, s] = mesh.edges[second].vertices;
        if (const std::optional<glm::dvec2> along = closestInsideSegments(at[p], at[q] - at[p], at[r], at[s] - at[r]))
            least = std::min(least, glm::distance(glm::mix(at[p], at[q], along->x), glm::mix(at[r], at[s], along->y)));
    }
    return least;
}

}  // namespace

std::vector<float> findPatchClearances(const SurfaceLayout& solid, float limit) {
    const CollisionMesh& mesh = solid.mesh();
    std::vector<Float4> positions;
    for (const Vec3& vertex : solid.embedding()->shell.vertices) positions.push_back({vertex});
    std::vector<MovingBox> boxes;
    refitBoxes(mesh, positions, {}, boxes);
    std::vector<float> clearances(mesh.patches.size(), limit);
    std::vector<std::uint32_t> waiting;
    for (std::size_t leaf = 0; leaf < boxes.size(); ++leaf) {
        if (mesh.tree[leaf].right != kNoIndex) continue;
        const std::uint32_t a = mesh.tree[leaf].left;
        for (waiting = {mesh.root()}; !waiting.empty();) {
            const MovingBox& box = boxes[waiting.back()];
            const auto [b, right] = mesh.tree[waiting.back()];
            waiting.pop_back();
            if (largest(glm::max(box.low.xyz - boxes[leaf].high.xyz, boxes[leaf].low.xyz - box.high.xyz)) > limit)
                continue;
            if (right != kNoIndex) {
                waiting.insert(waiting.end(), {b, right});
            } else if (a <= b) {
                const auto distance =
                    static_cast<float>(distanceBetween(solid, {&mesh, &mesh.patches[a], positions.data()},
                                                       {&mesh, &mesh.patches[b], positions.data()}, limit));
                for (const std::uint32_t patch : {a, b}) clearances[patch] = std::min(clearances[patch], distance);
            }
        }
    }
    return clearances;
}

}  // namespace sinew
