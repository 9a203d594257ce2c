// The keyboard. One table both runs the keys and lists them.
#pragma once

#include "window/desk.hpp"

namespace sinew::viewer::ui {

struct Shortcut {
    std::string_view chord;    ///< As `Chord::name`.
    std::string_view meaning;  ///< Empty for a second key to the same end, which is not listed.
    std::function<void(Desk&)> run{};
    bool repeats = false;  ///< While the key is held.
};

struct ShortcutGroup {
    std::string_view name;
    std::vector<Shortcut> shortcuts;
};

/// With the mouse's gestures, which have nothing to run.
const std::vector<ShortcutGroup>& shortcutGroups();
void pressChord(Desk& desk, std::string_view chord, bool repeated = false);

/// For each of `kOverlays`.
inline constexpr std::array<std::string_view, kOverlays.size()> kOverlayKeys{"A", "C", "N", "B", "T", "P",
                                                                             "L", "O", "M", "V", "J", "I"};

void toggleOverlay(Desk& desk, Overlay overlay);

}  // namespace sinew::viewer::ui
