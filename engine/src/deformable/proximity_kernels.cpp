#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "deformable/proximity_kernels.cpp"
#include "deformable/proximity_kernels.hpp"

#include <hwy/foreach_target.h>

#include <bit>

#include "deformable/nodes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

/// Single precision must not lose a pair that the exact test would keep.
constexpr float kRoundingFactor = 1.01F;

SINEW_INLINE glm::vec3 placeVertex(const PlacedPatch& placed, std::uint32_t vertex) {
    const glm::vec3& position = placed.positions[vertex].xyz;
    return (placed.rotation != nullptr ? *placed.rotation * position : position) + placed.offset;
}

SINEW_INLINE Wide3 placeVertices(const PlacedPatch& placed, const Slots& vertices) {
    const Wide3 v = gather(placed.positions, vertices).xyz;
    if (placed.rotation == nullptr) return v + Wide3(placed.offset);
    const glm::mat3& axes = *placed.rotation;
    return Wide3(axes[0]) * v.x + Wide3(axes[1]) * v.y + Wide3(axes[2]) * v.z + Wide3(placed.offset);
}

SINEW_INLINE Wide largestOf(const Wide3& v) { return max(max(v.x, v.y), v.z); }

SINEW_INLINE std::uint32_t firstLanes(std::uint32_t count) {
    return (1U << std::min<std::uint32_t>(count, kLanes)) - 1;
}

SINEW_INLINE bool hasFace(const PlacedPatch& placed, std::uint32_t face) {
    return ((placed.faces >> (face - placed.patch->faces.first)) & 1U) != 0;
}

}  // namespace

void findNormalsWide(const CollisionMesh& mesh, std::span<const Float4> positions, std::vector<NormalCone>& cones,
                     std::span<Float4> vertexNormals) {
    cones.resize(mesh.patches.size());
    for (std::size_t i = 0; i < cones.size(); ++i) {
        const MeshPatch& patch = mesh.patches[i];
        const Wide3 a = gather(positions.data(), patch.corners[0]).xyz;
        const Wide3 b = gather(positions.data(), patch.corners[1]).xyz - a;
        const Wide3 c = gather(positions.data(), patch.corners[2]).xyz - a;
        const Wide3 area = cross(b, c);
        const Wide longest = max(max(dot(b, b), dot(c, c)), dot(c - b, c - b));
        const Wide3 normals = area * reciprocal(sqrt(dot(area, area)));
        const glm::vec3 sum = sumOf(normals);
        const glm::vec3 axis = sum / std::sqrt(glm::dot(sum, sum) + 1e-12F);
        const Wide level = dot(a, Wide3(axis));
        const Wide riseB = dot(b, Wide3(axis));
        const Wide riseC = dot(c, Wide3(axis));
        const Float4 least = minOf(
            Wide4{{dot(normals, Wide3(axis)), level + min(min(riseB, riseC), 0), -(level + max(max(riseB, riseC), 0))},
                  dot(area, area) * reciprocal(longest)});
        cones[i] = {axis, least.xyz.x, least.xyz.y, -least.xyz.z, std::sqrt(least.w)};
        if (vertexNormals.empty()) continue;
        PerLane<Float4> areas;
        storeNodes(areas.data(), {area, 0});
        for (std::size_t lane = 0; lane < patch.faces.count; ++lane) {
            for (const Slots& corner : patch.corners)
                vertexNormals[corner[lane]] = vertexNormals[corner[lane]] + areas[lane];
        }
    }
}

void cullFacesWide(PlacedPatch& patch, const MovingBox& box, const NormalCone& slab, float reach) {
    const Wide3 a = placeVertices(patch, patch.patch->corners[0]);
    const Wide3 b = placeVertices(patch, patch.patch->corners[1]);
    const Wide3 c = placeVertices(patch, patch.patch->corners[2]);
    const Wide3 outside = max(min(min(a, b), c) - Wide3(box.high.xyz), Wide3(box.low.xyz) - max(max(a, b), c));
    const Wide3 heights{dot(a, Wide3(slab.axis)), dot(b, Wide3(slab.axis)), dot(c, Wide3(slab.axis))};
    const Wide beyond = max(min(min(heights.x, heights.y), heights.z) - slab.high, slab.low - largestOf(heights));
    const Wide3 apart = max(outside, Wide3{0, 0, 0});
    patch.faces &= bitsOfPositive(min(reach - beyond, reach * reach - dot(apart, apart)));
}

std::size_t findNearFacesWide(const PlacedPatch& a, const PlacedPatch& b, float reach, Lookahead ahead, bool same,
                              FeaturePairs& pairs) {
    const MeshPatch& patch = *b.patch;
    std::array<std::uint32_t, 3 * kLanes> vertices;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::size_t vertexCount = 0;
    for (const std::uint32_t vertex : a.patch->vertices.of(a.mesh->ownedVertices)) {
        vertices[vertexCount] = vertex;
        vertexCount += hasFace(a, a.mesh->vertexOwners[vertex]) ? 1 : 0;
    }
    if (vertexCount == 0) return 0;
    const std::array corners{placeVertices(b, patch.corners[0]), placeVertices(b, patch.corners[1]),
                             placeVertices(b, patch.corners[2])};
    const Wide3 low = min(min(corners[0], corners[1]), corners[2]);
    const Wide3 high = max(max(corners[0], corners[1]), corners[2]);
    const std::array sides{corners[1] - corners[0], corners[2] - corners[1], corners[0] - corners[2]};
    const Wide3 area = cross(sides[0], sides[1]);
    const Wide3 normal = area * reciprocal(sqrt(dot(area, area)));
    std::array<Wide, 3> perSquare;
    std::array<Wide3, 3> inward;
    for (std::size_t i = 0; i < 3; ++i) {
        perSquare[i] = reciprocal(dot(sides[i], sides[i]));
        inward[i] = cross(normal, sides[i]);
    }

    const bool bothMove = a.velocities != nullptr && b.velocities != nullptr;
    std::array<Wide3, 3> velocities{};
    for (std::size_t i = 0; i < 3 && bothMove; ++i) velocities[i] = gather(b.velocities, patch.corners[i]).xyz;

    std::size_t count = 0;
    for (const std::uint32_t vertex : std::span(vertices).first(vertexCount)) {
        const Wide3 point(placeVertex(a, vertex));
        std::uint32_t bits =
            bitsOfPositive(reach - largestOf(max(low - point, point - high))) & firstLanes(patch.faces.count) & b.faces;
        if (bits == 0) continue;
        Wide nearest = std::numeric_limits<float>::max();
        Wide inside = nearest;
        Wide3 fromFace{};
        for (std::size_t i = 0; i < 3; ++i) {
            const Wide3 offset = point - corners[i];
            const Wide3 apart = offset - sides[i] * clamp(dot(offset, sides[i]) * perSquare[i], 0, 1);
            fromFace = ifPositive(nearest - dot(apart, apart), apart, fromFace);
            nearest = min(nearest, dot(apart, apart));
            inside = min(inside, dot(offset, inward[i]));
        }
        const Wide height = dot(point - corners[0], normal);
        nearest = ifPositive(inside, height * height, nearest);
        Wide room = reach * reach - nearest;
        if (bothMove) {
            // No point of a face closes faster than all its corners.
            fromFace = ifPositive(inside, normal * height, fromFace);
            const Wide fastest =
                max(max(dot(velocities[0], fromFace), dot(velocities[1], fromFace)), dot(velocities[2], fromFace));
            const Wide closing = max(fastest - dot(Wide3(a.velocities[vertex].xyz), fromFace), 0);
            room = min(room, (sqrt(nearest) * ahead.range + closing * ahead.time) * kRoundingFactor - nearest);
        }
        for (bits &= bitsOfPositive(room); bits != 0; bits &= bits - 1) {
            const auto lane = static_cast<std::uint32_t>(std::countr_zero(bits));
            if (same && (patch.corners[0][lane] == vertex || patch.corners[1][lane] == vertex ||
                         patch.corners[2][lane] == vertex))
                continue;
            pairs[count++] = {vertex, patch.faces.first + lane};
        }
    }
    return count;
}

std::size_t findNearEdgesWide(const PlacedPatch& a, const PlacedPatch& b, float reach, bool same, FeaturePairs& pairs) {
    // Rounding must not lose a pair that meets at the very end of an edge.
    constexpr float kHalfLength = 0.501F;
    std::size_t count = 0;
    std::array<std::uint32_t, 3 * kLanes> edges{};
    std::uint32_t edgeCount = 0;
    for (std::uint32_t edge = b.patch->edges.first; edge < b.patch->edges.first + b.patch->edges.count; ++edge) {
        edges[edgeCount] = edge;
        edgeCount += hasFace(b, b.mesh->edges[edge].owner) ? 1 : 0;
    }
    for (std::uint32_t first = 0; first < edgeCount; first += kLanes) {
        Slots starts;
        Slots ends;
        for (std::uint32_t lane = 0; lane < kLanes; ++lane) {
            const MeshEdge& edge = b.mesh->edges[edges[std::min(first + lane, edgeCount - 1)]];
            starts[lane] = edge.vertices[0];
            ends[lane] = edge.vertices[1];
        }
        const Wide3 start = placeVertices(b, starts);
        const Wide3 spanB = placeVertices(b, ends) - start;
        const Wide3 middle = start + spanB * 0.5F;
        const Wide squareB = dot(spanB, spanB);
        for (std::uint32_t edge = a.patch->edges.first; edge < a.patch->edges.first + a.patch->edges.count; ++edge) {
            if (!hasFace(a, a.mesh->edges[edge].owner)) continue;
            const auto [from, to] = a.mesh->edges[edge].vertices;
            const glm::vec3 p = placeVertex(a, from);
            const glm::vec3 q = placeVertex(a, to);
            const Wide3 spanA(q - p);
            const Wide3 offset = middle - Wide3((p + q) * 0.5F);
            const Wide squareA = glm::dot(q - p, q - p);
            const Wide product = dot(spanA, spanB);
            const Wide alongA = dot(offset, spanA);
            const Wide alongB = dot(offset, spanB);
            const Wide perDeterminant = reciprocal(squareA * squareB - product * product);
            const Wide s = (alongA * squareB - alongB * product) * perDeterminant;
            const Wide t = (alongA * product - alongB * squareA) * perDeterminant;
            const Wide3 apart = offset + spanB * t - spanA * s;
            const Wide room =
                min(min(kHalfLength - max(abs(s), abs(t)), reach * reach - dot(apart, apart)), perDeterminant);
            for (std::uint32_t bits = bitsOfPositive(room) & firstLanes(edgeCount - first); bits != 0;
                 bits &= bits - 1) {
                const auto lane = static_cast<std::uint32_t>(std::countr_zero(bits));
                const std::uint32_t other = edges[first + lane];
                if (same && (other <= edge || starts[lane] == from || starts[lane] == to || ends[lane] == from ||
                             ends[lane] == to))
                    continue;
                pairs[count++] = {edge, other};
            }
        }
    }
    return count;
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(findNormalsWide);
HWY_EXPORT(cullFacesWide);
HWY_EXPORT(findNearFacesWide);
HWY_EXPORT(findNearEdgesWide);

void findNormals(const CollisionMesh& mesh, std::span<const Float4> positions, std::vector<NormalCone>& cones,
                 std::span<Float4> vertexNormals) {
    HWY_DYNAMIC_DISPATCH(findNormalsWide)(mesh, positions, cones, vertexNormals);
}

void cullFaces(PlacedPatch& patch, const MovingBox& box, const NormalCone& slab, float reach) {
    HWY_DYNAMIC_DISPATCH(cullFacesWide)(patch, box, slab, reach);
}

std::size_t findNearFaces(const PlacedPatch& a, const PlacedPatch& b, float reach, Lookahead ahead, bool same,
                          FeaturePairs& pairs) {
    return HWY_DYNAMIC_DISPATCH(findNearFacesWide)(a, b, reach, ahead, same, pairs);
}

std::size_t findNearEdges(const PlacedPatch& a, const PlacedPatch& b, float reach, bool same, FeaturePairs& pairs) {
    return HWY_DYNAMIC_DISPATCH(findNearEdgesWide)(a, b, reach, same, pairs);
}

}  // namespace sinew
#endif
