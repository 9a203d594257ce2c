// OBJ and scene files. Failures throw `Error`, naming the file, the line or key, and the cause.
#pragma once

#include <filesystem>
#include <functional>
#include <sinew/scene.hpp>
#include <string_view>

namespace sinew {

/// How long work reports back. Both may be empty.
struct Feedback {
    /// Told of each repair, and of each missing material or texture.
    std::function<void(std::string_view message)> warn{};
    /// Told what is being done and how much of it is (0 to 1). Returning false cancels the work with an `Error`.
    std::function<bool(std::string_view stage, double done)> progress{};
};

struct MeshOptions {
    std::filesystem::path proxy{};  ///< An OBJ file that collides in the mesh's place.
    double scale = 1;               ///< Applies to both.
    double detail = 0.5;            ///< Of a generated proxy: 0 is one convex hull, 1 is the closest fit.
};

/// Reads an OBJ file, in its own units and about its own origin.
Shape loadMesh(const std::filesystem::path& path, const MeshOptions& options = {}, const Feedback& feedback = {});

Scene loadScene(const std::filesystem::path& path, const Feedback& feedback = {});

/// Writes the file whole or not at all. Meshes that came from no file are written beside it.
/// Throws for a scene that `loadScene` would refuse, such as one whose body has flown beyond the limits.
void saveScene(const Scene& scene, const std::filesystem::path& path);

}  // namespace sinew
