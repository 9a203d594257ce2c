// Imports an OBJ file as a skeleton body. Failures throw `Error`.
#pragma once

#include <sinew/files.hpp>

namespace sinew::viewer {

/// Which of the file's axes points up.
enum class UpAxis : std::uint8_t { Y, Z, X };

constexpr std::string_view nameOf(UpAxis axis) {
    switch (axis) {
        case UpAxis::Y:
            return "Y";
        case UpAxis::Z:
            return "Z";
        case UpAxis::X:
            return "X";
    }
    return {};
}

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

/// Also builds the proxy, which is slow, so that adding the body later is quick. Any thread may call it.
ImportedMesh importMesh(const std::filesystem::path& path, const ImportOptions& options = {},
                        const Feedback& feedback = {});

/// A scene with the mesh a little above a floor, and a camera that covers wherever it may topple.
Scene dropScene(const ImportedMesh& mesh);

/// Goes by the extension, ignoring case.
bool isObjFile(const std::filesystem::path& path);

}  // namespace sinew::viewer
