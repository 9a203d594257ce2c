#include "io/mesh_file.hpp"

#include <sinew/internal/mesh_report.hpp>

#include "geometry/checks.hpp"
#include "geometry/mesh_model.hpp"
#include "geometry/shape_data.hpp"
#include "io/mtl_reader.hpp"
#include "io/text_file.hpp"

namespace sinew {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kMaxObjBytes = 2048U << 20U;

fs::path absolutePath(const fs::path& path) {
    std::error_code error;
    return path.empty() ? path : fs::absolute(path, error);
}

void reportWarnings(const std::vector<std::string>& warnings, const fs::path& path, const Feedback& feedback) {
    if (!feedback.warn) return;
    for (const std::string& warning : warnings) feedback.warn(utf8Of(path) + ": " + warning);
}

/// Reads and repairs one file, and adds its warnings to `model`. They are also reported at once, except those about the
/// drawn mesh's holes and sheets. The drawn mesh supplies `model`'s attributes.
RepairedMesh readMesh(const fs::path& path, bool drawn, MeshModel& model, const Feedback& feedback) {
    std::string bytes = readFile(path, kMaxObjBytes);
    ObjContents contents;
    RepairedMesh mesh;
    try {
        contents = parseObj(std::move(bytes), feedback);
        mesh = repaired(std::move(contents.mesh), feedback);
    } catch (const Error& error) {
        throw Error(utf8Of(path) + ": " + error.what());
    }
    if (drawn) {
        readMaterials(absolutePath(path), contents);
        model.attributes = remappedAttributes(std::move(contents.attributes), mesh.origins);
    }
    contents.warnings.insert(contents.warnings.end(), mesh.repairs.begin(), mesh.repairs.end());
    reportWarnings(contents.warnings, path, feedback);
    if (!drawn) reportWarnings(mesh.openings, path, feedback);
    contents.warnings.insert(contents.warnings.end(), mesh.openings.begin(), mesh.openings.end());
    for (const std::string& warning : contents.warnings)
        model.warnings.push_back(drawn ? warning : "proxy: " + warning);
    return mesh;
}

}  // namespace

Shape readMeshFile(const fs::path& path, const MeshOptions& options, const Feedback& feedback) {
    checkSize(options.scale, utf8Of(path) + ": the scale");
    if (std::isnan(options.detail) || options.detail < 0 || options.detail > 1) {
        throw Error(utf8Of(path) + ": the detail must be from 0 to 1, not " + numberText(options.detail));
    }
    auto model = std::make_shared<MeshModel>();
    model->detail = options.detail;
    model->surface = readMesh(path, true, *model, feedback);
    if (!options.proxy.empty()) model->proxy = readMesh(options.proxy, false, *model, feedback);
    return meshShape(std::move(model), absolutePath(path),
                     {.proxy = absolutePath(options.proxy), .scale = options.scale, .detail = options.detail});
}

void warnOfOpenings(const Shape& shape, const fs::path& path, const Feedback& feedback) {
    reportWarnings(dataOf(shape).model()->surface.openings, path, feedback);
}

Shape loadMesh(const fs::path& path, const MeshOptions& options, const Feedback& feedback) {
    Shape shape = readMeshFile(path, options, feedback);
    warnOfOpenings(shape, path, feedback);
    return shape;
}

fs::path proxyBeside(const fs::path& mesh) {
    const fs::path proxy = entryIn(mesh.parent_path(), mesh.stem() += ".proxy.obj");
    std::error_code error;
    return fs::is_regular_file(proxy, error) ? proxy : fs::path();
}

}  // namespace sinew
