#include "io/mtl_reader.hpp"

#include <map>
#include <set>
#include <sstream>

#include "geometry/checks.hpp"
#include "io/obj_statements.hpp"
#include "io/text_file.hpp"
#include "io/tinyobj.hpp"

namespace sinew {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kMaxMtlBytes = 64U << 20U;

/// Files are often moved from the machine that wrote their paths, so this also searches by file name alone.
std::optional<fs::path> findFile(const fs::path& folder, std::string_view text) {
    for (std::string_view name : {text, withoutComment(text)}) {
        if (name.size() > 1 && name.front() == '"' && name.back() == '"') name = name.substr(1, name.size() - 2);
        const fs::path written = pathWithEitherSlash(name);
        for (const fs::path& guess : {written, written.filename(), "textures" / written.filename()}) {
            fs::path file = folder;
            for (const fs::path& step : guess) file = entryIn(file, step);
            std::error_code error;
            if (fs::is_regular_file(file, error)) return file.lexically_normal();
        }
    }
    return std::nullopt;
}

/// The statement as `Kd r g b`, from 0 to 1; empty if it has no valid colour, which tinyobjloader would read as black.
/// It also lacks `Kd grey`, and colours from 0 to 255.
std::string plainColorStatement(Statements& statement) {
    const std::optional<double> red = numberIn(statement.word());
    if (!red) return {};
    Vec3 color{*red, numberIn(statement.word()).value_or(*red), numberIn(statement.word()).value_or(*red)};
    if (!isCoordinate(glm::length(color))) return {};
    color = glm::clamp(largest(color) > 2 ? color / 255.0 : color, 0.0, 1.0);
    return "Kd " + numberText(color.r) + ' ' + numberText(color.g) + ' ' + numberText(color.b);
}

/// One material's statements, in the form that tinyobjloader takes. Each is empty if the material has none.
struct MtlEntry {
    std::string color{};
    std::string texture{};
    fs::path folder{};  ///< Of its library.
};

/// Only the materials that a mesh uses are parsed, since tinyobjloader needs kilobytes for each.
tinyobj::material_t parsedMaterial(const MtlEntry& entry) {
    std::istringstream text("newmtl material\n" + entry.color + '\n' + entry.texture);
    std::map<std::string, int> indices;
    std::vector<tinyobj::material_t> materials;
    tinyobj::LoadMtl(&indices, &materials, &text, nullptr, nullptr);
    return std::move(materials.at(0));
}

/// The materials of all the libraries that one OBJ file names.
class MaterialLibraries {
public:
    explicit MaterialLibraries(std::vector<std::string>& warnings) : warnings_(warnings) {}

    /// `names` followed `mtllib`: one file, whose name may hold spaces, or several.
    void readLibraries(const fs::path& objFile, const std::string& names) {
        if (readLibrary(objFile.parent_path(), names)) return;
        const std::string line = "mtllib " + names;
        Statements words(line);
        words.next();
        bool any = false;
        for (std::string_view word = words.word(); !word.empty(); word = words.word()) {
            any = readLibrary(objFile.parent_path(), word) || any;
        }
        if (any || readLibrary(objFile.parent_path(), utf8Of(objFile.stem()) + ".mtl")) return;
        warn("the material library " + inQuotes(names) + " is missing");
        complete_ = false;
    }

    Material find(std::string_view name) {
        for (const std::string& key : {std::string(name), looseName(name)}) {
            if (const auto found = entries_.find(key); found != entries_.end()) return materialOf(*found->second);
        }
        // If a library is missing, or there is none, a warning for each of its materials would add nothing.
        if (complete_ && !entries_.empty()) warn("the material " + inQuotes(name) + " is in no material library");
        return {};
    }

private:
    /// The name in lower case without a trailing comment. The '#' keeps it apart from exact names.
    static std::string looseName(std::string_view name) { return '#' + lowerCase(withoutComment(name)); }

    void warn(const std::string& message) {
        if (warned_.insert(message).second) warnings_.push_back(message);
    }

    bool readLibrary(const fs::path& folder, std::string_view name) {
        const std::optional<fs::path> file = findFile(folder, name);
        if (!file) return false;
        try {
            if (read_.insert(*file).second) addEntries(readTextFile(*file, kMaxMtlBytes), file->parent_path());
        } catch (const Error& error) {
            warn(error.what());
            complete_ = false;
        }
        return true;
    }

    void addEntries(std::string_view text, const fs::path& folder) {
        auto entry = std::make_shared<MtlEntry>();
        for (Statements statement(text); statement.next();) {
            if (statement.keyword() == "kd") entry->color = plainColorStatement(statement);
            if (statement.keyword() == "map_kd") entry->texture = std::string("map_Kd ").append(statement.rest());
            if (statement.keyword() != "newmtl") continue;
            entry = std::make_shared<MtlEntry>(MtlEntry{.folder = folder});
            entries_.try_emplace(std::string(statement.rest()), entry);
            entries_.try_emplace(looseName(statement.rest()), entry);
        }
    }

    Material materialOf(const MtlEntry& entry) {
        const tinyobj::material_t parsed = parsedMaterial(entry);
        Material material;
        if (!entry.color.empty()) material.color = glm::vec3{parsed.diffuse[0], parsed.diffuse[1], parsed.diffuse[2]};
        if (parsed.diffuse_texname.empty()) return material;
        const tinyobj::texture_option_t& options = parsed.diffuse_texopt;
        const std::optional<fs::path> file = findFile(entry.folder, parsed.diffuse_texname);
        if (!file) {
            warn("the texture " + inQuotes(parsed.diffuse_texname) + " is missing");
            return material;
        }
        material.texture = *file;
        material.uvScale = {options.scale[0], options.scale[1]};
        material.uvOffset = {options.origin_offset[0], options.origin_offset[1]};
        // The colour tints the texture, and Maya writes black for a material that has one.
        if (material.color.value_or(glm::vec3{0}) == glm::vec3{0}) material.color = glm::vec3{1};
        return material;
    }

    std::vector<std::string>& warnings_;
    std::set<std::string> warned_;
    std::set<fs::path> read_;
    std::map<std::string, std::shared_ptr<MtlEntry>> entries_;  ///< By exact name, and by loose name.
    bool complete_ = true;                                      ///< Whether every library could be read.
};

}  // namespace

void readMaterials(const fs::path& path, ObjContents& contents) {
    MaterialLibraries materials(contents.warnings);
    for (const std::string& names : contents.libraries) materials.readLibraries(path, names);
    for (std::size_t i = 0; i < contents.materialNames.size(); ++i) {
        contents.attributes.materials[i + 1] = materials.find(contents.materialNames[i]);
    }
}

}  // namespace sinew
