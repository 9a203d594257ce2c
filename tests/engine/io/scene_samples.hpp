#pragma once

#include <sinew/internal/shapes.hpp>
#include <sinew/sinew.hpp>

#include "support/temp_folder.hpp"

namespace sinew::test {

namespace fs = std::filesystem;

inline fs::path format1(const char* name) { return fs::path(SINEW_SOURCE_DIR) / "tests/engine/io/format1" / name; }

inline Scene sceneOf(std::string_view text, const Feedback& feedback = {}) {
    const TempFolder folder;
    return loadScene(folder.write("scene.json", text), feedback);
}

template <typename Source>
const Source& source(const SceneBody& body) {
    return std::get<Source>(sourceOf(body.def.shape));
}

}  // namespace sinew::test
