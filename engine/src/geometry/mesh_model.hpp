// A repaired mesh in its file's units, shared by all the shapes that scale it.
#pragma once

#include "geometry/lazy.hpp"
#include "geometry/surface.hpp"

namespace sinew {

struct MeshModel {
    RepairedMesh surface{};
    std::optional<RepairedMesh> proxy{};
    MeshAttributes attributes{};
    double detail = MeshOptions{}.detail;
    std::vector<std::string> warnings{};

    [[nodiscard]] const Solid& solid(const Feedback& feedback) const;

    Lazy<Solid> cachedSolid{};
};

/// `model` at `options.scale`. Throws `Error` if that makes it too large or too small.
Shape meshShape(std::shared_ptr<const MeshModel> model, std::filesystem::path file, MeshOptions options);

}  // namespace sinew
