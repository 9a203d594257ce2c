// The "shape" entries of one scene file.
#pragma once

#include <map>
#include <set>
#include <sinew/files.hpp>
#include <tuple>

#include "io/file_store.hpp"
#include "io/json_value.hpp"

namespace sinew {

/// Whether mesh files are opened. If not, each mesh is replaced by a sphere.
enum class Meshes : std::uint8_t { Read, Skip };

/// Entries that describe the same shape get the same `Shape`, and each mesh file is read once for all its scales.
class ShapeReader {
public:
    /// Mesh paths are relative to `scene`, a file of `store`.
    ShapeReader(FileStore store, const std::filesystem::path& scene, Meshes meshes, const Feedback& feedback);

    /// `isSurface` is true for the whole shape of a static body or a cloth. A mesh there keeps its holes and sheets, so
    /// they get no warning.
    Shape read(const JsonValue& entry, bool isSurface = false);

private:
    /// Identifies a shape: its kind, its numbers, and the shapes that it is made from.
    using ShapeKey = std::tuple<std::string_view, std::vector<double>, std::vector<const ShapeData*>>;
    /// The mesh, the proxy, the detail, the units and the up axis.
    using MeshFiles = std::tuple<std::string, std::string, double, std::optional<LengthUnit>, std::optional<UpAxis>>;

    Shape readBox(const JsonValue& size);
    Shape readSphere(const JsonValue& radius);
    Shape readRound(const JsonValue& sizes);
    Shape readHull(const JsonValue& list);
    Shape readCompound(const JsonValue& list);
    Shape readPiece(const JsonValue& entry);
    Shape readMesh(const JsonValue& entry, bool isSurface);
    Shape readInlineMesh(const JsonValue& entry, double detail);
    std::filesystem::path readPath(const JsonValue& text);

    FileStore store_;
    std::vector<std::filesystem::path> folders_;  ///< In which meshes are sought, in turn.
    Meshes meshes_;
    const Feedback& feedback_;
    std::map<ShapeKey, Shape> shapes_;
    std::map<MeshFiles, Shape> originals_;    ///< Meshes at their files' scale.
    std::set<const ShapeData*> solidMeshes_;  ///< Those whose openings have been warned of.
    std::map<std::string_view, std::filesystem::path> paths_;
};

}  // namespace sinew
