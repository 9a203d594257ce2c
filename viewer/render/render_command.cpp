#include "render/render_command.hpp"

#include <algorithm>
#include <charconv>
#include <sinew/internal/whole_file.hpp>

#include "render/offscreen_context.hpp"
#include "render/overlays.hpp"
#include "render/renderer.hpp"

namespace sinew::viewer {
namespace {

constexpr int kLargestSide = 8192;  // pixels
constexpr int kPaneGap = 2;         // pixels between acts
/// Marks have their nominal size in a picture this high, and keep their proportion to larger ones.
constexpr float kNominalHeight = 720;

/// The pieces between separators, without the spaces round them.
std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        std::string_view piece = text.substr(start, end - start);
        while (piece.starts_with(' ')) piece.remove_prefix(1);
        while (piece.ends_with(' ')) piece.remove_suffix(1);
        pieces.push_back(piece);
        start = end + 1;
    }
    return pieces;
}

/// Empty unless every piece is a number.
template <class Number>
std::vector<Number> numbers(std::string_view text, std::string_view separators) {
    std::vector<Number> values;
    for (const std::string_view piece : split(text, separators)) {
        const char* last = piece.data() + piece.size();
        const auto [end, error] = std::from_chars(std::to_address(piece.begin()), last, values.emplace_back());
        if (error != std::errc{} || end != last) return {};
    }
    return values;
}

std::filesystem::path framePath(const std::filesystem::path& output, std::uint64_t frame) {
    std::string number = std::to_string(frame);
    number.insert(0, 4 - std::min<std::size_t>(number.size(), 4), '0');
    std::filesystem::path path = output.parent_path() / output.stem();
    return (path += '-' + number) += output.extension();
}

/// The stages side by side, each `paneWidth` wide.
Image drawPanes(Renderer& renderer, const std::vector<Stage>& stages, const Camera& camera, int paneWidth,
                const RenderRequest& request) {
    const auto [width, height] = request.size;
    Image image{width, height};
    image.pixels.assign(static_cast<std::size_t>(std::ptrdiff_t{3} * width * height), 255);
    std::ptrdiff_t left = 0;
    for (const Stage& stage : stages) {
        const Marks marks = overlayMarks(stage, request.overlays);
        const Image pane =
            renderer.capture({.stage = &stage,
                              .camera = camera,
                              .seeThrough = request.seeThrough,
                              .marks = {&marks, 1},
                              .pixelScale = std::max(0.75F, static_cast<float>(height) / kNominalHeight)},
                             paneWidth, height);
        const std::ptrdiff_t shown = std::min<std::ptrdiff_t>(paneWidth, width - left);
        for (std::ptrdiff_t y = 0; y < height && shown > 0; ++y) {
            std::copy_n(pane.pixels.begin() + 3 * y * paneWidth, 3 * shown,
                        image.pixels.begin() + 3 * (y * width + left));
        }
        left += paneWidth + kPaneGap;
    }
    return image;
}

}  // namespace

PictureSize parsePictureSize(std::string_view text) {
    const std::vector<int> sides = numbers<int>(text, "xX");
    if (sides.size() != 2 || std::ranges::min(sides) < 1 || std::ranges::max(sides) > kLargestSide) {
        throw Error("\"" + std::string(text) + "\" is no picture size; give WxH, such as 1280x720, each from 1 to " +
                    std::to_string(kLargestSide));
    }
    return {sides[0], sides[1]};
}

Overlays parseOverlays(std::string_view text) {
    Overlays overlays;
    for (const std::string_view name : split(text, ",")) {
        if (!name.empty()) overlays.insert(overlayNamed(name));
    }
    return overlays;
}

SceneCamera parseCamera(std::string_view text) {
    const std::vector<double> v = numbers<double>(text, ",");
    if (v.size() != 6) {
        throw Error("\"" + std::string(text) +
                    "\" is no camera; give six numbers, the eye and then its target, such as " + "4,3,6,0,1,0");
    }
    const SceneCamera placement{{v[0], v[1], v[2]}, {v[3], v[4], v[5]}};
    [[maybe_unused]] const Camera checked(placement);
    return placement;
}

void render(const RenderRequest& request, const Feedback& feedback) {
    requireWritable(request.every ? framePath(request.output, 0) : request.output);
    std::vector<Stage> stages;
    for (const Act& act : openScene(request.scene, request.import, feedback)) {
        stages.push_back(startAct(act, request.scene));
    }
    const OffscreenContext context;
    Renderer renderer(feedback);

    const auto panes = static_cast<int>(stages.size());
    const int paneWidth = std::max(1, (request.size.width - (panes - 1) * (kPaneGap - 1)) / panes);
    std::optional<Camera> camera;  // Placed for the first picture, and then still.
    if (request.camera) camera.emplace(*request.camera);
    std::uint64_t frames = 0;
    for (std::uint64_t step = 0;; ++step) {
        if (step == request.steps || (request.every && step % *request.every == 0)) {
            if (!camera) camera = openingCamera(stages.front(), static_cast<double>(paneWidth) / request.size.height);
            writePng(drawPanes(renderer, stages, *camera, paneWidth, request),
                     request.every ? framePath(request.output, frames++) : request.output);
        }
        if (step == request.steps) return;
        for (Stage& stage : stages) stage.step();
    }
}

}  // namespace sinew::viewer
