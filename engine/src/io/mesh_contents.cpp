#include "io/mesh_contents.hpp"

#include "geometry/checks.hpp"
#include "geometry/triangulation.hpp"
#include "io/format_detection.hpp"

namespace sinew {
namespace {

constexpr std::uintmax_t kMaxTextureBytes = std::uintmax_t{512} << 20U;

}  // namespace

void checkCount(std::uint64_t count, std::size_t limit, std::string_view what) {
    if (count > limit) throw Error("over the limit of " + std::to_string(limit) + ' ' + std::string(what));
}

void addFace(MeshContents& contents, std::span<const std::uint32_t> vertices, std::span<const CornerAttributes> corners,
             std::uint32_t material) {
    if (vertices.size() < 3) return;
    checkCount(vertices.size(), kMaxCorners, "corners in one face");
    checkCount(contents.mesh.triangles.size() + vertices.size() - 2, kMaxTriangles, "triangles; simplify the model");
    const auto add = [&](const TriangleIndices& places) {
        const auto [a, b, c] = places;
        contents.mesh.triangles.push_back({vertices[a], vertices[b], vertices[c]});
        if (corners.empty()) return;
        contents.attributes.triangles.resize(contents.mesh.triangles.size());
        contents.attributes.triangles.back() = {{corners[a], corners[b], corners[c]}, material};
    };
    if (vertices.size() == 3) return add({0, 1, 2});
    std::vector<Vec3> points;
    points.reserve(vertices.size());
    for (const std::uint32_t vertex : vertices) {
        checkPoint(points.emplace_back(contents.mesh.vertices[vertex]), "a mesh's vertices");
    }
    std::vector<TriangleIndices> triangles;
    triangulate(points, triangles);
    std::ranges::for_each(triangles, add);
}

void requireFaces(const MeshContents& contents) {
    if (!contents.mesh.triangles.empty()) return;
    throw Error("the file has " + counted(contents.mesh.vertices.size(), "vertex", "vertices") +
                " and no faces; export the model as a polygon mesh, or make one from its points");
}

void showVertexColors(MeshAttributes& attributes) {
    std::map<std::uint32_t, std::uint32_t> variants;
    const auto isColored = [&](const CornerAttributes& corner) { return corner.color < attributes.colors.size(); };
    for (TriangleAttributes& triangle : attributes.triangles) {
        if (std::ranges::none_of(triangle.corners, isColored) ||
            attributes.materials[triangle.material].material.texture)
            continue;
        const auto [variant, isNew] =
            variants.try_emplace(triangle.material, static_cast<std::uint32_t>(attributes.materials.size()));
        if (isNew) {
            MeshMaterial colored = attributes.materials[triangle.material];
            colored.material.color.reset();
            colored.material.vertexColors = true;
            attributes.materials.push_back(std::move(colored));
        }
        triangle.material = variant->second;
    }
}

std::string Companions::read(const std::filesystem::path& file, std::uintmax_t maxBytes) {
    filesRead.push_back(file);
    return store_.read(file, maxBytes);
}

std::shared_ptr<const Texture> Companions::texture(const std::filesystem::path& folder, std::string_view name) {
    const std::optional<std::filesystem::path> file = store_.search(folder, name);
    if (!file) {
        warn("the texture " + inQuotes(name) + " is missing");
        return nullptr;
    }
    const auto [entry, isNew] = textures_.try_emplace(*file);
    try {
        if (isNew) entry->second = textureFrom(utf8Of(file->filename()), read(*file, kMaxTextureBytes));
    } catch (const Error& error) {
        warn(error.what());
    }
    return entry->second;
}

// What is no picture is dropped, so a bundle never takes in a private file that a mesh has named as its texture.
std::shared_ptr<const Texture> Companions::textureFrom(std::string name, std::string bytes) {
    if (const std::optional<std::string_view> extension = pictureExtensionOf(bytes))
        return std::make_shared<const Texture>(Texture{std::move(name), std::string(*extension), std::move(bytes)});
    warn("the texture " + inQuotes(name) + " is not a PNG, JPEG, TGA, BMP or GIF picture");
    return nullptr;
}

void Companions::warn(const std::string& message) {
    if (warned_.insert(message).second) warnings.push_back(message);
}

}  // namespace sinew
