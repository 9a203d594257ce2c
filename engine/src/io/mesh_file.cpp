#include "io/mesh_file.hpp"

#include <sinew/internal/enum_table.hpp>
#include <sinew/internal/mesh_files.hpp>
#include <sinew/internal/mesh_report.hpp>

#include "geometry/checks.hpp"
#include "geometry/mesh_model.hpp"
#include "geometry/shape_data.hpp"
#include "io/mesh_readers.hpp"
#include "io/mtl_reader.hpp"

namespace sinew {
namespace {

namespace fs = std::filesystem;

constexpr EnumTable<LengthUnit, double> kMetresIn{{LengthUnit::Metre, 1},
                                                  {LengthUnit::Centimetre, 0.01},
                                                  {LengthUnit::Millimetre, 0.001},
                                                  {LengthUnit::Inch, 0.0254}};

/// The quarter turn that takes this axis to y.
Mat3 uprightFrom(UpAxis up) {
    if (up == UpAxis::Z) return {1, 0, 0, 0, 0, -1, 0, 1, 0};
    return up == UpAxis::X ? Mat3{0, 1, 0, -1, 0, 0, 0, 0, 1} : Mat3{1};
}

fs::path absolutePath(const fs::path& path) {
    std::error_code error;
    return path.empty() ? path : fs::absolute(path, error);
}

void reportWarnings(const std::vector<std::string>& warnings, const fs::path& path, const Feedback& feedback) {
    if (!feedback.warn) return;
    for (const std::string& warning : warnings) feedback.warn(utf8Of(path) + ": " + warning);
}

/// A file of any other extension is read as OBJ.
MeshContents contentsOf(std::string bytes, Companions& companions, bool drawn, const Feedback& feedback) {
    const std::string extension = extensionOf(companions.mesh());
    if (!isMeshFile(companions.mesh()) || extension == ".obj") {
        ObjContents contents = parseObj(std::move(bytes), feedback);
        if (drawn) readMaterials(contents, companions);
        return std::move(static_cast<MeshContents&>(contents));
    }
    if (bytes.empty()) throw Error("the file is empty");
    if (bytes.starts_with("version https://git-lfs"))
        throw Error("this is a Git LFS pointer; download the model itself");
    if (extension == ".stl") return readStl(std::move(bytes), feedback);
    if (extension == ".ply") return readPly(std::move(bytes), companions, feedback);
    if (extension == ".3mf") return read3mf(std::move(bytes), companions, feedback);
    const AssimpFormat format = extension == ".fbx"   ? AssimpFormat::Fbx
                                : extension == ".dae" ? AssimpFormat::Collada
                                                      : AssimpFormat::Gltf;
    return readWithAssimp(format, std::move(bytes), companions, feedback);
}

/// `transform` is a rotation times a factor.
void transformContents(MeshContents& contents, const Mat3& transform) {
    if (transform == Mat3{1}) return;
    for (Vec3& vertex : contents.mesh.vertices) vertex = transform * vertex;
    for (glm::vec3& normal : contents.attributes.normals) normal = unitOr(transform * Vec3(normal), Vec3{0});
}

/// The file's polygons if the reader kept them, and otherwise its triangles.
PolygonFaces takeFaces(MeshContents& contents) {
    PolygonFaces faces = std::move(contents.polygons);
    if (faces.vertices.empty()) {
        for (const TriangleIndices& corners : contents.mesh.triangles)
            faces.vertices.insert(faces.vertices.end(), corners.begin(), corners.end());
        for (const TriangleAttributes& triangle : contents.attributes.triangles) {
            if (contents.attributes.uvs.empty()) break;
            for (const CornerAttributes& corner : triangle.corners) faces.uvs.push_back(corner.uv);
        }
    }
    for (std::vector<std::uint32_t>* list : {&faces.vertices, &faces.uvs, &faces.ends}) list->shrink_to_fit();
    return faces;
}

/// STL has no shared vertices, and Assimp separates those of FBX and COLLADA.
bool isReadAsSoup(const fs::path& file) {
    const std::string extension = extensionOf(file);
    return extension == ".stl" || extension == ".fbx" || extension == ".dae";
}

/// Builds a model from its mesh file, and then from its proxy's.
class ModelReader {
public:
    ModelReader(const FileStore& store, const MeshOptions& options, const Feedback& feedback)
        : store_(store), options_(options), feedback_(feedback) {}

    std::shared_ptr<const MeshModel> read(const fs::path& path) && {
        model_->detail = options_.detail;
        model_->surface = readMesh(path, true);
        if (!options_.proxy.empty()) model_->proxy = readMesh(options_.proxy, false);
        return std::move(model_);
    }

private:
    RepairedMesh readMesh(const fs::path& path, bool drawn) {
        Companions companions(store_, store_.isBundle() ? path : absolutePath(path));
        std::string bytes = companions.read(path, kMaxMeshFileBytes);
        MeshContents contents;
        RepairedMesh mesh;
        try {
            contents = contentsOf(std::move(bytes), companions, drawn, feedback_);
            requireFaces(contents);
            checkSize(contents.unit, "the file's unit");
            if (drawn) model_->correction = correctionFor(contents);
            transformContents(contents, model_->correction * uprightFrom(contents.up) * contents.unit);
            if (!contents.attributes.triangles.empty())
                contents.attributes.triangles.resize(contents.mesh.triangles.size());
            mesh = repaired(contents.mesh, feedback_);
        } catch (const Error& error) {
            throw Error(utf8Of(path) + ": " + error.what());
        }
        if (drawn) {
            SourceTopology source = sourceTopologyOf(contents.mesh, takeFaces(contents), mesh);
            source.isSoup = store_.isBundle() || isReadAsSoup(path);
            model_->source = std::move(source);
            model_->attributes = remappedAttributes(std::move(contents.attributes), mesh.origins);
        }
        if (!store_.isBundle())
            std::ranges::transform(companions.filesRead, std::back_inserter(model_->files), absolutePath);

        std::vector<std::string> warnings = std::move(contents.warnings);
        if (drawn) warnings.insert(warnings.end(), companions.warnings.begin(), companions.warnings.end());
        // Most formats repeat a vertex at each seam or crease, as do the files of a bundle.
        const bool hasSeams = store_.isBundle() || (isMeshFile(path) && extensionOf(path) != ".obj");
        warnings.insert(warnings.end(), mesh.repairs.begin() + (hasSeams && mesh.welded > 0 ? 1 : 0),
                        mesh.repairs.end());
        report(path, std::move(warnings), mesh, drawn);
        return mesh;
    }

    [[nodiscard]] Mat3 correctionFor(const MeshContents& contents) const {
        const double factor = options_.units ? kMetresIn[*options_.units] / contents.unit : 1;
        return uprightFrom(options_.up.value_or(contents.up)) * glm::transpose(uprightFrom(contents.up)) * factor;
    }

    /// The model keeps them all. Those about the drawn mesh's holes and sheets are not yet reported.
    void report(const fs::path& path, std::vector<std::string> warnings, const RepairedMesh& mesh, bool drawn) {
        reportWarnings(warnings, path, feedback_);
        if (!drawn) reportWarnings(mesh.openings, path, feedback_);
        warnings.insert(warnings.end(), mesh.openings.begin(), mesh.openings.end());
        for (const std::string& warning : warnings) model_->warnings.push_back(drawn ? warning : "proxy: " + warning);
    }

    const FileStore& store_;
    const MeshOptions& options_;
    const Feedback& feedback_;
    std::shared_ptr<MeshModel> model_ = std::make_shared<MeshModel>();
};

}  // namespace

Shape readMeshFile(const FileStore& store, const fs::path& path, const MeshOptions& options, const Feedback& feedback) {
    checkSize(options.scale, utf8Of(path) + ": the scale");
    if (std::isnan(options.detail) || options.detail < 0 || options.detail > 1) {
        throw Error(utf8Of(path) + ": the detail must be from 0 to 1, not " + numberText(options.detail));
    }
    if (nameOf(options.units.value_or(LengthUnit::Metre)).empty() || nameOf(options.up.value_or(UpAxis::Y)).empty())
        throw Error(utf8Of(path) + ": the units and the up axis must be values of their enums");
    MeshOptions kept = options;
    kept.proxy = store.isBundle() ? fs::path() : absolutePath(options.proxy);
    return meshShape(ModelReader(store, options, feedback).read(path),
                     store.isBundle() ? fs::path() : absolutePath(path), std::move(kept));
}

void warnOfOpenings(const Shape& shape, const fs::path& path, const Feedback& feedback) {
    reportWarnings(dataOf(shape).model()->surface.openings, path, feedback);
}

Shape loadMesh(const fs::path& path, const MeshOptions& options, const Feedback& feedback) {
    Shape shape = readMeshFile({}, path, options, feedback);
    warnOfOpenings(shape, path, feedback);
    return shape;
}

std::string extensionOf(const fs::path& file) { return lowerCase(utf8Of(file.extension())); }

bool isMeshFile(const fs::path& file) { return std::ranges::count(kMeshExtensions, extensionOf(file)) > 0; }

fs::path proxyBeside(const fs::path& mesh) {
    const fs::path proxy = entryIn(mesh.parent_path(), mesh.stem() += ".proxy.obj");
    std::error_code error;
    return fs::is_regular_file(proxy, error) ? proxy : fs::path();
}

Mesh proxyForFile(const Shape& shape) {
    const Mat3 undo =
        glm::inverse(dataOf(shape).model()->correction) / std::get<MeshSource>(sourceOf(shape)).options.scale;
    Mesh parts = proxyOf(shape);
    for (Vec3& vertex : parts.vertices) vertex = undo * vertex;
    return parts;
}

std::vector<fs::path> filesOf(const Shape& shape) {
    std::vector<fs::path> files;
    if (shape.data() == nullptr) return files;
    forEachLeaf(dataOf(shape), {}, [&](const ShapeData& leaf, const Pose& /*pose*/) {
        if (const auto* piece = std::get_if<PieceSource>(&leaf.source()))
            std::ranges::copy(filesOf(piece->whole), std::back_inserter(files));
        if (leaf.model()) std::ranges::copy(leaf.model()->files, std::back_inserter(files));
    });
    return files;
}

}  // namespace sinew
