#include "window/gui.hpp"

#include <GLFW/glfw3.h>

#if __has_include(<backends/imgui_impl_glfw.h>)
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#else
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#endif

#include <algorithm>
#include <cmath>
#include <sinew/internal/text.hpp>
#include <utility>

#include "window/widgets/theme.hpp"

#define SINEW_IMGUI_QUEUES_INPUT (IMGUI_VERSION_NUM >= 18700)
#define SINEW_IMGUI_SCALES_FONTS (IMGUI_VERSION_NUM >= 19200)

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

bool isModifier(int key) { return key >= GLFW_KEY_LEFT_SHIFT && key <= GLFW_KEY_RIGHT_SUPER; }

bool hasControl(const KeyEvent& key) { return (key.mods & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0; }

/// Whether this is a press of a key that produces no `TextEvent`.
bool isCommand(const KeyEvent& key) {
    return key.action != GLFW_RELEASE && !isModifier(key.key) && (key.key >= GLFW_KEY_ESCAPE || hasControl(key));
}

std::string keyName(const KeyEvent& key) {
    if (key.key >= GLFW_KEY_F1 && key.key <= GLFW_KEY_F12) return "F" + std::to_string(key.key - GLFW_KEY_F1 + 1);
    switch (key.key) {
        case GLFW_KEY_ESCAPE:
            return "Esc";
        case GLFW_KEY_TAB:
            return "Tab";
        case GLFW_KEY_DELETE:
        case GLFW_KEY_BACKSPACE:
            return "Delete";
        case GLFW_KEY_UP:
            return "Up";
        case GLFW_KEY_DOWN:
            return "Down";
        case GLFW_KEY_LEFT:
            return "Left";
        case GLFW_KEY_RIGHT:
            return "Right";
        default:
            break;
    }
    // Uses the layout's label for the key if that is ASCII, and otherwise the US layout's.
    const char* printed = key.key == GLFW_KEY_UNKNOWN ? nullptr : glfwGetKeyName(key.key, key.scancode);
    const int letter = printed != nullptr && printed[0] != 0 && printed[1] == 0 ? printed[0] : key.key;
    return letter > 0 && letter < 128 ? std::string(1, upperCase(static_cast<char>(letter))) : "";
}

}  // namespace

Gui::Gui(Platform& platform) : platform_(platform) {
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
    UnhandledInput unhandled = framesToWait_ > 0 ? UnhandledInput{} : handleEvents();
    framesToWait_ = std::max(framesToWait_ - 1, 0);
    const auto down = heldControls_ | std::exchange(pressedControls_, {});
    unhandled.controls = {int{down[0]} - int{down[1]}, int{down[3]} - int{down[2]}, down[4]};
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

UnhandledInput Gui::handleEvents() {
    UnhandledInput unhandled;
    bool typed = false;
    bool moved = false;
    for (bool frameIsFull = false; !frameIsFull && !platform_.events.empty(); platform_.events.pop_front()) {
        const Event& event = platform_.events.front();
        if (const auto* key = std::get_if<KeyEvent>(&event)) {
            if (isCommand(*key) && typed) break;
            handle(*key, unhandled);
            frameIsFull = isCommand(*key) && key->action == GLFW_PRESS;
        } else if (const auto* text = std::get_if<TextEvent>(&event)) {
            handle(*text, unhandled);
            typed = true;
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
    return unhandled;
}

void Gui::handle(const KeyEvent& key, UnhandledInput& unhandled) {
    const bool typing = ImGui::GetIO().WantTextInput;
    repeating_ = key.action == GLFW_REPEAT;
    trackControls(key, typing);
    if (typing || isModifier(key.key) || key.action == GLFW_RELEASE) {
        ImGui_ImplGlfw_KeyCallback(platform_.handle(), key.key, key.scancode, key.action, key.mods);
    }
    if (!isCommand(key) || (typing && key.key != GLFW_KEY_ESCAPE) || (key.mods & GLFW_MOD_ALT) != 0) return;
    std::string name = keyName(key);
    if (hasControl(key)) name.insert(0, (key.mods & GLFW_MOD_SHIFT) != 0 ? "Ctrl+Shift+" : "Ctrl+");
    unhandled.chords.push_back({name, repeating_});
}

void Gui::trackControls(const KeyEvent& key, bool typing) {
    constexpr std::array<std::string_view, 5> kNames{"Up", "Down", "Left", "Right", "Z"};
    const auto index = static_cast<std::size_t>(std::ranges::find(kNames, keyName(key)) - kNames.begin());
    if (index == kNames.size() || key.action == GLFW_REPEAT) return;
    heldControls_[index] = key.action == GLFW_PRESS && !typing && !hasControl(key);
    pressedControls_ |= heldControls_;
}

void Gui::handle(const TextEvent& text, UnhandledInput& unhandled) {
    if (ImGui::GetIO().WantTextInput) {
        ImGui_ImplGlfw_CharCallback(platform_.handle(), text.codepoint);
    } else if (text.codepoint < 128) {
        const char letter = upperCase(static_cast<char>(text.codepoint));
        unhandled.chords.push_back({letter == ' ' ? "Space" : std::string(1, letter), repeating_});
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
