#include "window/keyboard.hpp"

#include <algorithm>
#include <sinew/internal/text.hpp>
#include <utility>

#include "window/gui_backend.hpp"
#include "window/imgui_backends.hpp"

namespace sinew::viewer::ui {
namespace {

bool isModifier(int key) { return key >= GLFW_KEY_LEFT_SHIFT && key <= GLFW_KEY_RIGHT_SUPER; }

bool isControl(int key) {
    return key == GLFW_KEY_LEFT_CONTROL || key == GLFW_KEY_RIGHT_CONTROL || key == GLFW_KEY_LEFT_SUPER ||
           key == GLFW_KEY_RIGHT_SUPER;
}

bool isKeypadCharacter(int key) { return key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_EQUAL && key != GLFW_KEY_KP_ENTER; }

bool hasControl(const KeyEvent& key) { return (key.mods & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0; }

bool hasShift(const KeyEvent& key) { return (key.mods & GLFW_MOD_SHIFT) != 0; }

/// Whether this is a press or a repeat that produces no `TextEvent`.
bool isCommand(const KeyEvent& key) {
    return key.action != GLFW_RELEASE && !isModifier(key.key) &&
           (hasControl(key) || (key.key >= GLFW_KEY_ESCAPE && !isKeypadCharacter(key.key)));
}

/// Empty unless the character is ASCII.
std::string characterName(std::int64_t character) {
    if (character == ' ') return "Space";
    return character > ' ' && character < 127 ? std::string(1, upperCase(static_cast<char>(character))) : "";
}

/// What the layout puts on the key without modifiers; empty unless that is ASCII.
std::string layoutName(const KeyEvent& key) {
    const std::string label = keyLabel(key);
    return label.size() == 1 ? characterName(label[0]) : "";
}

std::string keyName(const KeyEvent& key) {
    if (key.key >= GLFW_KEY_F1 && key.key <= GLFW_KEY_F12) return "F" + std::to_string(key.key - GLFW_KEY_F1 + 1);
    if (isKeypadCharacter(key.key)) {
        constexpr std::string_view kKeypad = "0123456789./*-+ =";
        return characterName(kKeypad[static_cast<std::size_t>(key.key - GLFW_KEY_KP_0)]);
    }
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
    const std::string name = layoutName(key);
    return name.empty() ? characterName(key.key) : name;  // GLFW's codes are the US layout's characters.
}

bool isLetter(std::string_view name) { return name.size() == 1 && name[0] >= 'A' && name[0] <= 'Z'; }

bool isSymbol(std::string_view name) { return name.size() == 1 && !isLetter(name) && (name[0] < '0' || name[0] > '9'); }

/// Empty for a key that is not reported as held. The top row counts as digits even where they need Shift.
std::string heldName(const KeyEvent& key) {
    if (key.key >= GLFW_KEY_0 && key.key <= GLFW_KEY_9) return characterName(key.key);
    const std::string name = keyName(key);
    return isLetter(name) || (key.key >= GLFW_KEY_RIGHT && key.key <= GLFW_KEY_UP) ? name : "";
}

void sendToImGui(KeyEvent key, int action) {
    key.action = action;
    backend::send(key);
}

}  // namespace

void Keyboard::beginFrame(bool typing) {
    typing_ = typing;
    hasText_ = false;
    released_ = std::exchange(pressed_, std::nullopt);
    if (released_) sendToImGui(*released_, GLFW_RELEASE);
    chords_.clear();
    heldInFrame_.clear();
    collectHeld();
}

bool Keyboard::mustWait(const KeyEvent& key) const {
    return isCommand(key) && (hasText_ || (key.action == GLFW_PRESS && released_ && released_->key == key.key));
}

bool Keyboard::handle(const KeyEvent& key) {
    trackHeld(key);
    if (isModifier(key.key)) sendToImGui(key, key.action);
    if (key.action != GLFW_RELEASE) lastPress_ = key;
    if (!isCommand(key)) return false;
    // Repeats that come faster than ImGui can take them are dropped, so that none is left over after the release.
    if (typing_ && !(released_ && released_->key == key.key)) {
        sendToImGui(key, GLFW_PRESS);
        pressed_ = key;
    }
    std::string name = keyName(key);
    if (!name.empty() && (!typing_ || key.key == GLFW_KEY_ESCAPE) && (key.mods & GLFW_MOD_ALT) == 0) {
        // Shift is part of typing a symbol, such as the + over =.
        if (hasControl(key)) name.insert(0, hasShift(key) && !isSymbol(name) ? "Ctrl+Shift+" : "Ctrl+");
        chords_.push_back({name, key.action == GLFW_REPEAT});
    }
    return key.action == GLFW_PRESS || pressed_;
}

void Keyboard::handle(const TextEvent& text) {
    hasText_ = true;
    if (typing_) return backend::send(text);
    std::string name = characterName(text.codepoint);
    if (name.empty() && layoutName(lastPress_).empty()) name = characterName(lastPress_.key);
    if (!name.empty()) chords_.push_back({name, lastPress_.action == GLFW_REPEAT});
}

void Keyboard::synchronize() {
    for (const auto& [key, name] : std::map(down_)) {
        if (!isKeyDown(key)) handle(KeyEvent{key, 0, GLFW_RELEASE, 0});
    }
}

/// The platform releases every key when the window loses the focus.
void Keyboard::trackHeld(const KeyEvent& key) {
    if (key.action == GLFW_RELEASE) {
        down_.erase(key.key);
    } else if (key.action == GLFW_PRESS) {
        std::string name = typing_ || hasControl(key) ? "" : heldName(key);
        if (!name.empty() || isModifier(key.key)) down_[key.key] = std::move(name);
    }
    collectHeld();
}

void Keyboard::collectHeld() {
    if (typing_ || std::ranges::any_of(down_, [](const auto& entry) { return isControl(entry.first); })) return;
    for (const auto& [key, name] : down_) {
        if (!name.empty()) heldInFrame_.insert(name);
    }
}

}  // namespace sinew::viewer::ui
