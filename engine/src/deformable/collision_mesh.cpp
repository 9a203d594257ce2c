#include "deformable/collision_mesh.hpp"

#include <numbers>
#include <numeric>
#include <sinew/internal/portable_math.hpp>
#include <sinew/internal/portable_sort.hpp>
#include <utility>

namespace sinew {
namespace {

using FaceCorners = std::array<std::uint32_t, 3>;

/// A cylinder's rims have this many corners. Its side and its ends are exact.
constexpr std::uint32_t kRimCorners = 32;

/// For each of `count` keys, the values that go with it, without repeats.
class Adjacency {
public:
    Adjacency(std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs, std::size_t count) : ranges(count) {
        portable::sortUnique(pairs);
        for (const auto& [key, value] : pairs) {
            if (ranges[key].count++ == 0) ranges[key].first = static_cast<std::uint32_t>(values.size());
            values.push_back(value);
        }
    }
    [[nodiscard]] std::span<const std::uint32_t> of(std::uint32_t key) const { return ranges[key].of(values); }

    std::vector<IndexRange> ranges;
    std::vector<std::uint32_t> values;
};

/// Grows each patch by the face that shares most vertices with it, which keeps it compact.
void growPatches(CollisionMesh& mesh, std::span<const FaceCorners> faces, std::size_t vertexCount) {
    // Looking further round a hub would take a time of its square.
    constexpr std::size_t kMaxFacesAtVertex = 32;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> incidence;
    for (std::uint32_t face = 0; face < faces.size(); ++face) {
        for (const std::uint32_t vertex : faces[face]) incidence.emplace_back(vertex, face);
    }
    const Adjacency facesAt(std::move(incidence), vertexCount);
    std::vector<bool> taken(faces.size());
    std::vector<std::size_t> patchAt(vertexCount);
    std::vector<std::uint32_t> frontier;
    for (std::uint32_t seed = 0; seed < faces.size(); ++seed) {
        if (taken[seed]) continue;
        MeshPatch& patch = mesh.patches.emplace_back(
            MeshPatch{.faces = {static_cast<std::uint32_t>(mesh.faces.size())},
                      .allVertices = {static_cast<std::uint32_t>(mesh.patchVertices.size())}});
        const auto shared = [&](std::uint32_t face) {
            return std::ranges::count_if(faces[face],
                                         [&](std::uint32_t v) { return patchAt[v] == mesh.patches.size(); });
        };
        for (frontier = {seed}; !frontier.empty() && patch.faces.count < kLanes; ++patch.faces.count) {
            const std::uint32_t face = *std::ranges::max_element(frontier, {}, shared);
            taken[face] = true;
            mesh.faces.push_back({faces[face]});
            mesh.sourceFaces.push_back(face);
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const std::uint32_t vertex = faces[face][corner];
                std::fill(patch.corners[corner].begin() + patch.faces.count, patch.corners[corner].end(), vertex);
                if (patchAt[vertex] == mesh.patches.size()) continue;
                patchAt[vertex] = mesh.patches.size();
                mesh.patchVertices.push_back(vertex);
                ++patch.allVertices.count;
                const std::span around = facesAt.of(vertex);
                std::ranges::copy(around.first(std::min(around.size(), kMaxFacesAtVertex)),
                                  std::back_inserter(frontier));
            }
            std::erase_if(frontier, [&](std::uint32_t other) { return taken[other]; });
        }
    }
}

void findRings(CollisionMesh& mesh, std::size_t vertexCount) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> ends;
    for (const MeshFace& face : mesh.faces) {
        for (const std::uint32_t a : face.vertices) {
            for (const std::uint32_t b : face.vertices) {
                if (a != b) ends.emplace_back(a, b);
            }
        }
    }
    Adjacency rings(std::move(ends), vertexCount);
    mesh.rings = std::move(rings.ranges);
    mesh.ringVertices = std::move(rings.values);
}

/// Lists each vertex and edge under the first face that has it.
void assignOwners(CollisionMesh& mesh, std::size_t vertexCount) {
    mesh.vertexOwners.assign(vertexCount, kNoIndex);
    std::vector<std::uint32_t> edgeInRing(mesh.ringVertices.size(), kNoIndex);
    const auto edgeBetween = [&](std::uint32_t a, std::uint32_t b, std::uint32_t face) {
        const std::span ring = mesh.rings[std::min(a, b)].of(mesh.ringVertices);
        std::uint32_t& edge = edgeInRing[&*std::ranges::lower_bound(ring, std::max(a, b)) - mesh.ringVertices.data()];
        if (edge != kNoIndex) return edge;
        mesh.edges.push_back({.vertices = {a, b}, .owner = face});
        return edge = static_cast<std::uint32_t>(mesh.edges.size() - 1);
    };
    for (MeshPatch& patch : mesh.patches) {
        patch.vertices.first = static_cast<std::uint32_t>(mesh.ownedVertices.size());
        patch.edges.first = static_cast<std::uint32_t>(mesh.edges.size());
        for (std::uint32_t index = patch.faces.first; index < patch.faces.first + patch.faces.count; ++index) {
            MeshFace& face = mesh.faces[index];
            for (std::size_t i = 0; i < 3; ++i) {
                const std::uint32_t vertex = face.vertices[i];
                if (mesh.vertexOwners[vertex] == kNoIndex) {
                    mesh.vertexOwners[vertex] = index;
                    mesh.ownedVertices.push_back(vertex);
                }
                if (vertex == face.vertices[(i + 1) % 3]) continue;
                face.edges[i] = edgeBetween(vertex, face.vertices[(i + 1) % 3], index);
                std::array<std::uint32_t, 2>& opposite = mesh.edges[face.edges[i]].opposite;
                if (face.isTriangle()) opposite[opposite[0] == kNoIndex ? 0 : 1] = face.vertices[(i + 2) % 3];
            }
        }
        patch.vertices.count = static_cast<std::uint32_t>(mesh.ownedVertices.size()) - patch.vertices.first;
        patch.edges.count = static_cast<std::uint32_t>(mesh.edges.size()) - patch.edges.first;
    }
}

void findPatchNeighbours(CollisionMesh& mesh, std::size_t vertexCount) {
    constexpr std::size_t kMaxPatchesAtVertex = 16;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
    for (std::uint32_t patch = 0; patch < mesh.patches.size(); ++patch) {
        for (const std::uint32_t vertex : mesh.patches[patch].allVertices.of(mesh.patchVertices))
            pairs.emplace_back(vertex, patch);
    }
    const Adjacency patchesAt(std::exchange(pairs, {}), vertexCount);
    for (std::uint32_t vertex = 0; vertex < vertexCount; ++vertex) {
        const std::span around = patchesAt.of(vertex);
        for (std::size_t j = 1; j < std::min(around.size(), kMaxPatchesAtVertex); ++j) {
            for (std::size_t i = 0; i < j; ++i) pairs.emplace_back(around[i], around[j]);
        }
    }
    Adjacency neighbours(std::move(pairs), mesh.patches.size());
    for (std::size_t i = 0; i < mesh.patches.size(); ++i) mesh.patches[i].neighbours = neighbours.ranges[i];
    mesh.patchNeighbours = std::move(neighbours.values);
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves the patches
std::uint32_t buildPatchTree(CollisionMesh& mesh, std::span<std::uint32_t> patches, std::span<const Vec3> centers) {
    CollisionMesh::TreeNode node{.left = patches[0]};
    if (patches.size() > 1) {
        Aabb box = kEmptyBox;
        for (const std::uint32_t patch : patches) box = merged(box, centers[patch]);
        const Vec3 size = sizeOf(box);
        const int axis = size.x == largest(size) ? 0 : (size.y == largest(size) ? 1 : 2);
        const std::size_t half = patches.size() / 2;
        portable::sortPlaces(patches, half, half + 1, {},
                             [&](std::uint32_t patch) { return std::pair(centers[patch][axis], patch); });
        node.left = buildPatchTree(mesh, patches.first(half), centers);
        node.right = buildPatchTree(mesh, patches.subspan(half), centers);
    }
    mesh.tree.push_back(node);
    return mesh.root();
}

RigidSurface rigidSurfaceOf(std::vector<Vec3> vertices, std::span<const FaceCorners> faces, double radius) {
    RigidSurface surface{.mesh = makeCollisionMesh(vertices, faces), .vertices = std::move(vertices), .radius = radius};
    for (const Vec3& vertex : surface.vertices) surface.positions.push_back({vertex});
    refitBoxes(surface.mesh, surface.positions, {}, surface.boxes);
    for (const MeshEdge& edge : surface.mesh.edges) {
        const auto normalTo = [&](std::uint32_t third) {
            const Vec3& from = surface.vertices[edge.vertices[0]];
            return unitOr(glm::cross(surface.vertices[edge.vertices[1]] - from, surface.vertices[third] - from),
                          Vec3{0});
        };
        surface.sharpEdges.push_back(edge.opposite[1] == kNoIndex ||
                                     glm::dot(normalTo(edge.opposite[0]), normalTo(edge.opposite[1])) > 1e-8 - 1);
    }
    return surface;
}

RigidSurface rigidSurfaceOf(const Part& part) {
    std::vector<Vec3> vertices = part.vertices;
    std::vector<FaceCorners> faces;
    const double half = part.halfSize.y;
    if (part.kind == ConvexKind::Cylinder) {
        for (std::uint32_t i = 0; i < kRimCorners; ++i) {
            const double angle = 2 * std::numbers::pi * i / kRimCorners;
            for (const double y : {-half, half})
                vertices.emplace_back(part.halfSize.x * portable::cos(angle), y,
                                      part.halfSize.x * portable::sin(angle));
            const std::uint32_t next = 2 * ((i + 1) % kRimCorners);
            faces.insert(faces.end(), {{2 * i, 2 * i + 1, next}, {next, 2 * i + 1, next + 1}});
            if (i > 0 && next > 0) faces.insert(faces.end(), {{0, 2 * i, next}, {1, next + 1, 2 * i + 1}});
        }
    } else if (vertices.empty()) {
        vertices = half > 0 ? std::vector<Vec3>{{0, -half, 0}, {0, half, 0}} : std::vector{Vec3{0}};
        faces = {half > 0 ? FaceCorners{0, 1, 1} : FaceCorners{0, 0, 0}};
    }
    for (const Face& face : part.topology.faces) {
        const std::span corners = std::span(part.topology.corners).subspan(face.first, face.count);
        for (std::size_t i = 2; i < corners.size(); ++i) faces.push_back({corners[0], corners[i - 1], corners[i]});
    }
    for (Vec3& vertex : vertices) vertex = toWorld(part.pose.value_or(Pose{}), vertex);
    RigidSurface surface = rigidSurfaceOf(std::move(vertices), faces, place(part, Mat3{1}, Vec3{0}).radius);
    for (std::size_t i = 0; i < surface.sharpEdges.size() && part.kind == ConvexKind::Cylinder; ++i) {
        const auto [from, to] = surface.mesh.edges[i].vertices;
        if (from % 2 != to % 2) surface.sharpEdges[i] = false;
    }
    return surface;
}

}  // namespace

CollisionMesh makeCollisionMesh(std::span<const Vec3> vertices, std::span<const FaceCorners> faces) {
    CollisionMesh mesh;
    growPatches(mesh, faces, vertices.size());
    findRings(mesh, vertices.size());
    assignOwners(mesh, vertices.size());
    findPatchNeighbours(mesh, vertices.size());

    std::vector<Vec3> centers;
    for (const MeshPatch& patch : mesh.patches) {
        Aabb box = kEmptyBox;
        for (const std::uint32_t vertex : patch.allVertices.of(mesh.patchVertices)) box = merged(box, vertices[vertex]);
        centers.push_back(middleOf(box));
    }
    std::vector<std::uint32_t> patches(mesh.patches.size());
    std::iota(patches.begin(), patches.end(), 0U);
    buildPatchTree(mesh, patches, centers);

    double length = 0;
    for (const MeshEdge& edge : mesh.edges)
        length += glm::distance(vertices[edge.vertices[0]], vertices[edge.vertices[1]]);
    mesh.spacing = static_cast<float>(length / static_cast<double>(std::max<std::size_t>(mesh.edges.size(), 1)));
    return mesh;
}

void refitBoxes(const CollisionMesh& mesh, std::span<const Float4> positions, std::span<const Float4> velocities,
                std::vector<MovingBox>& boxes) {
    const auto bound = [](std::span<const std::uint32_t> vertices, std::span<const Float4> values, Float4& low,
                          Float4& high) {
        Float4::Packed least = values[vertices[0]].packed();
        Float4::Packed most = least;
        for (const std::uint32_t vertex : vertices) {
            const Float4::Packed value = values[vertex].packed();
            least = least < value ? least : value;
            most = most > value ? most : value;
        }
        low = Float4::unpack(least).vector();
        high = Float4::unpack(most).vector();
    };
    boxes.resize(mesh.tree.size());
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const auto [left, right] = mesh.tree[i];
        MovingBox& box = boxes[i];
        if (right == kNoIndex) {
            const std::span vertices = mesh.patches[left].allVertices.of(mesh.patchVertices);
            bound(vertices, positions, box.low, box.high);
            if (!velocities.empty()) bound(vertices, velocities, box.lowVelocity, box.highVelocity);
            continue;
        }
        box.low = min(boxes[left].low, boxes[right].low);
        box.high = max(boxes[left].high, boxes[right].high);
        box.lowVelocity = min(boxes[left].lowVelocity, boxes[right].lowVelocity);
        box.highVelocity = max(boxes[left].highVelocity, boxes[right].highVelocity);
    }
}

std::vector<RigidSurface> makeRigidSurfaces(const Collider& collider) {
    if (collider.isMesh()) return {rigidSurfaceOf(collider.mesh.vertices, collider.mesh.triangles, 0)};
    std::vector<RigidSurface> surfaces;
    surfaces.reserve(collider.parts.size());
    for (const Part& part : collider.parts) surfaces.push_back(rigidSurfaceOf(part));
    return surfaces;
}

}  // namespace sinew
