#include "io/obj_reader.hpp"

#include <charconv>
#include <map>

#include "geometry/checks.hpp"
#include "geometry/triangulation.hpp"
#include "io/obj_statements.hpp"
#include "io/text_file.hpp"

namespace sinew {
namespace {

constexpr std::size_t kMaxCorners = 100'000;
constexpr std::size_t kMaxMaterials = 100'000;
constexpr std::size_t kMaxLibraries = 1000;
constexpr std::size_t kStatementsPerReport = 50'000;

/// Statements that say nothing about the surface.
constexpr std::array<std::string_view, 16> kHarmless{
    "g",     "o",   "s",      "l",      "p",        "mg",       "vp",         "vc",
    "bevel", "lod", "usemap", "maplib", "c_interp", "d_interp", "shadow_obj", "trace_obj"};

[[noreturn]] void refuseFormat(std::string_view format) {
    throw Error("this is " + std::string(format) + ", not a Wavefront OBJ file; export or download the model as OBJ");
}

/// Binary STL has a header of 80 bytes, a count, and 50 bytes for each triangle.
bool isBinaryStl(std::string_view bytes) {
    if (bytes.size() < 84) return false;
    std::uint64_t count = 0;
    for (std::size_t i = 84; i-- > 80;) count = count << 8U | static_cast<unsigned char>(bytes[i]);
    return bytes.size() == 84 + 50 * count;
}

void refuseOtherFormats(std::string_view text) {
    constexpr std::array<std::array<std::string_view, 2>, 13> kSignatures{
        {{"solid", "an STL file"},
         {"<?xml", "an XML file"},
         {"<", "an HTML web page"},
         {"ply", "a PLY file"},
         {"off", "an OFF file"},
         {"gltf", "a glTF file"},
         {"{", "a JSON file"},
         {"kaydara fbx", "an FBX file"},
         {"; fbx", "an FBX file"},
         {"pk\3\4", "a ZIP archive"},
         {"\37\302\213", "a gzip archive"},
         {"newmtl", "an MTL material library"},
         {"version https://git-lfs", "a Git LFS pointer"}}};
    const std::string head = lowerCase(text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()), 4096));
    if (head.empty()) throw Error("the file is empty");
    for (const auto& [signature, format] : kSignatures) {
        if (head.starts_with(signature)) refuseFormat(format);
    }
    const auto controls = std::ranges::count_if(head, [](unsigned char c) { return c < '\t'; });
    if (static_cast<std::size_t>(controls) > head.size() / 50 + 4) refuseFormat("binary data");
}

/// Text copied from a web page has no-break spaces, and files joined together have marks in their midst.
std::string withPlainSpacing(std::string text) {
    constexpr std::array<std::array<std::string_view, 2>, 2> kPlain{{{"\u00A0", "  "}, {"\uFEFF", "   "}}};
    for (const auto& [fancy, plain] : kPlain) {
        for (std::size_t at = text.find(fancy); at != std::string::npos; at = text.find(fancy, at))
            text.replace(at, fancy.size(), plain);
    }
    return text;
}

/// Something that happened some number of times, and where it did first.
struct Tally {
    std::size_t count = 0;
    std::size_t firstLine = 0;

    void add(std::size_t line) {
        if (count++ == 0) firstLine = line;
    }
};

class ObjParser {
public:
    explicit ObjParser(std::string_view text) : statements_(text) {}

    ObjContents run(const Feedback& feedback) && {
        for (std::size_t count = 0; statements_.next(); ++count) {
            if (count % kStatementsPerReport == 0) reportProgress(feedback, "Reading", statements_.shareRead());
            readStatement();
        }
        checkFaces();
        finishColors();
        triangulateFaces(feedback);
        warnOf(shortFaces_, "face with fewer than 3 corners", "faces with fewer than 3 corners");
        warnOf(unknown_, "statement that Sinew does not read", "statements that Sinew does not read");
        if (!misspelt_.empty()) {
            warnOf({.count = misspelt_.size(), .firstLine = misspelt_.begin()->second.line},
                   "unused vertex with a misspelt number", "unused vertices with a misspelt number");
        }
        return std::move(contents_);
    }

private:
    struct Polygon {
        std::uint32_t end = 0;  ///< In `corners_`.
        std::uint32_t material = 0;
        std::size_t line = 0;
    };

    struct Misspelling {
        std::size_t line = 0;
        std::string word;
    };

    [[noreturn]] static void refuse(std::size_t line, const std::string& cause) {
        throw Error("line " + std::to_string(line) + ": " + cause);
    }
    [[noreturn]] void refuse(const std::string& cause) const { refuse(statements_.line(), cause); }
    [[noreturn]] static void refuse(const Misspelling& bad) {
        refuse(bad.line, quotedText(bad.word) + " is not a number; a vertex is like \"v 1.5 0 -2\"");
    }

    void checkAtMost(std::size_t count, std::size_t limit, std::string_view what) const {
        if (count > limit) refuse("over the limit of " + std::to_string(limit) + ' ' + std::string(what));
    }

    void readStatement() {
        const std::string_view keyword = statements_.keyword();
        if (keyword == "v") return readVertex();
        if (keyword == "f" || keyword == "fo") return readFace();
        if (keyword == "vt") return readAttribute(contents_.attributes.uvs);
        if (keyword == "vn") return readAttribute(contents_.attributes.normals);
        if (keyword == "usemtl") return useMaterial();
        if (keyword == "mtllib") return addLibrary();
        if (std::ranges::find(kHarmless, keyword) == kHarmless.end()) unknown_.add(statements_.line());
    }

    void readVertex() {
        std::vector<Vec3>& vertices = contents_.mesh.vertices;
        checkAtMost(vertices.size() + 1, kMaxVertices, "vertices");
        Vec3 point{0};
        for (int axis = 0; axis < 3; ++axis) {
            const std::string_view word = statements_.word();
            if (word.empty())
                refuse("a vertex needs 3 numbers with spaces between, and this has " + std::to_string(axis));
            const std::optional<double> value = numberIn(word);
            if (!value) misspelt_.try_emplace(vertices.size(), Misspelling{statements_.line(), std::string(word)});
            point[axis] = value.value_or(0);
            if (isCoordinate(point[axis])) continue;
            refuse("a vertex needs finite numbers within " + numberText(kMaxShapeCoordinate) + " of zero, not " +
                   quotedText(word));
        }
        readColor();
        vertices.push_back(point);
    }

    /// One number after a position is its weight, which only curves use. Three are its colour.
    void readColor() {
        glm::vec3 color{0};
        for (int channel = 0; channel < 3; ++channel) {
            const std::string_view word = statements_.word();
            const std::optional<double> value = word.empty() ? std::nullopt : numberIn(word);
            if (!value || !isCoordinate(*value)) return;
            color[channel] = static_cast<float>(*value);
        }
        contents_.attributes.colors.resize(contents_.mesh.vertices.size(), glm::vec3{kUncolored});
        contents_.attributes.colors.push_back(glm::max(color, 0.0F));
    }

    /// Exporters write NaN for the normals of empty faces, so a bad value here only spoils its own corner.
    template <class Vector>
    void readAttribute(std::vector<Vector>& list) {
        checkAtMost(list.size() + 1, kMaxVertices, "normals or texture coordinates");
        Vector& vector = list.emplace_back(0);
        for (int axis = 0; axis < Vector::length(); ++axis) {
            const double value = numberIn(statements_.word()).value_or(0);
            if (isCoordinate(value)) vector[axis] = static_cast<float>(value);
        }
    }

    /// Takes one index, and the slash after it, from the front of `text`. Returns 0 for none.
    std::int64_t takeIndex(std::string_view& text, std::string_view corner) const {
        if (text.starts_with('+')) text.remove_prefix(1);
        std::int64_t index = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), index);
        text.remove_prefix(static_cast<std::size_t>(end - text.data()));
        if (error == std::errc::result_out_of_range || index > static_cast<std::int64_t>(kMaxVertices)) {
            refuse("the face's index " + quotedText(corner) + " is too large");
        }
        if (!text.empty() && !text.starts_with('/')) {
            refuse(quotedText(corner) + " is not a corner of a face; a corner is like 7, 7/2, 7/2/3 or 7//3");
        }
        text.remove_prefix(text.empty() ? 0 : 1);
        return index;
    }

    /// Negative indices count back from the latest.
    static std::uint32_t resolved(std::int64_t index, std::size_t countSoFar) {
        const std::int64_t position = index < 0 ? static_cast<std::int64_t>(countSoFar) + index : index - 1;
        return position < 0 ? kNoIndex : static_cast<std::uint32_t>(position);
    }

    void readCorner(std::string_view word) {
        std::string_view text = word;
        const std::int64_t vertex = takeIndex(text, word);
        const std::size_t vertexCount = contents_.mesh.vertices.size();
        if (vertex == 0) refuse("the face's corner " + quotedText(word) + " names no vertex; indices start at 1");
        CornerAttributes& corner = corners_.emplace_back(CornerAttributes{.color = resolved(vertex, vertexCount)});
        if (corner.color == kNoIndex) {
            refuse("the face's index " + std::to_string(vertex) + " counts back past the first vertex; there are " +
                   std::to_string(vertexCount) + " so far");
        }
        corner.uv = resolved(takeIndex(text, word), contents_.attributes.uvs.size());
        corner.normal = resolved(takeIndex(text, word), contents_.attributes.normals.size());
    }

    /// A corner's colour is its vertex's, so one index serves both.
    [[nodiscard]] std::uint32_t vertexOf(std::size_t corner) const { return corners_[corner].color; }

    /// Some files return to a face's first corner, or go round again.
    void dropSecondLap(std::size_t first) {
        std::size_t lap = first + 1;
        while (lap < corners_.size() && vertexOf(lap) != vertexOf(first)) ++lap;
        for (std::size_t i = lap; i < corners_.size(); ++i) {
            if (vertexOf(i) != vertexOf(i - lap + first)) return;
        }
        if (lap - first >= 3) corners_.resize(lap);
    }

    void readFace() {
        const std::size_t first = corners_.size();
        for (std::string_view word = statements_.word(); !word.empty(); word = statements_.word()) {
            checkAtMost(corners_.size() - first + 1, kMaxCorners, "corners in one face");
            readCorner(word);
        }
        if (corners_.size() - first < 3) {
            shortFaces_.add(statements_.line());
            corners_.resize(first);
            return;
        }
        dropSecondLap(first);
        polygons_.push_back(
            {.end = static_cast<std::uint32_t>(corners_.size()), .material = material_, .line = statements_.line()});
        checkAtMost(triangleCount(), kMaxTriangles, "triangles; simplify the model");
    }

    [[nodiscard]] std::size_t triangleCount() const { return corners_.size() - 2 * polygons_.size(); }

    void useMaterial() {
        const auto next = static_cast<std::uint32_t>(contents_.attributes.materials.size());
        const auto [entry, isNew] = materials_.try_emplace(std::string(statements_.rest()), next);
        material_ = entry->second;
        if (!isNew) return;
        checkAtMost(next, kMaxMaterials, "materials");
        contents_.attributes.materials.emplace_back();
        contents_.materialNames.push_back(entry->first);
    }

    void addLibrary() {
        std::vector<std::string>& libraries = contents_.libraries;
        if (std::ranges::find(libraries, statements_.rest()) == libraries.end())
            libraries.emplace_back(statements_.rest());
        checkAtMost(libraries.size(), kMaxLibraries, "material libraries");
    }

    /// Faces may come before their vertices, so this waits for the end of the file.
    void checkFaces() const {
        const std::size_t vertexCount = contents_.mesh.vertices.size();
        if (polygons_.empty()) {
            throw Error("the file has " + counted(vertexCount, "vertex", "vertices") +
                        " and no faces (lines like \"f 1 2 3\"); export the model as a polygon mesh");
        }
        std::size_t corner = 0;
        for (const Polygon& polygon : polygons_) {
            for (; corner < polygon.end; ++corner) {
                if (const auto bad = misspelt_.find(vertexOf(corner)); bad != misspelt_.end()) refuse(bad->second);
                if (vertexOf(corner) < vertexCount) continue;
                refuse(polygon.line, "the face uses vertex " + std::to_string(vertexOf(corner) + 1) +
                                         ", but the file has only " + std::to_string(vertexCount));
            }
        }
    }

    /// Colours run to 1 or to 255.
    void finishColors() {
        std::vector<glm::vec3>& colors = contents_.attributes.colors;
        const bool bytes = std::ranges::any_of(colors, [](const glm::vec3& color) { return largest(color) > 2; });
        for (glm::vec3& color : colors) {
            color = color.r == kUncolored ? glm::vec3{1} : glm::min(color / (bytes ? 255.0F : 1.0F), 1.0F);
        }
    }

    void triangulateFaces(const Feedback& feedback) {
        MeshAttributes& attributes = contents_.attributes;
        for (glm::vec3& normal : attributes.normals) normal = unitOr(normal, Vec3{0});
        const bool plain =
            attributes.colors.empty() && attributes.uvs.empty() && attributes.normals.empty() && materials_.empty();
        contents_.mesh.triangles.reserve(triangleCount());
        attributes.triangles.reserve(plain ? 0 : triangleCount());
        std::vector<Vec3> points;
        std::vector<TriangleIndices> triangles;
        std::size_t first = 0;
        for (const Polygon& polygon : polygons_) {
            points.clear();
            triangles.clear();
            for (std::size_t i = first; i < polygon.end; ++i) points.push_back(contents_.mesh.vertices[vertexOf(i)]);
            if (points.size() > kMaxCorners / 100) reportProgress(feedback, "Reading", 1);
            triangulate(points, triangles);
            for (const auto& [a, b, c] : triangles) {
                contents_.mesh.triangles.push_back({vertexOf(first + a), vertexOf(first + b), vertexOf(first + c)});
                if (plain) continue;
                attributes.triangles.push_back(
                    {.corners = {corners_[first + a], corners_[first + b], corners_[first + c]},
                     .material = polygon.material});
            }
            first = polygon.end;
        }
    }

    void warnOf(const Tally& tally, std::string_view one, std::string_view many) {
        if (tally.count == 0) return;
        contents_.warnings.push_back("skipped " + counted(tally.count, one, many) + ", starting on line " +
                                     std::to_string(tally.firstLine));
    }

    static constexpr float kUncolored = -1;

    Statements statements_;
    ObjContents contents_;
    std::vector<CornerAttributes> corners_;
    std::vector<Polygon> polygons_;
    std::map<std::string, std::uint32_t> materials_;
    std::uint32_t material_ = 0;
    std::map<std::size_t, Misspelling> misspelt_;  ///< By vertex.
    Tally shortFaces_;
    Tally unknown_;
};

}  // namespace

ObjContents parseObj(std::string bytes, const Feedback& feedback) {
    if (isBinaryStl(bytes)) refuseFormat("a binary STL file");
    const std::string text = withPlainSpacing(decodedText(std::move(bytes)));
    refuseOtherFormats(text);
    return ObjParser(text).run(feedback);
}

}  // namespace sinew
