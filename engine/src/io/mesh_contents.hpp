// What every reader of a mesh format makes, and what they share in making it.
#pragma once

#include <map>
#include <set>
#include <sinew/internal/polygon_mesh.hpp>

#include "geometry/surface.hpp"
#include "io/file_store.hpp"

namespace sinew {

inline constexpr std::uintmax_t kMaxMeshFileBytes = std::uintmax_t{2048} << 20U;
inline constexpr std::size_t kMaxCorners = 100'000;
inline constexpr std::size_t kMaxMaterials = 100'000;
/// Of nodes within nodes.
inline constexpr int kMaxNodeDepth = 500;

/// What a file says, checked but not yet repaired.
struct MeshContents {
    Mesh mesh{};
    MeshAttributes attributes{};
    PolygonFaces polygons{};  ///< Before triangulation; empty unless the reader keeps them.
    std::vector<std::string> warnings{};
    double unit = 1;  ///< m
    UpAxis up = UpAxis::Y;
};

/// Throws `Error` if `count` is over `limit`. `what` is plural.
void checkCount(std::uint64_t count, std::size_t limit, std::string_view what);

/// Adds a face of any number of corners, each with a vertex that the mesh has. `corners` is empty, or as long.
void addFace(MeshContents& contents, std::span<const std::uint32_t> vertices,
             std::span<const CornerAttributes> corners = {}, std::uint32_t material = 0);
/// Throws `Error` unless there is a face.
void requireFaces(const MeshContents& contents);
/// Gives faces that have vertex colours, and no texture, a material that shows them in place of its colour.
void showVertexColors(MeshAttributes& attributes);

/// The files that one mesh file refers to.
class Companions {
public:
    Companions(const FileStore& store, std::filesystem::path mesh) : store_(store), mesh_(std::move(mesh)) {}

    [[nodiscard]] const FileStore& store() const { return store_; }
    [[nodiscard]] const std::filesystem::path& mesh() const { return mesh_; }

    /// As `FileStore::read`.
    std::string read(const std::filesystem::path& file, std::uintmax_t maxBytes);
    /// Null, with a warning, if it is missing or is no picture.
    std::shared_ptr<const Texture> texture(const std::filesystem::path& folder, std::string_view name);
    /// Likewise, for one that is embedded.
    std::shared_ptr<const Texture> textureFrom(std::string name, std::string bytes);
    /// Each message is kept once.
    void warn(const std::string& message);

    std::vector<std::string> warnings{};
    std::vector<std::filesystem::path> filesRead{};

private:
    const FileStore& store_;
    std::filesystem::path mesh_;
    std::map<std::filesystem::path, std::shared_ptr<const Texture>> textures_;
    std::set<std::string> warned_;
};

}  // namespace sinew
