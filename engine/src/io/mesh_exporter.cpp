#include "io/mesh_exporter.hpp"

#include <sinew/internal/mesh_report.hpp>
#include <sinew/internal/text.hpp>

#include "geometry/mesh_model.hpp"
#include "geometry/progress.hpp"
#include "geometry/shape_data.hpp"
#include "io/digits.hpp"
#include "io/mtl_reader.hpp"

namespace sinew {
namespace {

/// Texture coordinates, normals and vertex colours alone need no library.
bool needsLibrary(const Surface& surface) {
    return std::ranges::any_of(surface.patches, [](const SurfacePatch& patch) {
        return patch.material != Material{.vertexColors = patch.material.vertexColors};
    });
}

/// Triangles keep their order, and positions their precision, so it reads back as the same body.
std::string objTextWithLooks(const Mesh& mesh, const Surface& surface, std::span<const std::uint32_t> places,
                             const Feedback& feedback) {
    const auto patchOf = [&](std::size_t triangle) {
        return std::ranges::upper_bound(surface.patches, 3 * places[triangle], {}, &SurfacePatch::firstIndex) - 1;
    };
    // OBJ has no way to multiply a vertex's colour by its material's, so that is done here. A vertex is written again
    // for each further colour that it has.
    struct ObjVertex {
        std::uint32_t position = 0;
        std::optional<glm::vec3> color{};
        std::uint32_t next = kNoIndex;
        bool used = false;
    };
    std::vector<ObjVertex> vertices(mesh.vertices.size());
    const auto vertexWith = [&](std::uint32_t position, const std::optional<glm::vec3>& color) {
        std::uint32_t i = position;
        while (vertices[i].used && vertices[i].color != color) {
            if (vertices[i].next == kNoIndex) {
                vertices[i].next = static_cast<std::uint32_t>(vertices.size());
                vertices.emplace_back();
            }
            i = vertices[i].next;
        }
        vertices[i] = {position, color, vertices[i].next, true};
        return i;
    };
    const bool hasLibrary = needsLibrary(surface);
    std::string faces;
    ProgressCounter progress(feedback, "Writing", mesh.triangles.size() + vertices.size() + surface.vertices.size());
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        progress.advance();
        const auto patch = patchOf(triangle);
        if (hasLibrary && (triangle == 0 || patch != patchOf(triangle - 1)))
            faces += "usemtl " + std::to_string(patch - surface.patches.begin()) + '\n';
        faces += 'f';
        for (std::size_t i = 0; i < 3; ++i) {
            const std::uint32_t drawn = surface.indices[3 * std::size_t{places[triangle]} + i];
            std::optional<glm::vec3> color;
            if (patch->material.vertexColors)
                color = surface.vertices[drawn].color * patch->material.color.value_or(glm::vec3{1});
            const std::string looks = '/' + std::to_string(drawn + 1);
            faces.append(" ")
                .append(std::to_string(vertexWith(mesh.triangles[triangle][i], color) + 1))
                .append(looks)
                .append(looks);
        }
        faces += '\n';
    }

    std::string text;
    for (const ObjVertex& vertex : vertices) {
        progress.advance();
        appendEntries(text += 'v', mesh.vertices[vertex.position]);
        if (vertex.color) appendEntries(text, *vertex.color);
        text += '\n';
    }
    for (const SurfaceVertex& vertex : surface.vertices) {
        progress.advance();
        appendEntries(text += "vt", vertex.uv);
        appendEntries(text += "\nvn", vertex.normal);
        text += '\n';
    }
    return text + faces;
}

}  // namespace

std::string hexadecimal(std::uint64_t value, std::size_t digits) {
    std::string text(digits, '0');
    for (auto digit = text.rbegin(); digit != text.rend(); ++digit, value /= 16)
        *digit = "0123456789abcdef"[value % 16];
    return text;
}

bool isPlainMesh(const Shape& shape) { return dataOf(shape).model()->attributes.triangles.empty(); }

const std::string& MeshExporter::add(const Mesh& mesh) {
    std::string& name = meshNames_[&mesh];
    if (name.empty()) {
        const NamedMesh object{"mesh", mesh};
        name = addFile("mesh", ".obj", objText({&object, 1}, feedback_));
    }
    return name;
}

const std::string& MeshExporter::addDrawn(const Shape& shape) {
    const Mesh& mesh = *std::get<MeshSource>(sourceOf(shape)).mesh;
    if (isPlainMesh(shape)) return add(mesh);
    std::string& name = meshNames_[&mesh];
    if (name.empty()) {
        const Surface& surface = surfaceOf(shape);
        const std::vector<std::uint32_t> places =
            placesInSurface(mesh.triangles.size(), dataOf(shape).model()->attributes);
        const std::string library =
            needsLibrary(surface) ? "mtllib " + addFile("materials", ".mtl", mtlText(surface)) + '\n' : "";
        name = addFile("mesh", ".obj", library + objTextWithLooks(mesh, surface, places, feedback_));
    }
    return name;
}

std::string MeshExporter::addFile(std::string_view kind, std::string_view extension, std::string bytes) {
    std::string name =
        std::string(kind) + '-' + hexadecimal(std::hash<std::string>{}(bytes), 12) + std::string(extension);
    files_[name] = std::move(bytes);
    return name;
}

std::string MeshExporter::mtlText(const Surface& surface) {
    std::string text;
    const auto addMap = [&](std::string_view keyword, const std::shared_ptr<const Texture>& texture) {
        if (!texture) return;
        std::string& name = textureNames_[texture.get()];
        if (name.empty()) name = addFile("texture", texture->extension, texture->bytes);
        text.append(keyword).append(name) += '\n';
    };
    for (std::size_t i = 0; i < surface.patches.size(); ++i) {
        const Material& material = surface.patches[i].material;
        text += "newmtl " + std::to_string(i) + '\n';
        if (material.color && !material.vertexColors) {
            appendEntries(text += "Kd", *material.color);
            text += '\n';
        }
        addMap("map_Kd ", material.texture);
        addMap("map_d ", material.opacityMap);
        text += "d " + numberText(material.opacity) + "\nsinew_wrap";
        for (const Wrap wrap : material.wrap) (text += ' ') += kWrapWords[static_cast<std::size_t>(wrap)];
        (text += "\nsinew_alpha ") += kAlphaWords[static_cast<std::size_t>(material.alphaMode)];
        text += ' ' + numberText(material.alphaCutoff) +
                (material.vertexColors && material.texture ? "\nsinew_vertex_colors\n" : "\n");
    }
    return text;
}

}  // namespace sinew
