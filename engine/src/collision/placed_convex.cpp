#include "collision/placed_convex.hpp"

#include <numeric>

namespace sinew {

HullTopology topologyOf(const Polytope& polytope) {
    HullTopology topology{.faces = polytope.faces, .corners = polytope.corners};
    topology.firstFaceAt.resize(polytope.vertices.size() + 1);
    for (const std::uint32_t vertex : polytope.corners) ++topology.firstFaceAt[vertex];
    std::partial_sum(topology.firstFaceAt.begin(), topology.firstFaceAt.end(), topology.firstFaceAt.begin());
    topology.facesAt.resize(polytope.corners.size());
    for (std::uint32_t index = 0; index < polytope.faces.size(); ++index) {
        const Face& face = polytope.faces[index];
        for (const std::uint32_t vertex : std::span(polytope.corners).subspan(face.first, face.count)) {
            topology.facesAt[--topology.firstFaceAt[vertex]] = index;
        }
    }
    return topology;
}

Aabb boundsOf(const PlacedConvex& shape) {
    Aabb box;
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 direction{0};
        direction[axis] = 1;
        box.low[axis] = support(shape, -direction).point[axis];
        box.high[axis] = support(shape, direction).point[axis];
    }
    return grown(box, shape.radius);
}

PlacedConvex placeTriangle(std::span<const Vec3, 3> corners) {
    static const HullTopology kBothSides = topologyOf({.vertices = std::vector<Vec3>(3),
                                                       .faces = {{.first = 0, .count = 3}, {.first = 3, .count = 3}},
                                                       .corners = {0, 1, 2, 0, 2, 1}});
    // A triangle has no thickness of its own to judge by, so tolerances follow the other shape.
    return {.kind = ConvexKind::Hull, .size = kInfinity, .vertices = corners, .topology = &kBothSides};
}

}  // namespace sinew
