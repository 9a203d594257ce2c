// sinew inspect: a report on a mesh and the body made from it.
#pragma once

#include <iosfwd>
#include <sinew/files.hpp>

namespace sinew::commands {

struct InspectOptions {
    std::filesystem::path mesh{};
    std::filesystem::path proxy{};       ///< By default NAME.proxy.obj, if there is one beside the mesh.
    std::filesystem::path writeProxy{};  ///< Where to write the convex parts as an OBJ file, if anywhere.
    double detail = 0.5;                 ///< As in `MeshOptions`.
    bool json = false;
    std::optional<LengthUnit> units{};
    std::optional<UpAxis> up{};
};

/// Prints the report to `out`, and warnings and progress to `messages`. On an `Error`, `out` has had nothing.
void inspect(const InspectOptions& options, std::ostream& out, std::ostream& messages);

}  // namespace sinew::commands
