#include "io/mtl_reader.hpp"

#include <tiny_obj_loader.h>

#include <map>
#include <set>

#include "geometry/checks.hpp"
#include "io/obj_statements.hpp"
#include "io/text_file.hpp"

namespace sinew {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kMaxMtlBytes = 64U << 20U;

/// Files are often moved from the machine that named them, so this also looks by file name alone.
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

/// `Kd r g b`, or `Kd grey`.
std::optional<glm::vec3> colorIn(Statements& statement) {
    const std::optional<double> red = numberIn(statement.word());
    if (!red) return std::nullopt;
    const Vec3 color{*red, numberIn(statement.word()).value_or(*red), numberIn(statement.word()).value_or(*red)};
    if (!isCoordinate(glm::length(color))) return std::nullopt;
    return glm::clamp(largest(color) > 2 ? color / 255.0 : color, 0.0, 1.0);
}

class Materials {
public:
    explicit Materials(std::vector<std::string>& warnings) : warnings_(warnings) {}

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
        warn("the material library " + quotedText(names) + " is missing");
        complete_ = false;
    }

    Material find(std::string_view name) {
        for (const std::string& key : {std::string(name), looseName(name)}) {
            if (const auto found = entries_.find(key); found != entries_.end()) return finished(*found->second);
        }
        // With a library missing, or none at all, each of its materials would only repeat the news.
        if (complete_ && !entries_.empty()) warn("the material " + quotedText(name) + " is in no material library");
        return {};
    }

private:
    struct Entry {
        std::optional<glm::vec3> color{};
        std::string map{};  ///< What followed `map_Kd`.
        fs::path folder{};
    };

    static std::string looseName(std::string_view name) { return '#' + lowerCase(withoutComment(name)); }

    void warn(const std::string& message) {
        if (told_.insert(message).second) warnings_.push_back(message);
    }

    bool readLibrary(const fs::path& folder, std::string_view name) {
        const std::optional<fs::path> file = findFile(folder, name);
        if (!file) return false;
        try {
            if (read_.insert(*file).second) parse(readTextFile(*file, kMaxMtlBytes), file->parent_path());
        } catch (const Error& error) {
            warn(error.what());
            complete_ = false;
        }
        return true;
    }

    void parse(std::string_view text, const fs::path& folder) {
        auto entry = std::make_shared<Entry>();
        for (Statements statement(text); statement.next();) {
            if (statement.keyword() == "kd") entry->color = colorIn(statement);
            if (statement.keyword() == "map_kd") entry->map = statement.rest();
            if (statement.keyword() != "newmtl") continue;
            entry = std::make_shared<Entry>(Entry{.folder = folder});
            entries_.try_emplace(std::string(statement.rest()), entry);
            entries_.try_emplace(looseName(statement.rest()), entry);
        }
    }

    Material finished(const Entry& entry) {
        Material material{.color = entry.color};
        std::string name;
        tinyobj::texture_option_t options{};
        options.scale[0] = options.scale[1] = 1;
        if (!tinyobj::ParseTextureNameAndOption(&name, &options, entry.map.c_str())) return material;
        const std::optional<fs::path> file = findFile(entry.folder, name);
        if (!file) {
            warn("the texture " + quotedText(name) + " is missing");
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
    std::set<std::string> told_;
    std::set<fs::path> read_;
    std::map<std::string, std::shared_ptr<Entry>> entries_;  ///< By exact name, and by loose name.
    bool complete_ = true;
};

}  // namespace

void readMaterials(const fs::path& path, ObjContents& contents) {
    Materials materials(contents.warnings);
    for (const std::string& names : contents.libraries) materials.readLibraries(path, names);
    for (std::size_t i = 0; i < contents.materialNames.size(); ++i) {
        contents.attributes.materials[i + 1] = materials.find(contents.materialNames[i]);
    }
}

}  // namespace sinew
