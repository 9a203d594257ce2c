// Resolves the command line's SCENE: a scene file, an OBJ file or a demo's name. Failures throw `Error`.
#pragma once

#include "stage/mesh_import.hpp"
#include "stage/stage.hpp"

namespace sinew::viewer {

/// Returns at least one scenario. `feedback.warn` is told the factor by which an OBJ file was scaled.
std::vector<Scenario> openScene(const std::string& scene, const ImportOptions& options = {},
                                const Feedback& feedback = {});

/// Starts one of those scenarios. Errors are prefixed with `scene`, since a world rejects some values that a file's
/// reader accepts.
Stage startScenario(const Scenario& scenario, const std::string& scene);

}  // namespace sinew::viewer
