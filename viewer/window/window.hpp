// The interactive viewer.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace sinew::viewer {

struct WindowOptions {
    std::vector<std::filesystem::path> files{};  ///< Scene files and OBJ meshes.
    std::optional<std::string> demo{};           ///< With no demo and no files, the default demo opens.
    std::filesystem::path proxy{};               ///< Collides in place of the meshes among `files`.
};

/// Opens the viewer and returns when it is closed. Throws `Error` if the demo is unknown or there is no display or
/// OpenGL. Any other failure, such as a bad file, is shown in the window.
void openWindow(const WindowOptions& options);

}  // namespace sinew::viewer
