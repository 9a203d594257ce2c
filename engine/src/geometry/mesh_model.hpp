// A mesh in its own units, shared by the shapes that show it at any scale.
#pragma once

#include "geometry/lazy.hpp"
#include "geometry/surface.hpp"

namespace sinew {

struct MeshModel {
    RepairedMesh surface{};
    std::optional<RepairedMesh> proxy{};
    Looks looks{};
    double detail = MeshOptions{}.detail;
    std::vector<std::string> warnings{};

    [[nodiscard]] const Solid& solid(const Feedback& feedback) const;

    Lazy<Solid> madeSolid{};
};

/// `model` at `options.scale`. Throws `Error` if that makes it too large or too small.
Shape meshShape(std::shared_ptr<const MeshModel> model, std::filesystem::path file, MeshOptions options);

}  // namespace sinew
