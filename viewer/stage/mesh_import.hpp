// Imports a mesh file as a skeleton body. Failures throw `Error`.
#pragma once

#include <sinew/internal/mesh_files.hpp>

namespace sinew::viewer {

struct ImportOptions {
    std::optional<double>
        scale{};  ///< By default 1 if `units` are given, and else whatever makes the longest side 1 m.
    std::optional<UpAxis> up{};
    std::filesystem::path proxy{};  ///< By default NAME.proxy.obj beside the mesh, if there is one.
    bool generateProxy = false;     ///< Ignores any proxy file.
    double detail = 0.5;            ///< As in `MeshOptions`, like `up` and `units`.
    std::optional<LengthUnit> units{};
};

struct ImportedMesh {
    SceneBody body{};               ///< A skeleton named after the file, upright, its bounds centred on the origin.
    Vec3 size{0};                   ///< m, of those bounds
    double scale = 1;               ///< The factor that was applied.
    std::filesystem::path proxy{};  ///< Empty when the proxy was generated.
};

/// Also builds the proxy, which is slow, so that adding the body later is quick. Any thread may call it.
ImportedMesh importMesh(const std::filesystem::path& path, const ImportOptions& options = {},
                        const Feedback& feedback = {});

/// A scene with the mesh a little above a floor, and a camera that covers wherever it may topple.
Scene dropScene(const ImportedMesh& mesh);

}  // namespace sinew::viewer
