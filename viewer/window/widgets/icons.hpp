// Vector icons.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>

#include "window/widgets/theme.hpp"

namespace sinew::viewer::ui {

enum class Icon : std::uint8_t {
    None,
    Play,
    Pause,
    Back,
    Forward,
    Restart,
    Undo,
    Redo,
    Open,
    Save,
    Export,
    Camera,
    Frame,
    Help,
    Close,
    Arrow,
    Target,
    Plus,
    Grid,
    Globe,
    Sliders,
    Cube,
    Mesh,
    Layers,
    Collide,
    Split,
    Chart,
    File,
    Up,
    Link,
    Resize,
    Marquee,
    List,
    Flag,
    Share,
};

/// Draws in the current ImGui window, `size` units wide.
void paintIcon(Icon icon, const glm::vec2& center, float size, ImU32 color);

}  // namespace sinew::viewer::ui
