// The interactive viewer.
#pragma once

#include "stage/mesh_import.hpp"

namespace sinew::viewer {

struct WindowOptions {
    std::vector<std::filesystem::path> files{};  ///< Scene files, bundles and meshes.
    std::optional<std::string> demo{};           ///< With no demo and no files, the default demo opens.
    ImportOptions import{};                      ///< For the meshes among `files`.
    std::filesystem::path
        recoveryFolder{};  ///< Where unsaved work is kept for after a crash. `openWindow` has a default.
};

/// Opens the viewer and returns when it is closed. Throws `Error` if the demo is unknown or there is no display or
/// OpenGL. Any other failure, such as a bad file, is shown in the window.
void openWindow(const WindowOptions& options);

}  // namespace sinew::viewer
