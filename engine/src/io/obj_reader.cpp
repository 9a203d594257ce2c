// tinyobjloader parses faces, texture coordinates, normals and `usemtl`. It takes only the plain form of each, reads
// bad text as 0 and knows no line numbers, so it is fed one checked statement at a time, in that form.
//
// `v` is read here, because tinyobjloader's numbers are not correctly rounded (0.3 becomes 0.30000000000000004), so an
// exported mesh would not read back exactly, and its callback omits vertex colours. So is `mtllib`, because it would
// split a file name at spaces and drop its backslashes.
#include "io/obj_reader.hpp"

#include <charconv>
#include <istream>
#include <map>

#include "geometry/checks.hpp"
#include "geometry/progress.hpp"
#include "geometry/triangulation.hpp"
#include "io/format_detection.hpp"
#include "io/obj_statements.hpp"
#include "io/text_file.hpp"
#include "io/tinyobj.hpp"

namespace sinew {
namespace {

constexpr std::size_t kMaxLibraries = 1000;
constexpr std::size_t kStatementsPerReport = 50'000;

/// Statements that do not describe the surface, and are skipped without a warning.
constexpr std::array<std::string_view, 15> kIgnoredKeywords{
    "g",   "o",      "l",      "p",        "mg",       "vp",         "vc",       "bevel",
    "lod", "usemap", "maplib", "c_interp", "d_interp", "shadow_obj", "trace_obj"};

[[noreturn]] void refuseFormat(std::string_view format) {
    throw Error("this is " + std::string(format) +
                ", not a Wavefront OBJ file; give it the extension of its format, or export the model again");
}

/// Whether `word` is like "-0.25": digits with at most a leading minus sign and one point.
bool isPlainDecimal(std::string_view word) {
    if (word.starts_with('-')) word.remove_prefix(1);
    const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
    return std::ranges::count_if(word, isDigit) + (word.find('.') != std::string_view::npos ? 1 : 0) ==
           std::ssize(word);
}

/// How many statements of one kind were skipped, and the line of the first.
struct Tally {
    std::size_t count = 0;
    std::size_t firstLine = 0;

    void add(std::size_t line) {
        if (count++ == 0) firstLine = line;
    }
};

/// The stream that tinyobjloader reads, and the receiver of its callbacks. It handles each line before it asks for
/// the next, so during a callback `statements_` is still at that line.
class ObjReader final : private std::streambuf {
public:
    ObjReader(std::string_view text, const Feedback& feedback) : statements_(text), feedback_(feedback) {}

    ObjContents read() && {
        parse();
        checkFaces();
        normalizeColors();
        triangulateFaces();
        keepPolygons();
        warnOf(shortFaces_, "face with fewer than 3 corners", "faces with fewer than 3 corners");
        warnOf(unknown_, "statement that Sinew does not read", "statements that Sinew does not read");
        if (!misspelt_.empty()) {
            warnOf({.count = misspelt_.size(), .firstLine = misspelt_.begin()->second.line},
                   "unused vertex with a misspelt number", "unused vertices with a misspelt number");
        }
        return std::move(contents_);
    }

private:
    using Real = tinyobj::real_t;

    struct Polygon {
        std::uint32_t end = 0;  ///< In `corners_`.
        std::uint32_t material = 0;
        std::uint32_t smoothingGroup = kNoIndex;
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
        refuse(bad.line, inQuotes(bad.word) + " is not a number; a vertex is like \"v 1.5 0 -2\"");
    }

    void checkAtMost(std::size_t count, std::size_t limit, std::string_view what) const {
        if (count > limit) refuse("over the limit of " + std::to_string(limit) + ' ' + std::string(what));
    }

    void parse() {
        tinyobj::callback_t callbacks;
        callbacks.texcoord_cb = [](void* self, Real u, Real v, Real /*w*/) {
            auto& reader = *static_cast<ObjReader*>(self);
            reader.addAttribute(reader.contents_.attributes.uvs, {u, v});
        };
        callbacks.normal_cb = [](void* self, Real x, Real y, Real z) {
            auto& reader = *static_cast<ObjReader*>(self);
            reader.addAttribute(reader.contents_.attributes.normals, {x, y, z});
        };
        callbacks.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
            static_cast<ObjReader*>(self)->addFace({corners, static_cast<std::size_t>(count)});
        };
        callbacks.usemtl_cb = [](void* self, const char* name, int /*id*/) {
            static_cast<ObjReader*>(self)->useMaterial(name);
        };
        std::istream stream(this);
        stream.exceptions(std::ios::badbit);  // Otherwise it would swallow an `Error` from `underflow`.
        tinyobj::LoadObjWithCallback(stream, callbacks, this);
    }

    int_type underflow() override {
        for (plainLine_.clear(); plainLine_.empty(); readStatement()) {
            if (!statements_.next()) return traits_type::eof();
            if (statementCount_++ % kStatementsPerReport == 0) {
                reportProgress(feedback_, "Reading", statements_.fractionRead());
            }
        }
        plainLine_ += '\n';
        setg(plainLine_.data(), plainLine_.data(), plainLine_.data() + plainLine_.size());
        return traits_type::to_int_type(plainLine_.front());
    }

    /// Leaves `plainLine_` empty unless the statement is for tinyobjloader.
    void readStatement() {
        const std::string_view keyword = statements_.keyword();
        if (keyword == "v") return readVertex();
        if (keyword == "f" || keyword == "fo") return passFace();
        if (keyword == "vt" || keyword == "vn") return passAttribute();
        if (keyword == "mtllib") return addLibrary();
        if (keyword == "s") return readSmoothingGroup();
        if (keyword == "usemtl") {
            plainLine_.append("usemtl ").append(statements_.rest());
        } else if (std::ranges::find(kIgnoredKeywords, keyword) == kIgnoredKeywords.end()) {
            unknown_.add(statements_.line());
        }
    }

    /// "s off", "s on" or a group's number, where 0 is off.
    void readSmoothingGroup() {
        const std::string word = lowerCase(statements_.word());
        const double number = numberIn(word).value_or(word == "off" || word.empty() ? 0 : 1);
        smoothingGroup_ = number > 0 ? static_cast<std::uint32_t>(std::clamp(number, 1.0, kNoIndex - 1.0))
                                     : TriangleAttributes::kFlat;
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
                   inQuotes(word));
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

    /// Exporters write NaN for the normals of degenerate faces, so a bad value here is no error, and counts as 0.
    void passAttribute() {
        plainLine_ += statements_.keyword();
        for (std::string_view word = statements_.word(); !word.empty(); word = statements_.word()) {
            plainLine_ += ' ';
            if (isPlainDecimal(word)) {
                plainLine_ += word;
            } else {
                plainLine_ += numberText(numberIn(word).value_or(0));
            }
        }
        plainLine_ += " 0";  // tinyobjloader skips a keyword that stands alone, which would shift later indices.
    }

    template <class Vector>
    void addAttribute(std::vector<Vector>& list, Vector value) {
        checkAtMost(list.size() + 1, kMaxVertices, "normals or texture coordinates");
        for (int axis = 0; axis < Vector::length(); ++axis) {
            if (!isCoordinate(value[axis])) value[axis] = 0;
        }
        list.push_back(value);
    }

    void passFace() {
        std::size_t count = 0;
        plainLine_ += 'f';
        for (std::string_view word = statements_.word(); !word.empty(); word = statements_.word()) {
            checkAtMost(++count, kMaxCorners, "corners in one face");
            passCorner(word);
        }
        if (count < 3) shortFaces_.add(statements_.line());
    }

    /// Checks a corner and passes it on with 0 for each absent index. tinyobjloader would take any text for an index,
    /// let it overflow, and after a trailing slash take the next corner for one.
    void passCorner(std::string_view word) {
        const char* at = word.data();
        const char* const end = at + word.size();
        for (int field = 0; field < 3 && at != end; ++field) {
            if (field > 0) ++at;
            if (at != end && *at == '+') ++at;
            std::int64_t index = 0;
            const auto [next, error] = std::from_chars(at, end, index);
            if (error == std::errc::result_out_of_range || index > static_cast<std::int64_t>(kMaxVertices)) {
                refuse("the face's index " + inQuotes(word) + " is too large");
            }
            if (next != end && *next != '/') {
                refuse(inQuotes(word) + " is not a corner of a face; a corner is like 7, 7/2, 7/2/3 or 7//3");
            }
            if (field == 0) checkVertexIndex(index, word);
            plainLine_ += field == 0 ? ' ' : '/';
            const bool isAbsent = index == 0 || index < std::numeric_limits<int>::min();
            plainLine_ += isAbsent ? "0" : std::string_view(at, next);
            at = next;
        }
    }

    void checkVertexIndex(std::int64_t index, std::string_view corner) const {
        const std::size_t vertexCount = contents_.mesh.vertices.size();
        if (index == 0) refuse("the face's corner " + inQuotes(corner) + " names no vertex; indices start at 1");
        if (absoluteIndex(index, vertexCount) != kNoIndex) return;
        refuse("the face's index " + std::to_string(index) + " counts back past the first vertex; there are " +
               std::to_string(vertexCount) + " so far");
    }

    /// Counted from 0. In a file, indices count from 1, a negative one counts back from the latest, and 0 is absent.
    static std::uint32_t absoluteIndex(std::int64_t index, std::size_t countSoFar) {
        const std::int64_t position = index < 0 ? static_cast<std::int64_t>(countSoFar) + index : index - 1;
        return position < 0 ? kNoIndex : static_cast<std::uint32_t>(position);
    }

    void addFace(std::span<const tinyobj::index_t> corners) {
        if (corners.size() < 3) return;
        const std::size_t first = corners_.size();
        for (const tinyobj::index_t& corner : corners) {
            corners_.push_back({.color = absoluteIndex(corner.vertex_index, contents_.mesh.vertices.size()),
                                .uv = absoluteIndex(corner.texcoord_index, contents_.attributes.uvs.size()),
                                .normal = absoluteIndex(corner.normal_index, contents_.attributes.normals.size())});
        }
        removeRepeatedLoop(first);
        polygons_.push_back({.end = static_cast<std::uint32_t>(corners_.size()),
                             .material = material_,
                             .smoothingGroup = smoothingGroup_,
                             .line = statements_.line()});
        checkAtMost(triangleCount(), kMaxTriangles, "triangles; simplify the model");
    }

    /// A corner's colour is its vertex's, so one index serves both.
    [[nodiscard]] std::uint32_t vertexOf(std::size_t corner) const { return corners_[corner].color; }

    /// Some files close a face by repeating its first corner, or list its corners twice.
    void removeRepeatedLoop(std::size_t first) {
        std::size_t period = first + 1;
        while (period < corners_.size() && vertexOf(period) != vertexOf(first)) ++period;
        for (std::size_t i = period; i < corners_.size(); ++i) {
            if (vertexOf(i) != vertexOf(i - period + first)) return;
        }
        if (period - first >= 3) corners_.resize(period);
    }

    [[nodiscard]] std::size_t triangleCount() const { return corners_.size() - 2 * polygons_.size(); }

    void useMaterial(const char* name) {
        const auto next = static_cast<std::uint32_t>(contents_.attributes.materials.size());
        const auto [entry, isNew] = materials_.try_emplace(name, next);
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

    /// A file's colours run from 0 to 1, or from 0 to 255.
    void normalizeColors() {
        std::vector<glm::vec3>& colors = contents_.attributes.colors;
        const bool bytes = std::ranges::any_of(colors, [](const glm::vec3& color) { return largest(color) > 2; });
        for (glm::vec3& color : colors) {
            if (color.r != kUncolored) color = glm::min(color / (bytes ? 255.0F : 1.0F), 1.0F);
        }
    }

    [[nodiscard]] CornerAttributes cornerAt(std::size_t index) const {
        CornerAttributes corner = corners_[index];
        const std::vector<glm::vec3>& colors = contents_.attributes.colors;
        if (corner.color < colors.size() && colors[corner.color].r == kUncolored) corner.color = kNoIndex;
        return corner;
    }

    void triangulateFaces() {
        MeshAttributes& attributes = contents_.attributes;
        for (glm::vec3& normal : attributes.normals) normal = unitOr(normal, Vec3{0});
        const bool plain = attributes.colors.empty() && attributes.uvs.empty() && attributes.normals.empty() &&
                           materials_.empty() && smoothingGroup_ == kNoIndex;
        contents_.mesh.triangles.reserve(triangleCount());
        attributes.triangles.reserve(plain ? 0 : triangleCount());
        std::vector<Vec3> points;
        std::vector<TriangleIndices> triangles;
        std::size_t first = 0;
        for (const Polygon& polygon : polygons_) {
            points.clear();
            triangles.clear();
            for (std::size_t i = first; i < polygon.end; ++i) points.push_back(contents_.mesh.vertices[vertexOf(i)]);
            if (points.size() > kMaxCorners / 100) reportProgress(feedback_, "Reading", 1);
            triangulate(points, triangles);
            for (const auto& [a, b, c] : triangles) {
                contents_.mesh.triangles.push_back({vertexOf(first + a), vertexOf(first + b), vertexOf(first + c)});
                if (plain) continue;
                attributes.triangles.push_back(
                    {.corners = {cornerAt(first + a), cornerAt(first + b), cornerAt(first + c)},
                     .material = polygon.material,
                     .smoothingGroup = polygon.smoothingGroup});
            }
            first = polygon.end;
        }
    }

    void keepPolygons() {
        if (triangleCount() == polygons_.size()) return;
        PolygonFaces& faces = contents_.polygons;
        for (std::size_t corner = 0; corner < corners_.size(); ++corner) {
            faces.vertices.push_back(vertexOf(corner));
            if (!contents_.attributes.uvs.empty()) faces.uvs.push_back(corners_[corner].uv);
        }
        for (const Polygon& polygon : polygons_) faces.ends.push_back(polygon.end);
    }

    void warnOf(const Tally& tally, std::string_view one, std::string_view many) {
        if (tally.count == 0) return;
        contents_.warnings.push_back("skipped " + counted(tally.count, one, many) + ", starting on line " +
                                     std::to_string(tally.firstLine));
    }

    /// Marks a vertex that has no colour in a file where others do.
    static constexpr float kUncolored = -1;

    Statements statements_;
    const Feedback& feedback_;
    std::size_t statementCount_ = 0;
    std::string plainLine_;  ///< The current statement, as tinyobjloader is to read it.
    ObjContents contents_;
    std::vector<CornerAttributes> corners_;
    std::vector<Polygon> polygons_;
    std::map<std::string, std::uint32_t> materials_;
    std::uint32_t material_ = 0;
    std::uint32_t smoothingGroup_ = kNoIndex;
    std::map<std::size_t, Misspelling> misspelt_;  ///< By vertex.
    Tally shortFaces_;
    Tally unknown_;
};

}  // namespace

ObjContents parseObj(std::string bytes, const Feedback& feedback) {
    if (isBinaryStl(bytes)) refuseFormat("a binary STL file");
    const std::string text = withPlainSpacing(decodedText(std::move(bytes)));
    if (text.find_first_not_of(" \t\r\n") == std::string::npos) throw Error("the file is empty");
    if (const auto format = otherFormatOf(text)) refuseFormat(*format);
    return ObjReader(text, feedback).read();
}

}  // namespace sinew
