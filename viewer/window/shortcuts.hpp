// Keyboard shortcuts. One table drives both the key handling and the help dialog.
#pragma once

#include "window/editor.hpp"

namespace sinew::viewer::ui {

struct Shortcut {
    std::string_view chord;        ///< As `Chord::name`.
    std::string_view description;  ///< Empty for an alternative key, which the help omits.
    std::function<void(Editor&)> run{};
    bool repeats = false;  ///< Whether it auto-repeats while the key is held.
};

struct ShortcutGroup {
    std::string_view name;
    std::vector<Shortcut> shortcuts;
};

/// Includes the mouse gestures and the games' keys, which are listed in the help and have no action.
const std::vector<ShortcutGroup>& shortcutGroups();
void runShortcut(Editor& editor, std::string_view chord, bool repeated = false);

inline constexpr EnumTable<Overlay, std::string_view> kOverlayKeys{
    {Overlay::Aabbs, "A"},   {Overlay::Contacts, "C"},   {Overlay::Normals, "N"}, {Overlay::Pairs, "B"},
    {Overlay::Tree, "T"},    {Overlay::Particles, "P"},  {Overlay::Links, "L"},   {Overlay::Proxies, "O"},
    {Overlay::Centers, "M"}, {Overlay::Velocities, "V"}, {Overlay::Joints, "J"},  {Overlay::Islands, "I"},
    {Overlay::Strain, "E"},  {Overlay::Loads, "K"},
};

void toggleOverlay(Editor& editor, Overlay overlay);

}  // namespace sinew::viewer::ui
