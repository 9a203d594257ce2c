// A repaired mesh before `MeshOptions::scale`, shared by all the shapes that scale it.
#pragma once

#include "geometry/lazy.hpp"
#include "geometry/source_topology.hpp"
#include "geometry/surface.hpp"

namespace sinew {

struct MeshModel {
    RepairedMesh surface{};
    std::optional<RepairedMesh> proxy{};
    MeshAttributes attributes{};
    std::optional<SourceTopology> source{};  ///< Of `surface`; none for a mesh made in memory.
    double detail = MeshOptions{}.detail;
    std::vector<std::string> warnings{};
    std::vector<std::filesystem::path> files{};  ///< All that were read for it.
    /// The turn and the factor by which `MeshOptions::units` and `up` changed it from what its file states.
    Mat3 correction{1};

    [[nodiscard]] const Solid& solid(const Feedback& feedback) const;

    Lazy<Solid> cachedSolid{};
};

/// `model` at `options.scale`. Throws `Error` if that makes it too large or too small.
Shape meshShape(std::shared_ptr<const MeshModel> model, std::filesystem::path file, MeshOptions options);

}  // namespace sinew
