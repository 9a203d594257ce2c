// How far the patches of a solid's shell are, at rest, from the parts of that shell that they could meet. Two that have
// not moved so far against each other need no search.
#pragma once

#include "deformable/collision_mesh.hpp"

namespace sinew {

class SurfaceLayout;

class PatchClearances {
public:
    PatchClearances() = default;
    /// Any clearance over `limit` (m) counts as that.
    PatchClearances(const SurfaceLayout& solid, float limit);

    /// m, at most that between the patches under two nodes of the mesh's tree.
    [[nodiscard]] float between(std::uint32_t nodeA, std::uint32_t nodeB) const;

private:
    struct Neighbour {
        std::uint32_t leaf;
        float clearance;
    };
    struct Node {
        float least = 0;          ///< m, from any of its patches
        IndexRange neighbours{};  ///< Of a leaf: those within the limit, rising.
        bool isLeaf = false;
    };

    float limit_ = 0;
    std::vector<Node> nodes_;
    std::vector<Neighbour> neighbours_;
};

inline float PatchClearances::between(std::uint32_t nodeA, std::uint32_t nodeB) const {
    const Node& a = nodes_[nodeA];
    const Node& b = nodes_[nodeB];
    if (!a.isLeaf || !b.isLeaf) return std::max(a.least, b.least);
    const std::span near = a.neighbours.of(neighbours_);
    const auto found = std::ranges::lower_bound(near, nodeB, {}, &Neighbour::leaf);
    return found != near.end() && found->leaf == nodeB ? found->clearance : limit_;
}

}  // namespace sinew
