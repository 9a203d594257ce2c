#include <algorithm>
#include <sinew/internal/mesh_report.hpp>
#include <sinew/internal/polygon_mesh.hpp>
#include <sinew/internal/text.hpp>

#include "geometry/progress.hpp"
#include "io/digits.hpp"

namespace sinew {
namespace {

class ObjWriter {
public:
    void add(const std::string& name, const PolygonMesh& mesh, const Feedback& feedback = {}) {
        ProgressCounter progress(feedback, "Writing", mesh.vertices.size() + mesh.faces.count());
        std::string label = name.empty() ? "mesh" : name;
        std::ranges::replace_if(label, [](unsigned char c) { return c <= ' ' || c == '#' || c == '\\'; }, '_');
        text_ += "o " + label + '\n';
        for (const Vec3& vertex : mesh.vertices) {
            progress.advance();
            text_ += 'v';
            for (int axis = 0; axis < 3; ++axis) (text_ += ' ') += numberText(vertex[axis] + 0.0);  // never "-0"
            text_ += '\n';
        }
        for (const glm::vec2& uv : mesh.uvs) {
            appendEntries(text_ += "vt", uv);
            text_ += '\n';
        }
        for (std::size_t face = 0; face < mesh.faces.count(); ++face) {
            progress.advance();
            addFace(mesh, face == 0 ? 0 : mesh.faces.endOf(face - 1), mesh.faces.endOf(face));
        }
        firstVertex_ += mesh.vertices.size();
        firstUv_ += mesh.uvs.size();
    }

    std::string finish() && { return std::move(text_); }

private:
    /// OBJ gives texture coordinates to all of a face's corners, or to none.
    void addFace(const PolygonMesh& mesh, std::size_t first, std::size_t end) {
        const PolygonFaces& faces = mesh.faces;
        const bool hasUvs =
            !faces.uvs.empty() && std::ranges::max(std::span(faces.uvs).subspan(first, end - first)) < mesh.uvs.size();
        text_ += 'f';
        for (std::size_t corner = first; corner < end; ++corner) {
            (text_ += ' ') += std::to_string(firstVertex_ + faces.vertices[corner]);
            if (hasUvs) (text_ += '/') += std::to_string(firstUv_ + faces.uvs[corner]);
        }
        text_ += '\n';
    }

    std::string text_;
    std::size_t firstVertex_ = 1;
    std::size_t firstUv_ = 1;
};

}  // namespace

std::string objText(std::span<const NamedMesh> meshes, const Feedback& feedback) {
    ObjWriter writer;
    for (const auto& [name, mesh] : meshes) writer.add(name, polygonsOf(mesh), feedback);
    return std::move(writer).finish();
}

std::string objTextOfPolygons(std::span<const ObjObject> objects) {
    ObjWriter writer;
    for (const auto& [name, mesh] : objects) writer.add(name, mesh);
    return std::move(writer).finish();
}

}  // namespace sinew
