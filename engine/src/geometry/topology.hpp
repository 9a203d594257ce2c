// How a mesh's triangles join. Corner `3 t + i` also names the edge from corner i of triangle t to the next.
#pragma once

#include <numeric>

#include "geometry/triangles.hpp"

namespace sinew {

/// The numbers below some count, sorted into groups in linear time. Each group keeps them in order.
class Groups {
public:
    template <class GroupOf>
    Groups(std::size_t groupCount, std::size_t itemCount, GroupOf groupOf)
        : starts_(groupCount + 1), items_(itemCount) {
        for (std::uint32_t i = 0; i < itemCount; ++i) ++starts_[groupOf(i)];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (auto i = static_cast<std::uint32_t>(itemCount); i-- > 0;) items_[--starts_[groupOf(i)]] = i;
    }

    [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
    std::span<std::uint32_t> operator[](std::size_t group) {
        return std::span(items_).subspan(starts_[group], starts_[group + 1] - starts_[group]);
    }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> items_;
};

inline std::uint32_t edgeStart(const Mesh& mesh, std::uint32_t edge) { return mesh.triangles[edge / 3][edge % 3]; }
inline std::uint32_t edgeEnd(const Mesh& mesh, std::uint32_t edge) { return mesh.triangles[edge / 3][(edge + 1) % 3]; }

/// The pieces of a mesh that hang together by edges with exactly two faces.
struct Topology {
    std::vector<std::uint32_t> twins{};    ///< For each edge, the only other along it, or `kNoIndex`.
    std::vector<std::uint32_t> shellOf{};  ///< For each triangle.
    std::vector<bool> reversed{};          ///< For each triangle: it is wound against most of its shell.
    std::uint32_t shellCount = 0;
};

Topology topologyOf(const Mesh& mesh);

}  // namespace sinew
