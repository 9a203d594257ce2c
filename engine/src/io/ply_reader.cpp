// PLY, as text or binary, with the colours, normals and textures that scanners and MeshLab write.
#include "geometry/checks.hpp"
#include "geometry/progress.hpp"
#include "io/byte_order.hpp"
#include "io/mesh_readers.hpp"
#include "io/obj_statements.hpp"
#include "io/ply_header.hpp"

namespace sinew {
namespace {

constexpr std::uint64_t kPlyItemsPerReport = 100'000;

/// The numbers that follow the header, in turn.
class PlyNumbers {
public:
    PlyNumbers(std::string_view bytes, const PlyHeader& header)
        : bytes_(bytes), at_(header.size), order_(header.order) {}

    double next(PlyType type) { return order_ ? nextBinary(type, *order_) : nextText(); }
    [[nodiscard]] double fractionRead() const { return static_cast<double>(at_) / static_cast<double>(bytes_.size()); }

    /// For a message: "line 12: ", if the file has lines.
    [[nodiscard]] std::string place() const {
        if (order_) return "";
        const std::string_view read = bytes_.substr(0, at_);
        return "line " + std::to_string(1 + std::max(std::ranges::count(read, '\n'), std::ranges::count(read, '\r'))) +
               ": ";
    }

private:
    double nextText() {
        while (at_ < bytes_.size() && isBlank(bytes_[at_])) ++at_;
        const std::size_t start = at_;
        while (at_ < bytes_.size() && !isBlank(bytes_[at_])) ++at_;
        if (start == at_) throw Error("the file is cut short");
        const std::string_view word = bytes_.substr(start, at_ - start);
        const std::optional<double> number = numberIn(word);
        if (!number) throw Error(inQuotes(word) + " is not a number");
        return *number;
    }

    double nextBinary(PlyType type, std::endian order) {
        const std::size_t start = at_;
        at_ += bytesIn(type);
        if (at_ > bytes_.size()) throw Error("the file is cut short");
        switch (type) {
            case PlyType::Int8:
                return numberAt<std::int8_t>(bytes_, start, order);
            case PlyType::Uint8:
                return numberAt<std::uint8_t>(bytes_, start, order);
            case PlyType::Int16:
                return numberAt<std::int16_t>(bytes_, start, order);
            case PlyType::Uint16:
                return numberAt<std::uint16_t>(bytes_, start, order);
            case PlyType::Int32:
                return numberAt<std::int32_t>(bytes_, start, order);
            case PlyType::Uint32:
                return numberAt<std::uint32_t>(bytes_, start, order);
            case PlyType::Float32:
                return numberAt<float>(bytes_, start, order);
            case PlyType::Float64:
                break;
        }
        return numberAt<double>(bytes_, start, order);
    }

    std::string_view bytes_;
    std::size_t at_;
    std::optional<std::endian> order_;
};

/// One item of an element at a time, and the places of the properties that are wanted.
class PlyItem {
public:
    using Places = std::vector<std::size_t>;

    explicit PlyItem(const PlyElement& element) : properties_(element.properties), values_(properties_.size()) {}

    /// Of the first set of names that it has all of, as lists or not. Empty if there is none.
    [[nodiscard]] Places find(std::initializer_list<std::initializer_list<std::string_view>> sets,
                              bool lists = false) const {
        for (const auto& names : sets) {
            Places places;
            for (const std::string_view name : names) {
                const auto found = std::ranges::find(properties_, name, &PlyProperty::name);
                if (found != properties_.end() && found->countType.has_value() == lists)
                    places.push_back(static_cast<std::size_t>(found - properties_.begin()));
            }
            if (places.size() == names.size()) return places;
        }
        return {};
    }
    [[nodiscard]] Places findColor() const {
        return find({{"red", "green", "blue"}, {"diffuse_red", "diffuse_green", "diffuse_blue"}, {"r", "g", "b"}});
    }

    void read(PlyNumbers& numbers) {
        for (std::size_t i = 0; i < properties_.size(); ++i) {
            const PlyProperty& property = properties_[i];
            const double count = property.countType ? numbers.next(*property.countType) : 1;
            if (!(count >= 0 && count <= kMaxVertices) || count != std::floor(count))
                throw Error("a list cannot have " + numberText(count) + " items");
            values_[i].clear();
            for (auto left = static_cast<std::size_t>(count); left > 0; --left)
                values_[i].push_back(numbers.next(property.type));
        }
    }

    [[nodiscard]] const std::vector<double>& list(const Places& places) const { return values_[places[0]]; }
    [[nodiscard]] Vec3 vector(const Places& places) const {
        Vec3 vector{0};
        for (std::size_t i = 0; i < places.size(); ++i) vector[static_cast<int>(i)] = values_[places[i]][0];
        return vector;
    }
    /// Zero if it is not finite, as some normals are.
    [[nodiscard]] Vec3 finite(const Places& places) const {
        const Vec3 value = vector(places);
        return isCoordinate(glm::length(value)) ? value : Vec3{0};
    }
    [[nodiscard]] glm::vec3 color(const Places& places) const {
        const PlyType type = properties_[places[0]].type;
        const Vec3 value = finite(places);
        const bool isFraction = type >= PlyType::Float32 && largest(value) <= 1;
        return glm::clamp(value / (isFraction ? 1.0 : type == PlyType::Uint16 ? 65535.0 : 255.0), 0.0, 1.0);
    }

private:
    const std::vector<PlyProperty>& properties_;
    std::vector<std::vector<double>> values_;
};

class PlyReader {
public:
    PlyReader(std::string_view bytes, const PlyHeader& header, const Feedback& feedback)
        : numbers_(bytes, header), feedback_(feedback) {}

    MeshContents read(const PlyHeader& header, Companions& companions) && {
        checkCount(header.textures.size(), kMaxMaterials, "textures");
        for (const std::string& name : header.textures)
            attributes().materials.push_back({{.texture = companions.texture(companions.mesh().parent_path(), name)}});
        for (const PlyElement& element : header.elements) {
            PlyItem item(element);
            if (element.name == "vertex") {
                readVertices(element, item);
            } else if (element.name == "face") {
                readFaces(element, item);
            } else if (element.name == "tristrips") {
                readStrips(element, item);
            } else if (!element.properties.empty()) {
                forEachItem(element, item, [] {});
            }
        }
        addFaces();
        showVertexColors(attributes());
        return std::move(contents_);
    }

private:
    struct Face {
        std::size_t end = 0;             ///< In `corners_`.
        std::uint32_t color = kNoIndex;  ///< In `faceColors_`.
        std::uint32_t uv = kNoIndex;     ///< Of its first corner, in `faceUvs_`.
        std::uint32_t texture = 0;
    };

    MeshAttributes& attributes() { return contents_.attributes; }

    void forEachItem(const PlyElement& element, PlyItem& item, const auto& take) {
        for (std::uint64_t i = 0; i < element.count; ++i) {
            if (i % kPlyItemsPerReport == 0) reportProgress(feedback_, "Reading", numbers_.fractionRead());
            try {
                item.read(numbers_);
                take();
            } catch (const Error& error) {
                throw Error(numbers_.place() + excerpt(element.name) + ' ' + std::to_string(i) + " of " +
                            std::to_string(element.count) + ": " + error.what());
            }
        }
    }

    void readVertices(const PlyElement& element, PlyItem& item) {
        if (!contents_.mesh.vertices.empty()) throw Error("there are two elements called \"vertex\"");
        checkCount(element.count, kMaxVertices, "vertices");
        const PlyItem::Places position = item.find({{"x", "y", "z"}});
        if (position.empty()) throw Error("a vertex needs the properties x, y and z");
        const PlyItem::Places normal = item.find({{"nx", "ny", "nz"}});
        const PlyItem::Places uv = item.find({{"s", "t"}, {"u", "v"}, {"texture_u", "texture_v"}});
        const PlyItem::Places color = item.findColor();
        forEachItem(element, item, [&] {
            checkPoint(contents_.mesh.vertices.emplace_back(item.vector(position)), "its coordinates");
            if (!normal.empty()) attributes().normals.emplace_back(unitOr(item.finite(normal), Vec3{0}));
            if (!uv.empty()) attributes().uvs.emplace_back(item.finite(uv));
            if (!color.empty()) attributes().colors.push_back(item.color(color));
        });
    }

    static PlyItem::Places findIndices(const PlyElement& element, const PlyItem& item) {
        PlyItem::Places places = item.find({{"vertex_indices"}, {"vertex_index"}}, true);
        if (places.empty() && element.count > 0) throw Error("a face needs the list \"vertex_indices\"");
        return places;
    }

    void addCorner(double index) {
        if (!(index >= 0 && index < kMaxVertices) || index != std::floor(index))
            throw Error(numberText(index) + " is no vertex's index");
        checkCount(corners_.size() + 1, kMaxVertices, "corners; simplify the model");
        corners_.push_back(static_cast<std::uint32_t>(index));
    }

    void readFaces(const PlyElement& element, PlyItem& item) {
        const PlyItem::Places indices = findIndices(element, item);
        const PlyItem::Places uvs = item.find({{"texcoord"}}, true);
        const PlyItem::Places texture = item.find({{"texnumber"}});
        const PlyItem::Places color = item.findColor();
        forEachItem(element, item, [&] {
            if (item.list(indices).size() < 3) return;
            for (const double index : item.list(indices)) addCorner(index);
            Face& face = faces_.emplace_back(Face{corners_.size()});
            if (!texture.empty())
                face.texture = static_cast<std::uint32_t>(std::clamp(item.finite(texture).x, 0.0, 1e9));
            if (!color.empty()) {
                face.color = static_cast<std::uint32_t>(faceColors_.size());
                faceColors_.push_back(item.color(color));
            }
            if (uvs.empty() || item.list(uvs).size() != 2 * item.list(indices).size()) return;
            face.uv = static_cast<std::uint32_t>(faceUvs_.size());
            for (std::size_t i = 0; i < item.list(uvs).size(); i += 2) {
                const glm::dvec2 uv{item.list(uvs)[i], item.list(uvs)[i + 1]};
                faceUvs_.emplace_back(isCoordinate(glm::length(uv)) ? uv : glm::dvec2{0});
            }
        });
    }

    /// An index of -1 starts a new strip.
    void readStrips(const PlyElement& element, PlyItem& item) {
        const PlyItem::Places indices = findIndices(element, item);
        forEachItem(element, item, [&] {
            const std::vector<double>& strip = item.list(indices);
            for (std::size_t i = 0, first = 0; i < strip.size(); ++i) {
                if (strip[i] < 0) first = i + 1;
                if (i < first + 2) continue;
                const std::size_t odd = (i - first) % 2;
                for (const std::size_t at : {i - 2 + odd, i - 1 - odd, i}) addCorner(strip[at]);
                faces_.push_back({corners_.size()});
            }
        });
    }

    /// Faces may come before their vertices, so this waits for the end of the file.
    void addFaces() {
        MeshAttributes& all = attributes();
        const auto vertexColors = static_cast<std::uint32_t>(all.colors.size());
        const auto vertexUvs = static_cast<std::uint32_t>(all.uvs.size());
        all.colors.insert(all.colors.end(), faceColors_.begin(), faceColors_.end());
        all.uvs.insert(all.uvs.end(), faceUvs_.begin(), faceUvs_.end());
        const bool isPlain = all.colors.empty() && all.uvs.empty() && all.normals.empty();
        std::vector<CornerAttributes> corners;
        std::size_t first = 0;
        for (const Face& face : faces_) {
            const std::span vertices = std::span(corners_).subspan(first, face.end - first);
            corners.clear();
            for (const std::uint32_t vertex : vertices) {
                if (vertex >= contents_.mesh.vertices.size()) {
                    throw Error("a face uses vertex " + std::to_string(vertex) +
                                ", counted from 0, but the file has only " +
                                std::to_string(contents_.mesh.vertices.size()));
                }
                if (isPlain) continue;
                CornerAttributes corner{.color = vertexColors > 0 ? vertex : face.color, .normal = vertex};
                if (vertexUvs > 0) corner.uv = vertex;
                if (face.uv != kNoIndex) corner.uv = vertexUvs + face.uv + static_cast<std::uint32_t>(corners.size());
                corners.push_back(corner);
            }
            const bool isTextured = !isPlain && corners[0].uv != kNoIndex && face.texture + 1 < all.materials.size();
            addFace(contents_, vertices, corners, isTextured ? face.texture + 1 : 0);
            first = face.end;
        }
    }

    PlyNumbers numbers_;
    const Feedback& feedback_;
    MeshContents contents_;
    std::vector<std::uint32_t> corners_;
    std::vector<Face> faces_;
    std::vector<glm::vec3> faceColors_;
    std::vector<glm::vec2> faceUvs_;
};

}  // namespace

MeshContents readPly(std::string bytes, Companions& companions, const Feedback& feedback) {
    // A text file that an editor has saved may have a byte-order mark, or be UTF-16.
    if (!bytes.starts_with("ply")) bytes = decodedText(std::move(bytes));
    if (bytes.substr(0, 64).find("ascii") != std::string::npos) bytes = withPlainSpacing(std::move(bytes));
    const PlyHeader header = plyHeaderOf(bytes);
    return PlyReader(bytes, header, feedback).read(header, companions);
}

}  // namespace sinew
