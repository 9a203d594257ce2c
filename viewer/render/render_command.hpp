// `sinew render`: pictures of a scene, with no display.
#pragma once

#include "stage/open.hpp"

namespace sinew::viewer {

struct PictureSize {
    int width = 1280;
    int height = 720;
};

struct RenderRequest {
    std::string scene{};     ///< SCENE
    ImportOptions import{};  ///< --proxy
    std::uint64_t steps = 0;
    /// --every K: in place of OUT.png, writes steps 0, K, 2K... and the last as OUT-0000.png, OUT-0001.png...
    std::optional<std::uint64_t> every{};
    PictureSize size{};
    Overlays overlays{};
    std::optional<SceneCamera> camera{};
    bool seeThrough = false;  ///< --see-through
    std::filesystem::path output{};
};

// The flags' values. An `Error` from these means that the command line is wrong.
/// "WxH", each from 1 to 8192.
PictureSize parsePictureSize(std::string_view text);
/// Names with commas between them.
Overlays parseOverlays(std::string_view text);
/// Six numbers with commas between them: the eye, then its target.
SceneCamera parseCamera(std::string_view text);

/// A demo's acts are drawn side by side. Throws `Error`.
void render(const RenderRequest& request, const Feedback& feedback = {});

}  // namespace sinew::viewer
