#include "commands/render.hpp"

#include <algorithm>
#include <sinew/internal/text.hpp>
#include <sinew/internal/whole_file.hpp>

#include "commands/stepper.hpp"
#include "demos/open_scene.hpp"
#include "media/clip_writer.hpp"
#include "render/offscreen_context.hpp"
#include "render/overlays.hpp"
#include "render/renderer.hpp"

namespace sinew::commands {
namespace {

using viewer::Camera;
using viewer::Image;
using viewer::Stage;

constexpr int kMaxImageSide = 8192;  // pixels
constexpr int kPaneGap = 2;          // pixels between scenarios
/// Debug geometry has its nominal pixel widths in an image this high, and scales with the height.
constexpr float kNominalHeight = 720;

/// Empty unless every field is a number.
template <class Number>
std::vector<Number> parseNumbers(std::string_view text, std::string_view separators) {
    std::vector<Number> values;
    for (const std::string_view field : split(text, separators)) {
        const std::optional value = numberFrom<Number>(field);
        if (!value) return {};
        values.push_back(*value);
    }
    return values;
}

std::filesystem::path framePath(const std::filesystem::path& output, std::uint64_t frame) {
    std::string number = std::to_string(frame);
    number.insert(0, 4 - std::min<std::size_t>(number.size(), 4), '0');
    std::filesystem::path path = output.parent_path() / output.stem();
    return (path += '-' + number) += output.extension();
}

/// Only a frame whose number ends an input's name is likely to be that input.
void refuseToReplaceByFrames(const std::filesystem::path& output, std::uint64_t lastFrame,
                             std::span<const std::filesystem::path> inputs) {
    for (const std::filesystem::path& input : inputs) {
        const std::string stem = withLinksFollowed(input).stem().string();
        for (const std::uint64_t frame : parseNumbers<std::uint64_t>(stem.substr(stem.rfind('-') + 1), ",")) {
            if (frame <= lastFrame) refuseToReplace(framePath(output, frame), inputs);
        }
    }
}

/// The stages side by side, each `paneWidth` wide.
Image drawPanes(viewer::Renderer& renderer, const std::vector<Stage>& stages, const Camera& camera, int paneWidth,
                const RenderOptions& options) {
    const auto [width, height] = options.size;
    Image image{width, height};
    image.pixels.assign(static_cast<std::size_t>(std::ptrdiff_t{3} * width * height), 255);
    std::ptrdiff_t left = 0;
    for (const Stage& stage : stages) {
        const viewer::DebugGeometry geometry = overlayGeometry(stage, options.overlays);
        const Image pane =
            renderer.capture({.stage = &stage,
                              .camera = camera,
                              .seeThrough = options.seeThrough,
                              .debugGeometry = {&geometry, 1},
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

ImageSize parseImageSize(std::string_view text) {
    const std::vector<int> sides = parseNumbers<int>(text, "xX");
    if (sides.size() != 2 || std::ranges::min(sides) < 1 || std::ranges::max(sides) > kMaxImageSide) {
        throw Error("\"" + std::string(text) + "\" is no picture size; give WxH, such as 1280x720, each from 1 to " +
                    std::to_string(kMaxImageSide));
    }
    return {sides[0], sides[1]};
}

SceneCamera parseCamera(std::string_view text) {
    const std::vector<double> v = parseNumbers<double>(text, ",");
    if (v.size() != 6) {
        throw Error("\"" + std::string(text) +
                    "\" is no camera; give six numbers, the eye and then its target, such as 4,3,6,0,1,0");
    }
    const SceneCamera placement{{v[0], v[1], v[2]}, {v[3], v[4], v[5]}};
    [[maybe_unused]] const Camera checked(placement);
    return placement;
}

void render(const RenderOptions& options, const Feedback& feedback) {
    const bool isClip = viewer::isClipFile(options.output);
    const bool isNumbered = options.every && !isClip && !isStream(options.output);
    const std::uint64_t every = options.every.value_or(isClip ? 1 : 0);
    requireWritable(isNumbered ? framePath(options.output, 0) : options.output);
    Stepper stepper(options.scene, feedback);
    std::vector<Stage> stages;
    for (const viewer::Scenario& scenario : openScene(options.scene, options.import, feedback)) {
        stages.push_back(startScenario(scenario, options.scene));
        if (options.steps > 0) stepper.check(stages.back());
    }
    const std::vector<std::filesystem::path> inputs = viewer::inputsOf(options.scene, stages.front());
    if (isNumbered) {
        refuseToReplaceByFrames(options.output, (options.steps + every - 1) / every, inputs);
    } else {
        refuseToReplace(options.output, inputs);
    }
    std::optional<viewer::ClipWriter> clip;
    if (isClip) {
        clip.emplace(options.output, options.size.width, options.size.height,
                     stages.front().world().settings().rate / static_cast<double>(every));
    }
    const viewer::OffscreenContext context;
    viewer::Renderer renderer(feedback);

    const auto panes = static_cast<int>(stages.size());
    const int paneWidth = std::max(1, (options.size.width - (panes - 1) * (kPaneGap - 1)) / panes);
    std::optional<Camera> camera;  // Framed for the first image, and then fixed, or following a player.
    if (options.camera) camera.emplace(*options.camera);
    std::uint64_t frames = 0;
    for (std::uint64_t step = 0;; ++step) {
        if (step == options.steps || (every > 0 && step % every == 0)) {
            if (!camera) camera = initialCamera(stages.front(), static_cast<double>(paneWidth) / options.size.height);
            if (!options.camera) followPlayer(*camera, stages.front());
            const Image image = drawPanes(renderer, stages, *camera, paneWidth, options);
            if (clip) {
                clip->add(image);
            } else {
                writePicture(image, isNumbered ? framePath(options.output, frames++) : options.output);
            }
        }
        if (step == options.steps) break;
        if (options.showsProgress && feedback.progress)
            feedback.progress("Rendering", static_cast<double>(step) / static_cast<double>(options.steps));
        for (Stage& stage : stages) stepper.step(stage);
    }
    if (clip) clip->finish();
}

}  // namespace sinew::commands
