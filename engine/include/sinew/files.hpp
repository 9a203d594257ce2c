// Mesh files, scene files and bundles. Failures throw `Error`, naming the file, the line or key, and the cause.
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

enum class LengthUnit : std::uint8_t { Metre, Centimetre, Millimetre, Inch };
enum class UpAxis : std::uint8_t { Y, Z, X };

struct MeshOptions {
    std::filesystem::path proxy{};  ///< A mesh file that collides in the mesh's place.
    double scale = 1;               ///< Applies to both.
    double detail = 0.5;            ///< Of a generated proxy: 0 is one convex hull, 1 is the closest fit.
    /// These replace what the file states, and the proxy is scaled and turned with it. A file that states nothing is in
    /// metres, with y up.
    std::optional<LengthUnit> units{};
    std::optional<UpAxis> up{};
};

/// Reads an OBJ, STL, PLY, glTF, GLB, FBX, COLLADA or 3MF file, by its extension. All its meshes make one shape, in
/// metres, with y up, about the file's origin. For glTF, FBX and COLLADA it forks a short-lived process.
Shape loadMesh(const std::filesystem::path& path, const MeshOptions& options = {}, const Feedback& feedback = {});

/// Reads a scene file or a bundle.
Scene loadScene(const std::filesystem::path& path, const Feedback& feedback = {});

/// Writes the file whole or not at all. Meshes that came from no file are written beside it. A name that ends
/// in .sinew makes a bundle, which holds all its meshes and textures.
/// Throws for a scene that `loadScene` would refuse, such as one whose body has flown beyond the limits.
void saveScene(const Scene& scene, const std::filesystem::path& path);

}  // namespace sinew
