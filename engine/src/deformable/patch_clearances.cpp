#include "deformable/patch_clearances.hpp"

#include "deformable/closest_points.hpp"
#include "deformable/surface.hpp"

namespace sinew {
namespace {

/// m between the features of two patches that are not joined, if it is under `limit`.
double distanceBetween(const SurfaceLayout& solid, const PlacedPatch& a, const PlacedPatch& b, float limit) {
    const CollisionMesh& mesh = solid.mesh();
    const std::vector<Vec3>& at = solid.embedding()->shell.vertices;
    double least = limit;
    FeaturePairs pairs;
    for (const auto& [first, second] : {std::pair(a, b), std::pair(b, a)}) {
        for (const auto& [vertex, face] :
             std::span(pairs).first(findNearFaces(first, second, limit, {}, true, pairs))) {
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
    // Two edges that are nearest at an end need only slide a little to be nearest inside.
    const auto fromEnds = [&](const MeshEdge& edge, const MeshEdge& other) {
        const std::array line{at[other.vertices[0]], at[other.vertices[1]], at[other.vertices[1]]};
        for (const std::uint32_t end : edge.vertices)
            least = std::min(
                least, glm::distance(at[end], Mat3{line[0], line[1], line[2]} * closestOnTriangle(at[end], line)));
    };
    for (const MeshEdge& first : a.patch->edges.of(mesh.edges)) {
        for (const MeshEdge& second : b.patch->edges.of(mesh.edges)) {
            if (std::ranges::find_first_of(first.vertices, second.vertices) != first.vertices.end() ||
                solid.areJoined(first.owner, second.owner))
                continue;
            fromEnds(first, second);
            fromEnds(second, first);
        }
    }
    return least;
}

}  // namespace

PatchClearances::PatchClearances(const SurfaceLayout& solid, float limit)
    : limit_(limit), nodes_(solid.mesh().tree.size(), {.least = limit}) {
    const CollisionMesh& mesh = solid.mesh();
    std::vector<Float4> positions;
    for (const Vec3& vertex : solid.embedding()->shell.vertices) positions.push_back({vertex});
    std::vector<MovingBox> boxes;
    refitBoxes(mesh, positions, {}, boxes);
    const auto clearanceOf = [&](std::uint32_t leaf, std::uint32_t other) {
        if (other < leaf) return between(other, leaf);
        const auto [a, b] = std::minmax(mesh.tree[leaf].left, mesh.tree[other].left);
        return static_cast<float>(distanceBetween(solid, {&mesh, &mesh.patches[a], positions.data()},
                                                  {&mesh, &mesh.patches[b], positions.data()}, limit));
    };
    std::vector<std::uint32_t> waiting;
    for (std::size_t i = 0; i < nodes_.size(); ++i) nodes_[i].isLeaf = mesh.tree[i].right == kNoIndex;
    for (std::uint32_t index = 0; index < nodes_.size(); ++index) {
        Node& node = nodes_[index];
        if (!node.isLeaf) {
            node.least = std::min(nodes_[mesh.tree[index].left].least, nodes_[mesh.tree[index].right].least);
            continue;
        }
        node.neighbours.first = static_cast<std::uint32_t>(neighbours_.size());
        for (waiting = {mesh.root()}; !waiting.empty();) {
            const std::uint32_t other = waiting.back();
            waiting.pop_back();
            if (largest(max(boxes[other].low - boxes[index].high, boxes[index].low - boxes[other].high).xyz) > limit)
                continue;
            if (!nodes_[other].isLeaf) {
                waiting.insert(waiting.end(), {mesh.tree[other].right, mesh.tree[other].left});
            } else if (const float clearance = clearanceOf(index, other); clearance < limit) {
                neighbours_.push_back({other, clearance});
                ++node.neighbours.count;
                node.least = std::min(node.least, clearance);
            }
        }
    }
}

}  // namespace sinew
