#include "io/shape_reader.hpp"

#include <sinew/internal/mesh_files.hpp>
#include <sinew/internal/mesh_report.hpp>
#include <sinew/internal/shapes.hpp>
#include <sinew/internal/whole_file.hpp>

#include "geometry/checks.hpp"
#include "geometry/mesh_model.hpp"
#include "geometry/piece.hpp"
#include "io/key_reader.hpp"
#include "io/mesh_file.hpp"
#include "io/scene_format.hpp"
#include "io/text_file.hpp"

namespace sinew {
namespace {

// The ranges that the shape constructors accept.
constexpr NumberRange kShapeSize{kMinShapeSize, kMaxShapeCoordinate};              ///< m, and a mesh's scale
constexpr NumberRange kHullCoordinate{-kMaxShapeCoordinate, kMaxShapeCoordinate};  ///< m

constexpr std::array<std::string_view, 13> kShapeKeys{"box",      "sphere", "capsule", "cylinder", "hull",
                                                      "compound", "mesh",   "piece",   "proxy",    "scale",
                                                      "detail",   "units",  "up"};
constexpr Words kShapeKinds = Words(kShapeKeys).first(8);
static_assert(kShapeKinds.size() == std::variant_size_v<ShapeSource>, "each kind of shape needs a key");
constexpr Words kMeshOptionKeys = Words(kShapeKeys).subspan(kShapeKinds.size());

/// The one key of `entry` that says what kind of shape it is.
JsonValue shapeKindOf(const JsonValue& entry) {
    entry.allowKeys(kShapeKeys);
    std::optional<JsonValue> kind;
    for (const std::string_view key : kShapeKinds) {
        const std::optional<JsonValue> found = entry.find(key);
        if (!found) continue;
        if (kind) found->fail("a shape has one kind only; use \"compound\" to put several together");
        kind = found;
    }
    if (!kind) entry.fail("needs one of the keys " + listed(kShapeKinds, " and "));
    for (const std::string_view key : kMeshOptionKeys) {
        const std::optional<JsonValue> option = entry.find(key);
        if (option && kind->key() != "mesh") option->fail("only a \"mesh\" shape takes this key");
    }
    return *kind;
}

/// Makes the shape unless `cache` has it. A failure is reported at `source`.
template <typename Key>
Shape cachedShape(std::map<Key, Shape>& cache, Key key, const JsonValue& source, const auto& make) {
    Shape& shape = cache[std::move(key)];
    try {
        if (shape.data() == nullptr) shape = make();
    } catch (const Error& error) {
        source.fail(error.what());
    }
    return shape;
}

Plane readPlane(const JsonValue& entry) {
    const std::vector<JsonValue> items = entry.items(4, 4, "a plane, [x, y, z, offset]");
    const Vec3 normal{items[0].number(kHullCoordinate), items[1].number(kHullCoordinate),
                      items[2].number(kHullCoordinate)};
    const double length = glm::length(normal);
    if (length < 1e-9) entry.fail("a plane's normal cannot be zero");
    // One that was saved reads back exactly.
    const double scale = std::abs(length - 1) < 1e-12 ? 1 : 1 / length;
    return {normal * scale, items[3].number(kHullCoordinate) * scale};
}

Cut readCut(const JsonValue& entry) {
    entry.allowKeys({"keep", "remove"});
    Cut cut{.removes = entry.find("remove").has_value()};
    if (cut.removes == entry.find("keep").has_value()) entry.fail("needs either \"keep\" or \"remove\"");
    for (const JsonValue& item : entry[cut.removes ? "remove" : "keep"].listOf(1, kMaxPiecePlanes, "planes"))
        cut.planes.push_back(readPlane(item));
    return cut;
}

Mesh readTriangles(const JsonValue& entry) {
    entry.allowKeys({"vertices", "triangles"});
    Mesh mesh;
    for (const JsonValue& item : entry["vertices"].listOf(3, kMaxVertices, "points"))
        mesh.vertices.push_back(item.vector(kHullCoordinate));
    const auto last = static_cast<std::uint32_t>(mesh.vertices.size() - 1);
    for (const JsonValue& item : entry["triangles"].listOf(1, kMaxTriangles, "triangles")) {
        const std::vector<JsonValue> corners = item.items(3, 3, "a triangle, [a, b, c]");
        mesh.triangles.push_back({corners[0].whole(0, last), corners[1].whole(0, last), corners[2].whole(0, last)});
    }
    return mesh;
}

}  // namespace

ShapeReader::ShapeReader(FileStore store, const std::filesystem::path& scene, Meshes meshes, const Feedback& feedback)
    : store_(std::move(store)), folders_{scene.parent_path()}, meshes_(meshes), feedback_(feedback) {
    if (!store_.isBundle())
        folders_ = {withResolvedFolder(scene).parent_path(), withLinksFollowed(scene).parent_path()};
}

Shape ShapeReader::read(const JsonValue& entry, bool isSurface) {
    const JsonValue kind = shapeKindOf(entry);
    if (kind.key() == "box") return readBox(kind);
    if (kind.key() == "sphere") return readSphere(kind);
    if (kind.key() == "hull") return readHull(kind);
    if (kind.key() == "compound") return readCompound(kind);
    if (kind.key() == "mesh") return readMesh(entry, isSurface);
    if (kind.key() == "piece") return readPiece(kind);
    return readRound(kind);
}

Shape ShapeReader::readBox(const JsonValue& size) {
    const Vec3 sides = size.vector(kShapeSize);
    return cachedShape(shapes_, ShapeKey{size.key(), {sides.x, sides.y, sides.z}, {}}, size,
                       [&] { return box(sides); });
}

Shape ShapeReader::readSphere(const JsonValue& radius) {
    const double metres = radius.number(kShapeSize);
    return cachedShape(shapes_, ShapeKey{radius.key(), {metres}, {}}, radius, [&] { return sphere(metres); });
}

Shape ShapeReader::readRound(const JsonValue& sizes) {
    sizes.allowKeys({"radius", "height"});
    const double radius = sizes["radius"].number(kShapeSize);
    const double height = sizes["height"].number(kShapeSize);
    return cachedShape(shapes_, ShapeKey{sizes.key(), {radius, height}, {}}, sizes,
                       [&] { return sizes.key() == "capsule" ? capsule(radius, height) : cylinder(radius, height); });
}

Shape ShapeReader::readHull(const JsonValue& list) {
    std::vector<Vec3> points;
    ShapeKey key{list.key(), {}, {}};
    auto& [kind, numbers, shapes] = key;
    for (const JsonValue& item : list.listOf(4, kMaxHullPoints, "points")) {
        const Vec3& point = points.emplace_back(item.vector(kHullCoordinate));
        numbers.insert(numbers.end(), {point.x, point.y, point.z});
    }
    return cachedShape(shapes_, std::move(key), list, [&] { return hull(points); });
}

Shape ShapeReader::readCompound(const JsonValue& list) {
    std::vector<ShapePart> parts;
    ShapeKey key{list.key(), {}, {}};
    auto& [kind, numbers, shapes] = key;
    for (const JsonValue& item : list.listOf(1, kMaxCompoundLeaves, "parts")) {
        item.allowKeys({"shape", "position", "orientation"});
        Pose pose;
        ValueReader::readKeys(item, pose);
        const auto& [position, rotation] = pose;
        parts.push_back({read(item["shape"]), position, rotation});
        numbers.insert(numbers.end(),
                       {position.x, position.y, position.z, rotation.x, rotation.y, rotation.z, rotation.w});
        shapes.push_back(parts.back().shape.data());
    }
    return cachedShape(shapes_, std::move(key), list, [&] { return compound(parts); });
}

/// Cut by cut, so that the pieces of one body share the work.
Shape ShapeReader::readPiece(const JsonValue& entry) {
    entry.allowKeys({"of", "cuts"});
    Shape shape = read(entry["of"]);
    for (const JsonValue& item : entry["cuts"].listOf(1, kMaxPiecePlanes, "cuts")) {
        const Cut cut = readCut(item);
        if (meshes_ == Meshes::Skip) continue;
        ShapeKey key{entry.key(), {cut.removes ? 1.0 : 0.0}, {shape.data()}};
        std::vector<double>& numbers = std::get<1>(key);
        for (const auto& [normal, offset] : cut.planes)
            numbers.insert(numbers.end(), {normal.x, normal.y, normal.z, offset});
        shape = cachedShape(shapes_, std::move(key), item, [&] { return cutShape(shape, cut); });
    }
    return shape;
}

Shape ShapeReader::readMesh(const JsonValue& entry, bool isSurface) {
    const JsonValue name = entry["mesh"];
    MeshOptions options;
    if (const auto value = entry.find("detail")) options.detail = value->number(allowed::kFraction);
    const auto scaleKey = entry.find("scale");
    const double scale = scaleKey ? scaleKey->number(kShapeSize) : 1;
    Shape original;
    if (name.kind() == JsonKind::Object) {
        original = readInlineMesh(entry, options.detail);
    } else {
        const std::filesystem::path file = readPath(name);
        if (const auto value = entry.find("proxy")) options.proxy = readPath(*value);
        if (const auto value = entry.find("units")) options.units = readEnum<LengthUnit>(*value);
        if (const auto value = entry.find("up")) options.up = readEnum<UpAxis>(*value);
        if (meshes_ == Meshes::Skip) return sphere(1);
        original = cachedShape(
            originals_, MeshFiles{utf8Of(file), utf8Of(options.proxy), options.detail, options.units, options.up}, name,
            [&] { return readMeshFile(store_, file, options, feedback_); });
        if (!isSurface && solidMeshes_.insert(original.data()).second) warnOfOpenings(original, file, feedback_);
    }
    if (scale == 1) return original;
    return cachedShape(shapes_, ShapeKey{name.key(), {scale}, {original.data()}}, *scaleKey,
                       [&] { return rescaled(original, scale); });
}

Shape ShapeReader::readInlineMesh(const JsonValue& entry, double detail) {
    for (const std::string_view key : {"units", "up"}) {
        if (entry.find(key)) entry[key].fail("only a mesh file takes this key");
    }
    std::vector<Mesh> meshes{readTriangles(entry["mesh"])};
    if (const auto value = entry.find("proxy")) meshes.push_back(readTriangles(*value));
    ShapeKey key{"triangles", {detail}, {}};
    std::vector<double>& numbers = std::get<1>(key);
    for (const Mesh& mesh : meshes) {
        numbers.insert(numbers.end(),
                       {static_cast<double>(mesh.vertices.size()), static_cast<double>(mesh.triangles.size())});
        for (const Vec3& vertex : mesh.vertices) numbers.insert(numbers.end(), {vertex.x, vertex.y, vertex.z});
        for (const TriangleIndices& corners : mesh.triangles)
            numbers.insert(numbers.end(), corners.begin(), corners.end());
    }
    return cachedShape(shapes_, std::move(key), entry["mesh"], [&] {
        auto model = std::make_shared<MeshModel>();
        model->detail = detail;
        model->surface = repaired(std::move(meshes[0]));
        if (meshes.size() > 1) model->proxy = repaired(std::move(meshes[1]));
        return meshShape(std::move(model), {}, {.detail = detail});
    });
}

std::filesystem::path ShapeReader::readPath(const JsonValue& text) {
    const std::string_view name = text.text();
    if (name.empty() || name.find('\0') != std::string_view::npos) text.mustBe("the path of a mesh file");
    std::filesystem::path& path = paths_[name];
    if (!path.empty()) return path;
    const auto within = [&](const std::filesystem::path& folder) {
        return store_.locate(folder, pathWithEitherSlash(name));
    };
    path = within(folders_.front());
    if (!store_.has(path) && store_.has(within(folders_.back()))) path = within(folders_.back());
    if (!store_.isBundle()) path = withResolvedFolder(path);
    return path;
}

}  // namespace sinew
