#include "window/window.hpp"

#include <sinew/error.hpp>

namespace sinew::viewer {

void openWindow(const WindowOptions& /*options*/) {
    throw Error("cannot open a window. Without a display, use `sinew run` or `sinew render`.");
}

}  // namespace sinew::viewer
