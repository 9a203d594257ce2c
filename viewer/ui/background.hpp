// Slow work beside the window: on a thread on the desktop, and between frames in a browser.
#pragma once

#include <functional>
#include <future>

namespace sinew::viewer::ui {

/// The future holds what `work` throws. It must be kept until it is ready. In a browser, the window gets its
/// turns when `work` calls `yieldToHost`, as the engine does.
std::future<void> startInBackground(std::function<void()> work);

}  // namespace sinew::viewer::ui
