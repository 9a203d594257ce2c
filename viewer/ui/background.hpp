// Slow work beside the window: on a thread on the desktop, and between frames in a browser.
#pragma once

#include <functional>
#include <future>

namespace sinew::viewer::ui {

/// The future holds what `work` throws. It must be kept until it is ready.
std::future<void> startInBackground(std::function<void()> work);

/// For that work to call often. Where the window shares its thread, the window gets a turn.
void yieldToWindow();

}  // namespace sinew::viewer::ui
