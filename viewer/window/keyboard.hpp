// Turns key and text events into ImGui's text input, shortcuts and held keys, on any keyboard layout.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "window/platform.hpp"

namespace sinew::viewer::ui {

/// A key that was pressed while no text was being typed.
struct Chord {
    std::string name;  ///< Such as "R", "?", "Space" or "Ctrl+Shift+Z".
    bool repeated = false;
};

/// A key that types a character is named by that character or, if the layout's label for it is not ASCII, as on the US
/// layout. A command is any other key, or any key with Ctrl.
///
/// ImGui sees a command as down for one frame, at its press and at each of the system's repeats. Its own key repeat,
/// which would count a slow frame as a long press, therefore never starts.
class Keyboard {
public:
    /// `typing`: whether a text field has the focus.
    void beginFrame(bool typing);
    /// Whether the event must wait for the next frame, so that ImGui sees every key, in order.
    [[nodiscard]] bool mustWait(const KeyEvent& key) const;
    /// Returns whether it was a command, which ends the frame's events.
    bool handle(const KeyEvent& key);
    void handle(const TextEvent& text);
    /// Releases the keys that the platform knows to be up, in case their events were dropped. Call it with no event
    /// queued.
    void synchronize();

    /// Of this frame.
    [[nodiscard]] const std::vector<Chord>& chords() const { return chords_; }
    /// The arrows, letters and digits that were down at any time in this frame, without Ctrl and not while typing.
    [[nodiscard]] const std::set<std::string>& heldKeys() const { return heldInFrame_; }

private:
    void trackHeld(const KeyEvent& key);
    void collectHeld();

    bool typing_ = false;
    bool hasText_ = false;              ///< In this frame.
    KeyEvent lastPress_{};              ///< The source of the next `TextEvent`.
    std::optional<KeyEvent> pressed_;   ///< The command that ImGui sees go down in this frame.
    std::optional<KeyEvent> released_;  ///< Likewise, go up.
    std::map<int, std::string> down_;   ///< By key code: modifiers, which have no name, and held keys.
    std::set<std::string> heldInFrame_;
    std::vector<Chord> chords_;
};

}  // namespace sinew::viewer::ui
