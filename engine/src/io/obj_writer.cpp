#include <algorithm>
#include <sinew/internal/mesh_report.hpp>
#include <sinew/internal/text.hpp>

namespace sinew {

std::string objText(std::span<const NamedMesh> meshes) {
    std::string text;
    std::size_t base = 1;
    for (const auto& [name, mesh] : meshes) {
        std::string label = name.empty() ? "mesh" : name;
        std::ranges::replace_if(label, [](unsigned char c) { return c <= ' ' || c == '#' || c == '\\'; }, '_');
        text += "o " + label + '\n';
        for (const Vec3& vertex : mesh.vertices) {
            text += 'v';
            for (int axis = 0; axis < 3; ++axis) (text += ' ') += numberText(vertex[axis] + 0.0);  // never "-0"
            text += '\n';
        }
        for (const std::array<std::uint32_t, 3>& corners : mesh.triangles) {
            text += 'f';
            for (const std::uint32_t corner : corners) (text += ' ') += std::to_string(base + corner);
            text += '\n';
        }
        base += mesh.vertices.size();
    }
    return text;
}

}  // namespace sinew
