#pragma once

#include <sinew/internal/mesh_report.hpp>
#include <sinew/sinew.hpp>

#include "engine/io/obj_samples.hpp"
#include "io/text_file.hpp"
#include "support/catch.hpp"
#include "support/format_samples.hpp"
#include "support/temp_folder.hpp"

namespace sinew::test {

inline std::string seedText(const char* name) {
    return readFile(std::filesystem::path(SINEW_SOURCE_DIR) / "tests/fuzz/seeds" / name, 1U << 20U);
}

/// A folder from which meshes are loaded, and their warnings.
struct MeshFolder : TempFolder {
    Shape load(const std::string& name, std::string_view bytes, const MeshOptions& options = {}) {
        warnings.clear();
        return loadMesh(write(name, bytes), options,
                        {.warn = [this](std::string_view text) { (warnings += text) += '\n'; }});
    }

    std::string warnings;
};

inline bool spans(const Shape& shape, const Vec3& low, const Vec3& high) {
    const Aabb bounds = boundsOf(shape);
    return glm::distance(bounds.low, low) + glm::distance(bounds.high, high) < 1e-6 * glm::distance(low, high);
}

inline const Material& materialOf(const Shape& shape, std::size_t patch = 0) {
    return surfaceOf(shape).patches.at(patch).material;
}

inline bool isNear(const glm::vec3& a, const glm::vec3& b) { return glm::distance(a, b) < 2e-3F; }

}  // namespace sinew::test
