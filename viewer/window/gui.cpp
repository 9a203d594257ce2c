#include "window/gui.hpp"

#include <algorithm>
#include <cmath>

#include "window/imgui_backends.hpp"
#include "window/widgets/theme.hpp"

namespace sinew::viewer::ui {
namespace {

/// Latin, Greek, Cyrillic, punctuation and the minus sign. Newer versions load whatever is asked for.
constexpr std::array<ImWchar, 11> kGlyphs{0x20, 0x24F, 0x370, 0x52F, 0x1E00, 0x1EFF, 0x2010, 0x2044, 0x2212, 0x2212, 0};

/// `pixels` is the height in window units, and `density` the framebuffer pixels per unit.
void addFont(Weight weight, float pixels, [[maybe_unused]] float density) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = std::round(pixels * (SINEW_IMGUI_SCALES_FONTS ? 1 : density));
    const std::string file = fontFile(weight);
    if (file.empty()) {
        atlas.AddFontDefault(&config);
    } else {
        atlas.AddFontFromFileTTF(file.c_str(), config.SizePixels, &config, kGlyphs.data());
    }
}

Controls controlsOf(const std::set<std::string>& held) {
    const auto axis = [&](const char* positive, const char* negative) {
        return int{held.contains(positive)} - int{held.contains(negative)};
    };
    return {.forward = axis("Up", "Down"), .right = axis("Right", "Left"), .action = held.contains("Z")};
}

}  // namespace

Gui::Gui(Platform& platform) : platform_(platform), keyboard_(platform.handle()) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(platform.handle(), false);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

UnhandledInput Gui::beginFrame(float zoom) {
    ImGui_ImplOpenGL3_NewFrame();
    rescale(zoom * platform_.contentScale() / platform_.density(), platform_.density());
    UnhandledInput unhandled;
    keyboard_.beginFrame(ImGui::GetIO().WantTextInput);
    if (framesToWait_ == 0) handleEvents(unhandled);
    framesToWait_ = std::max(framesToWait_ - 1, 0);
    if (platform_.events.empty()) keyboard_.synchronize();
    unhandled.chords = keyboard_.chords();
    unhandled.heldKeys = keyboard_.heldKeys();
    unhandled.controls = controlsOf(unhandled.heldKeys);
    ImGui_ImplGlfw_NewFrame();
    feedMouse();
    ImGui::NewFrame();
    return unhandled;
}

void Gui::endFrame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Gui::rescale(float scale, float density) {
    if (scale == scale_ && density == density_) return;
    scale_ = scale;
    density_ = density;
    applyStyle(scale);
    ImGuiIO& io = ImGui::GetIO();
#if SINEW_IMGUI_SCALES_FONTS
    ImGui::GetStyle().FontSizeBase = std::round(kFonts[Font::Body].size * scale);
    if (!io.Fonts->Fonts.empty()) return;
#else
    io.FontGlobalScale = 1 / density;
    io.Fonts->Clear();
#endif
    for (const FontStyle& font : kFonts) addFont(font.weight, font.size * scale, density);
#if !SINEW_IMGUI_SCALES_FONTS
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

void Gui::handleEvents(UnhandledInput& unhandled) {
    bool moved = false;
    for (bool frameIsFull = false; !frameIsFull && !platform_.events.empty(); platform_.events.pop_front()) {
        const Event& event = platform_.events.front();
        if (const auto* key = std::get_if<KeyEvent>(&event)) {
            if (keyboard_.mustWait(*key)) break;
            frameIsFull = keyboard_.handle(*key);
        } else if (const auto* text = std::get_if<TextEvent>(&event)) {
            keyboard_.handle(*text);
        } else if (const auto* button = std::get_if<ButtonEvent>(&event)) {
            if (moved) break;
            handle(*button);
            frameIsFull = true;
        } else if (const auto* move = std::get_if<MoveEvent>(&event)) {
            mouse_ = move->to;
            moved = true;
            mouseInside_ = true;
        } else if (const auto* scroll = std::get_if<ScrollEvent>(&event)) {
            ImGui_ImplGlfw_ScrollCallback(platform_.handle(), scroll->notches.x, scroll->notches.y);
        } else if (const auto* enter = std::get_if<EnterEvent>(&event)) {
            mouseInside_ = enter->entered;
            ImGui_ImplGlfw_CursorEnterCallback(platform_.handle(), enter->entered ? 1 : 0);
        } else if (const auto* drop = std::get_if<DropEvent>(&event)) {
            unhandled.dropped.insert(unhandled.dropped.end(), drop->files.begin(), drop->files.end());
        }
    }
}

void Gui::handle(const ButtonEvent& button) {
    if (button.button < std::ssize(buttons_))
        buttons_[static_cast<std::size_t>(button.button)] = button.action == GLFW_PRESS;
}

/// Gives ImGui the mouse state as of the events handled so far. The GLFW back end would give the latest state instead.
void Gui::feedMouse() {
    ImGuiIO& io = ImGui::GetIO();
    const bool known = mouseInside_ || std::ranges::count(buttons_, true) > 0;
    const glm::vec2 at = known ? mouse_ : glm::vec2{-FLT_MAX};
#if SINEW_IMGUI_QUEUES_INPUT
    io.ConfigInputTrickleEventQueue = false;
    io.AddMousePosEvent(at.x, at.y);
    for (std::size_t i = 0; i < buttons_.size(); ++i) io.AddMouseButtonEvent(static_cast<int>(i), buttons_[i]);
#else
    io.MousePos = {at.x, at.y};
    std::ranges::copy(buttons_, io.MouseDown);
#endif
}

}  // namespace sinew::viewer::ui
