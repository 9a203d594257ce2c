// From what a user names (a scene file, a demo or an OBJ file) to something that runs. Failures throw `Error`.
#pragma once

#include <sinew/files.hpp>

#include "stage/stage.hpp"

namespace sinew::viewer {

/// Which of the file's axes points up.
enum class UpAxis : std::uint8_t { Y, Z, X };

struct ImportOptions {
    std::optional<double> scale{};  ///< By default, whatever makes the longest side 1 m.
    UpAxis up = UpAxis::Y;
    std::filesystem::path proxy{};  ///< By default NAME.proxy.obj beside the mesh, if there is one.
    bool generateProxy = false;     ///< Ignores any proxy file.
    double detail = 0.5;            ///< As in `MeshOptions`.
};

struct ImportedMesh {
    SceneBody body{};               ///< A skeleton named after the file, upright, its bounds centred on the origin.
    Vec3 size{0};                   ///< m, of those bounds
    double scale = 1;               ///< The factor that was applied.
    std::filesystem::path proxy{};  ///< Empty when the proxy was generated.
};

/// Does all the slow work, so that adding the body is quick. Any thread may call it.
ImportedMesh importMesh(const std::filesystem::path& path, const ImportOptions& options = {},
                        const Feedback& feedback = {});

/// The mesh a little above a floor, with a camera on it and on wherever it may topple.
Scene dropScene(const ImportedMesh& mesh);

/// By its extension, in any case.
bool isObjFile(const std::filesystem::path& path);

/// The command line's SCENE: at least one act. `feedback.warn` is told the factor by which an OBJ file was fitted.
std::vector<Act> openScene(const std::string& scene, const ImportOptions& options = {}, const Feedback& feedback = {});
/// Starts one of those acts. An error names `scene`, since a world refuses a little that a file's reader cannot see.
Stage startAct(const Act& act, const std::string& scene);

}  // namespace sinew::viewer
