// Resolves the command line's SCENE: a scene file, a mesh file or a demo's name. Failures throw `Error`.
#pragma once

#include "stage/mesh_import.hpp"
#include "stage/stage.hpp"

namespace sinew::viewer {

/// Returns at least one scenario. `feedback.warn` is told the factor by which a mesh file was scaled.
std::vector<Scenario> openScene(const std::string& scene, const ImportOptions& options = {},
                                const Feedback& feedback = {});

/// Starts one of those scenarios. Errors are prefixed with `scene`, since a world rejects some values that a file's
/// reader accepts.
Stage startScenario(const Scenario& scenario, const std::string& scene);

/// `scene`, and the files that its stage was read from.
std::vector<std::filesystem::path> inputsOf(const std::string& scene, const Stage& stage);

}  // namespace sinew::viewer
