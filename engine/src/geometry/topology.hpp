// Mesh connectivity. Half-edge `3 t + i` runs from corner i of triangle t to the next corner.
#pragma once

#include <numeric>

#include "geometry/triangles.hpp"

namespace sinew {

/// A stable counting sort of the indices 0 to `itemCount` - 1 into buckets.
class Buckets {
public:
    template <class BucketOf>
    Buckets(std::size_t bucketCount, std::size_t itemCount, BucketOf bucketOf)
        : starts_(bucketCount + 1), items_(itemCount) {
        for (std::uint32_t i = 0; i < itemCount; ++i) ++starts_[bucketOf(i)];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (auto i = static_cast<std::uint32_t>(itemCount); i-- > 0;) items_[--starts_[bucketOf(i)]] = i;
    }

    [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
    std::span<std::uint32_t> operator[](std::size_t bucket) {
        return std::span(items_).subspan(starts_[bucket], starts_[bucket + 1] - starts_[bucket]);
    }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> items_;
};

inline std::uint32_t edgeStart(const Mesh& mesh, std::uint32_t edge) { return mesh.triangles[edge / 3][edge % 3]; }
inline std::uint32_t edgeEnd(const Mesh& mesh, std::uint32_t edge) { return mesh.triangles[edge / 3][(edge + 1) % 3]; }

/// Components connected through manifold edges, which have exactly two faces.
struct Topology {
    std::vector<std::uint32_t> twins{};        ///< For each half-edge; `kNoIndex` unless the edge is manifold.
    std::vector<std::uint32_t> componentOf{};  ///< For each triangle.
    std::vector<bool> reversed{};  ///< For each triangle: whether it is wound against most of its component.
    std::uint32_t componentCount = 0;
};

Topology topologyOf(const Mesh& mesh);

}  // namespace sinew
