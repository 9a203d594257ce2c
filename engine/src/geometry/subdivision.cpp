#include "geometry/subdivision.hpp"

#include <algorithm>
#include <map>

namespace sinew {
namespace {

/// Longest-edge bisection. Whether an edge splits depends only on its length, so neighbours agree and no crack opens.
class EdgeSplitter {
public:
    EdgeSplitter(Surface& surface, double longest) : surface_(surface), maxLength_(longest) {}

    void add(std::array<std::uint32_t, 3> face) {
        const auto length = [&](std::size_t edge) {
            return glm::distance(surface_.vertices[face[edge]].position,
                                 surface_.vertices[face[(edge + 1) % 3]].position);
        };
        const std::array lengths{length(0), length(1), length(2)};
        const auto longest = std::ranges::max_element(lengths);
        if (*longest <= maxLength_) {
            surface_.indices.insert(surface_.indices.end(), face.begin(), face.end());
            return;
        }
        std::ranges::rotate(face, face.begin() + (longest - lengths.begin()));
        const std::uint32_t midpoint = midpointOf(face[0], face[1]);
        add({face[0], midpoint, face[2]});
        add({midpoint, face[1], face[2]});
    }

private:
    std::uint32_t midpointOf(std::uint32_t first, std::uint32_t second) {
        const auto [found, isNew] =
            midpoints_.try_emplace(std::minmax(first, second), static_cast<std::uint32_t>(surface_.vertices.size()));
        if (isNew) {
            const SurfaceVertex a = surface_.vertices[first];
            const SurfaceVertex b = surface_.vertices[second];
            surface_.vertices.push_back({(a.position + b.position) / 2.0F, (a.normal + b.normal) / 2.0F,
                                         (a.uv + b.uv) / 2.0F, (a.color + b.color) / 2.0F});
        }
        return found->second;
    }

    Surface& surface_;
    double maxLength_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> midpoints_;
};

}  // namespace

Surface subdivided(const Surface& whole, double maxEdgeLength) {
    Surface surface = whole;
    surface.indices.clear();
    if (surface.patches.empty()) surface.patches = {{.indexCount = static_cast<std::uint32_t>(whole.indices.size())}};
    EdgeSplitter splitter(surface, maxEdgeLength);
    for (SurfacePatch& patch : surface.patches) {
        const auto first = static_cast<std::uint32_t>(surface.indices.size());
        for (std::size_t i = patch.firstIndex; i < patch.firstIndex + patch.indexCount; i += 3) {
            splitter.add({whole.indices[i], whole.indices[i + 1], whole.indices[i + 2]});
        }
        patch.firstIndex = first;
        patch.indexCount = static_cast<std::uint32_t>(surface.indices.size()) - first;
    }
    return surface;
}

}  // namespace sinew
