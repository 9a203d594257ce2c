#include "ui/background.hpp"

namespace sinew::viewer::ui {

std::future<void> startInBackground(std::function<void()> work) {
    return std::async(std::launch::async, std::move(work));
}

}  // namespace sinew::viewer::ui
