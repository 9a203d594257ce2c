// sinew run: simulates a scene and prints its states, one JSON object a line.
#pragma once

#include <iosfwd>

#include "stage/mesh_import.hpp"

namespace sinew::commands {

struct RunOptions {
    std::string scene{};  ///< A scene file, a demo's name or a mesh file.
    viewer::ImportOptions import{};
    std::uint64_t steps = 0;
    std::optional<std::uint64_t> every{};  ///< Prints each multiple of this step as well as the last.
    int threads = 0;                       ///< As in `Settings`.
    std::size_t side = 1;                  ///< Which scene of a side-by-side demo, from 1.
    bool contacts = false;
    bool joints = false;
    bool events = false;
    std::filesystem::path save{};    ///< Where to write the last state as a scene, if anywhere.
    std::filesystem::path record{};  ///< Where to write the run as a glTF animation, if anywhere.
};

/// Bad input throws `Error` before `out` has had anything. If the reader of `out` goes away, the run ends there, or
/// carries on in silence when there is a file to write.
void run(const RunOptions& options, std::ostream& out, const Feedback& feedback = {});

}  // namespace sinew::commands
