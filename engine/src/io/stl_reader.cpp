// STL, as text or binary. Its normals are often zero or wrong, so they are not read.
#include "geometry/checks.hpp"
#include "geometry/progress.hpp"
#include "io/byte_order.hpp"
#include "io/format_detection.hpp"
#include "io/mesh_readers.hpp"
#include "io/obj_statements.hpp"

namespace sinew {
namespace {

constexpr std::size_t kStlHeaderBytes = 84;
constexpr std::size_t kStlFacetBytes = 50;
constexpr std::size_t kFacetsPerReport = 100'000;

/// Five bits for each channel. Materialise Magics has "COLOR=" in its header, puts red lowest, and sets the top bit for
/// the header's colour. VisCAM puts blue lowest, and sets that bit for a colour.
std::optional<glm::vec3> facetColorOf(std::uint16_t bits, const std::optional<glm::vec3>& headerColor) {
    const glm::vec3 channels = glm::vec3(glm::uvec3{bits & 31U, bits >> 5U & 31U, bits >> 10U & 31U}) / 31.0F;
    const bool isSet = bits >= 0x8000;
    if (headerColor) return isSet || bits == 0 ? *headerColor : channels;
    return isSet ? std::optional(glm::vec3{channels.z, channels.y, channels.x}) : std::nullopt;
}

MeshContents readBinaryStl(std::string_view bytes, const Feedback& feedback) {
    if (bytes.size() < kStlHeaderBytes) throw Error("the file is too short to be an STL file");
    const auto count = numberAt<std::uint32_t>(bytes, 80);
    const std::size_t held = (bytes.size() - kStlHeaderBytes) / kStlFacetBytes;
    if (count > held) {
        throw Error("the file is cut short, or is no STL file: it claims " + counted(count, "triangle", "triangles") +
                    ", and has room for " + std::to_string(held));
    }
    checkCount(count, kMaxTriangles, "triangles; simplify the model");
    std::optional<glm::vec3> headerColor;
    if (const std::size_t at = bytes.substr(0, 77).find("COLOR="); at != std::string_view::npos) {
        const auto channel = [&](std::size_t i) { return numberAt<std::uint8_t>(bytes, at + 6 + i); };
        headerColor = glm::vec3{channel(0), channel(1), channel(2)} / 255.0F;
    }

    MeshContents contents;
    if (held > count)
        contents.warnings.push_back("skipped " +
                                    std::to_string(bytes.size() - kStlHeaderBytes - count * kStlFacetBytes) +
                                    " bytes after the triangles that the file counts");
    contents.mesh.vertices.reserve(std::size_t{3} * count);
    for (std::uint32_t facet = 0; facet < count; ++facet) {
        if (facet % kFacetsPerReport == 0) reportProgress(feedback, "Reading", static_cast<double>(facet) / count);
        const std::string_view own = bytes.substr(kStlHeaderBytes + facet * kStlFacetBytes, kStlFacetBytes);
        for (std::size_t at = 12; at < 48; at += 12) {
            contents.mesh.vertices.emplace_back(numberAt<float>(own, at), numberAt<float>(own, at + 4),
                                                numberAt<float>(own, at + 8));
        }
        const std::optional<glm::vec3> color = facetColorOf(numberAt<std::uint16_t>(own, 48), headerColor);
        const CornerAttributes corner{.color = static_cast<std::uint32_t>(contents.attributes.colors.size())};
        const std::array corners{corner, corner, corner};
        if (color) contents.attributes.colors.push_back(*color);
        addFace(contents, std::array{3 * facet, 3 * facet + 1, 3 * facet + 2}, std::span(corners).first(color ? 3 : 0));
    }
    return contents;
}

class StlTextReader {
public:
    explicit StlTextReader(std::string_view text) : statements_(text) {}

    MeshContents read(const Feedback& feedback) && {
        for (std::size_t lines = 0; statements_.next(); ++lines) {
            if (lines % kFacetsPerReport == 0) reportProgress(feedback, "Reading", statements_.fractionRead());
            for (std::string word(statements_.keyword()); !word.empty(); word = lowerCase(statements_.word())) {
                if (!readWord(word)) break;
            }
        }
        if (inFacet_) refuse("the file is cut short, within a facet");
        if (inSolid_) contents_.warnings.emplace_back("there is no \"endsolid\", so the file may be cut short");
        return std::move(contents_);
    }

private:
    [[noreturn]] void refuse(const std::string& cause) const {
        throw Error("line " + std::to_string(statements_.line()) + ": " + cause);
    }

    /// Returns whether to read the rest of the line.
    bool readWord(std::string_view word) {
        if (word == "solid" || word == "endsolid") {
            inSolid_ = word == "solid";
            // The rest is its name, unless the whole file is on one line.
            inName_ = true;
            return lowerCase(statements_.rest()).find("endfacet") != std::string::npos;
        }
        if (word == "facet") {
            if (inFacet_) refuse("the facet before this one has no \"endfacet\"");
            inFacet_ = true;
            inName_ = false;
        } else if (inName_) {
            return true;
        } else if (word == "vertex") {
            readVertex();
        } else if (word == "endfacet") {
            if (face_.size() < 3) refuse("a facet needs 3 vertices, and this has " + std::to_string(face_.size()));
            addFace(contents_, face_);
            face_.clear();
            inFacet_ = false;
        } else if (!face_.empty() && word != "endloop") {
            refuse("expected \"vertex\", \"endloop\" or \"endfacet\", not " + inQuotes(word));
        }
        return true;
    }

    void readVertex() {
        checkCount(contents_.mesh.vertices.size() + 1, kMaxVertices, "vertices");
        face_.push_back(static_cast<std::uint32_t>(contents_.mesh.vertices.size()));
        Vec3& point = contents_.mesh.vertices.emplace_back();
        for (int axis = 0; axis < 3; ++axis) {
            const std::string_view word = statements_.word();
            point[axis] = numberIn(word).value_or(kInfinity);
            if (!isCoordinate(point[axis])) refuse("a vertex needs 3 finite numbers, and has " + inQuotes(word));
        }
    }

    Statements statements_;
    MeshContents contents_;
    std::vector<std::uint32_t> face_;
    bool inSolid_ = false;
    bool inName_ = false;
    bool inFacet_ = false;
};

}  // namespace

MeshContents readStl(std::string bytes, const Feedback& feedback) {
    // A binary file's header may begin with "solid" too.
    const std::string head = lowerCase(decodedText(bytes.substr(0, 4096)));
    const bool isText =
        !isBinaryStl(bytes) && (head.find("facet") != std::string::npos || head.find("endsolid") != std::string::npos);
    MeshContents contents = isText ? StlTextReader(withPlainSpacing(decodedText(std::move(bytes)))).read(feedback)
                                   : readBinaryStl(bytes, feedback);
    showVertexColors(contents.attributes);
    return contents;
}

}  // namespace sinew
