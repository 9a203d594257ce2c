// Gives Dear ImGui the platform's size, time, keys, cursor and clipboard.
#pragma once

#include "window/platform.hpp"

namespace sinew::viewer::ui::backend {

void start();
void stop();
void beginFrame(const Platform& platform);

void send(const KeyEvent& key);
void send(const TextEvent& text);
void send(const ScrollEvent& scroll);
void send(const EnterEvent& enter);

}  // namespace sinew::viewer::ui::backend
