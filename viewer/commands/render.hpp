// `sinew render`: pictures and clips of a scene, with no display.
#pragma once

#include "stage/mesh_import.hpp"
#include "stage/overlay.hpp"

namespace sinew::commands {

struct ImageSize {
    int width = 1280;
    int height = 720;
};

struct RenderOptions {
    std::string scene{};             ///< SCENE
    viewer::ImportOptions import{};  ///< --proxy, --units and --up
    std::uint64_t steps = 0;
    /// --every K: in place of OUT.png, writes steps 0, K, 2K... and the last as OUT-0000.png, OUT-0001.png...
    /// A clip has those steps, and by default all.
    std::optional<std::uint64_t> every{};
    ImageSize size{};
    viewer::Overlays overlays{};
    std::optional<SceneCamera> camera{};
    bool seeThrough = false;  ///< --see-through
    std::filesystem::path output{};
    bool showsProgress = false;
};

// Parsers for the flags' values. An `Error` from these means that the command line is wrong.
/// "WxH", each from 1 to 8192.
ImageSize parseImageSize(std::string_view text);
/// Six numbers with commas between them: the eye, then its target.
SceneCamera parseCamera(std::string_view text);

/// A demo's scenarios are drawn side by side. Throws `Error`.
void render(const RenderOptions& options, const Feedback& feedback = {});

}  // namespace sinew::commands
