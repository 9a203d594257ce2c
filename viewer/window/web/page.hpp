// The page that holds the viewer: the object that web/site/main.js gives the module.
#pragma once

#include <emscripten/val.h>

namespace sinew::viewer::ui {

inline emscripten::val page() { return emscripten::val::module_property("page"); }

}  // namespace sinew::viewer::ui
