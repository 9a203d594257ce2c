// The whole viewer but its window.
#pragma once

#include "ui/inspector.hpp"
#include "ui/library.hpp"
#include "ui/tools.hpp"

namespace sinew::viewer::ui {

struct Workbench {
    Session session{};
    Tools tools{session};
    Library library{session};
    Inspector inspector{};
};

}  // namespace sinew::viewer::ui
