#include "geometry/topology.hpp"

#include <sinew/internal/portable_sort.hpp>
#include <sinew/internal/yield.hpp>

namespace sinew {
namespace {

std::vector<std::uint32_t> twinsOf(const Mesh& mesh) {
    const auto lowEnd = [&](std::uint32_t edge) { return std::min(edgeStart(mesh, edge), edgeEnd(mesh, edge)); };
    const auto highEnd = [&](std::uint32_t edge) { return std::max(edgeStart(mesh, edge), edgeEnd(mesh, edge)); };
    std::vector<std::uint32_t> twins(3 * mesh.triangles.size(), kNoIndex);
    Buckets edgesAt(mesh.vertices.size(), twins.size(), lowEnd);
    for (std::size_t vertex = 0; vertex < edgesAt.size(); ++vertex) {
        yieldToHostSometimes();
        const auto edges = edgesAt[vertex];
        portable::sort(edges, {}, highEnd);
        for (std::size_t first = 0, last = 0; first < edges.size(); first = last) {
            while (last < edges.size() && highEnd(edges[last]) == highEnd(edges[first])) ++last;
            if (last - first != 2) continue;
            twins[edges[first]] = edges[first + 1];
            twins[edges[first + 1]] = edges[first];
        }
    }
    return twins;
}

/// Flood-fills a new component from `seed`, orienting each triangle like the neighbour that reached it.
void floodComponent(const Mesh& mesh, std::uint32_t seed, Topology& topology) {
    std::vector<std::uint32_t> reached{seed};
    topology.componentOf[seed] = topology.componentCount;
    std::size_t reversedCount = 0;
    for (std::size_t next = 0; next < reached.size(); ++next) {
        yieldToHostSometimes();
        const std::uint32_t triangle = reached[next];
        reversedCount += topology.reversed[triangle] ? 1 : 0;
        for (std::uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
            const std::uint32_t twin = topology.twins[edge];
            if (twin == kNoIndex || topology.componentOf[twin / 3] != kNoIndex) continue;
            const bool disagrees = edgeStart(mesh, edge) == edgeStart(mesh, twin);
            topology.componentOf[twin / 3] = topology.componentCount;
            topology.reversed[twin / 3] = topology.reversed[triangle] != disagrees;
            reached.push_back(twin / 3);
        }
    }
    if (2 * reversedCount > reached.size()) {
        for (const std::uint32_t triangle : reached) topology.reversed[triangle].flip();
    }
    ++topology.componentCount;
}

}  // namespace

Topology topologyOf(const Mesh& mesh) {
    const std::size_t count = mesh.triangles.size();
    Topology topology{
        .twins = twinsOf(mesh), .componentOf = std::vector(count, kNoIndex), .reversed = std::vector(count, false)};
    for (std::uint32_t triangle = 0; triangle < count; ++triangle) {
        if (topology.componentOf[triangle] == kNoIndex) floodComponent(mesh, triangle, topology);
    }
    return topology;
}

}  // namespace sinew
