// tinyobjloader is not used for MTL: it takes a fixed count of numbers after each option, and reads bad text as 0.
#include "io/mtl_reader.hpp"

#include "geometry/checks.hpp"
#include "io/obj_statements.hpp"

namespace sinew {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kMaxMtlBytes = 64U << 20U;
constexpr std::array<std::string_view, 8> kMtlKeywords{
    "sinew_vertex_colors", "kd", "map_kd", "map_d", "d", "tr", "sinew_wrap", "sinew_alpha"};
/// Greys that exporters write beside a texture that replaces them: Maya's, 3ds Max's and two of Blender's.
constexpr std::array kPlaceholderGreys{0.0F, 0.588F, 0.64F, 0.8F};

/// One material's statements, each whole, by keyword. Only those that a mesh uses are parsed.
struct MtlEntry {
    std::map<std::string, std::string, std::less<>> statements{};
    fs::path folder{};  ///< Of its library.
};

/// The rest of a statement as numbers. Empty if any word is not a finite one.
std::vector<float> numbersOf(Statements statement) {
    std::vector<float> numbers;
    for (std::string_view word = statement.word(); !word.empty(); word = statement.word()) {
        if (word == "-halo") continue;
        const double number = numberIn(word).value_or(kInfinity);
        if (!isCoordinate(number)) return {};
        numbers.push_back(static_cast<float>(number));
    }
    return numbers;
}

/// What follows `map_Kd` or `map_d`.
struct TextureStatement {
    glm::vec2 scale{1};
    glm::vec2 offset{0};
    bool clamps = false;
    std::string name{};
};

/// Takes up to three numbers, but never the last word, which is the file's name.
void readOptionNumbers(Statements& statement, glm::vec2& into) {
    for (int i = 0; i < 3; ++i) {
        Statements ahead = statement;
        const std::optional<double> number = numberIn(ahead.word());
        if (!number || !isCoordinate(*number) || withoutComment(ahead.rest()).empty()) return;
        statement.word();
        if (i < 2) into[i] = static_cast<float>(*number);
    }
}

TextureStatement textureStatementOf(Statements statement) {
    constexpr std::array<std::string_view, 7> kWordOptions{"-blendu",  "-blendv", "-cc",        "-clamp",
                                                           "-imfchan", "-type",   "-colorspace"};
    constexpr std::array<std::string_view, 7> kNumberOptions{"-s", "-o", "-t", "-mm", "-bm", "-boost", "-texres"};
    TextureStatement texture;
    while (true) {
        texture.name = statement.rest();
        const std::string option = lowerCase(statement.word());
        if (std::ranges::count(kNumberOptions, option) > 0) {
            glm::vec2 unused{0};
            readOptionNumbers(statement, option == "-s" ? texture.scale : option == "-o" ? texture.offset : unused);
        } else if (std::ranges::count(kWordOptions, option) > 0) {
            const std::string value = lowerCase(statement.word());
            if (option == "-clamp") texture.clamps = value == "on";
        } else {
            return texture;
        }
    }
}

/// Makes one material from its entry.
class MaterialParser {
public:
    MaterialParser(std::string_view name, const MtlEntry& entry, Companions& companions)
        : name_(name), entry_(entry), companions_(companions) {}

    MeshMaterial parse() && {
        Material& material = result_.material;
        if (const auto statement = find("kd")) readColor(*statement);
        if (const auto statement = find("map_d")) material.opacityMap = readTexture(*statement);
        if (const auto statement = find("map_kd")) material.texture = readTexture(*statement);
        if (const auto statement = find("d") ? find("d") : find("tr")) readOpacity(*statement);
        material.vertexColors = find("sinew_vertex_colors").has_value();
        if (auto statement = find("sinew_wrap")) {
            for (Wrap& wrap : material.wrap) wrap = static_cast<Wrap>(choiceOf(statement->word(), kWrapWords));
        }
        if (auto statement = find("sinew_alpha")) {
            material.alphaMode = static_cast<AlphaMode>(choiceOf(statement->word(), kAlphaWords));
            for (const float cutoff : numbersOf(*statement)) material.alphaCutoff = std::clamp(cutoff, 0.0F, 1.0F);
        } else if (material.texture && material.color) {
            const auto isPlaceholder = [&](float grey) {
                return glm::distance(*material.color, glm::vec3{grey}) < 1e-3F;
            };
            if (std::ranges::any_of(kPlaceholderGreys, isPlaceholder)) material.color.reset();
        }
        return std::move(result_);
    }

private:
    /// At its first word after the keyword.
    [[nodiscard]] std::optional<Statements> find(std::string_view keyword) const {
        const auto found = entry_.statements.find(keyword);
        if (found == entry_.statements.end()) return std::nullopt;
        Statements statement(found->second);
        statement.next();
        return statement;
    }

    static std::size_t choiceOf(std::string_view word, Words words) {
        return static_cast<std::size_t>(std::ranges::find(words, word) - words.begin()) % words.size();
    }

    void skip(std::string_view keyword, const Statements& statement, std::string_view right) {
        companions_.warn("the material " + inQuotes(name_) + ": skipped " +
                         inQuotes(std::string(keyword) + ' ' + std::string(statement.rest())) + "; " +
                         std::string(right));
    }

    /// A fourth number is an alpha that some programs add.
    void readColor(const Statements& statement) {
        const std::vector<float> numbers = numbersOf(statement);
        if (numbers.size() != 1 && numbers.size() != 3 && numbers.size() != 4)
            return skip("Kd", statement, "a colour is red, green and blue, or one grey");
        const glm::vec3 color =
            numbers.size() == 1 ? glm::vec3{numbers[0]} : glm::vec3{numbers[0], numbers[1], numbers[2]};
        result_.material.color = glm::clamp(largest(color) > 2 ? color / 255.0F : color, 0.0F, 1.0F);
    }

    void readOpacity(const Statements& statement) {
        const bool isTransparency = statement.keyword() == "tr";
        const std::vector<float> numbers = numbersOf(statement);
        if (numbers.empty() || numbers[0] < 0 || numbers[0] > 1)
            return skip(isTransparency ? "Tr" : "d", statement, "it takes a number from 0 to 1");
        if (isTransparency && numbers[0] == 1)
            return skip("Tr", statement, "MeshLab writes that for an opaque material");
        result_.material.opacity = isTransparency ? 1 - numbers[0] : numbers[0];
    }

    std::shared_ptr<const Texture> readTexture(const Statements& statement) {
        const TextureStatement texture = textureStatementOf(statement);
        result_.uvScale = texture.scale;
        result_.uvOffset = texture.offset;
        result_.material.wrap.fill(texture.clamps ? Wrap::Clamp : Wrap::Repeat);
        // A '#' may be in the name, or begin a comment.
        const bool isWhole = companions_.store().search(entry_.folder, texture.name).has_value();
        return companions_.texture(entry_.folder, isWhole ? texture.name : withoutComment(texture.name));
    }

    std::string_view name_;
    const MtlEntry& entry_;
    Companions& companions_;
    MeshMaterial result_;
};

/// The materials of all the libraries that one OBJ file names.
class MaterialLibraries {
public:
    explicit MaterialLibraries(Companions& companions) : companions_(companions) {}

    /// `names` followed `mtllib`: one file, whose name may hold spaces, or several.
    void readLibraries(const std::string& names) {
        const std::string line = "mtllib " + names;
        Statements statement(line);
        statement.next();
        std::vector<std::string> words;
        for (std::string_view word = statement.word(); !word.empty(); word = statement.word()) words.emplace_back(word);
        const auto isLibrary = [](const std::string& word) { return lowerCase(word).ends_with(".mtl"); };
        const bool areSeveral = std::ranges::count_if(words, isLibrary) > 1;
        if (!areSeveral && (readLibrary(names) || readLibrary(withoutComment(names)))) return;
        bool any = false;
        for (const std::string& word : words) {
            if (readLibrary(word)) {
                any = true;
            } else if (areSeveral) {
                warnOfMissing(word);
            }
        }
        if (!any && !readLibrary(utf8Of(companions_.mesh().stem()) + ".mtl") && !areSeveral) warnOfMissing(names);
    }

    MeshMaterial find(std::string_view name) {
        for (const std::string& key : {std::string(name), looseName(name)}) {
            if (const auto found = entries_.find(key); found != entries_.end())
                return MaterialParser(name, *found->second, companions_).parse();
        }
        // If a library is missing, or there is none, a warning for each of its materials would add nothing.
        if (complete_ && !entries_.empty())
            companions_.warn("the material " + inQuotes(name) + " is in no material library");
        return {};
    }

private:
    /// The name in lower case without a trailing comment. The '#' keeps it apart from exact names.
    static std::string looseName(std::string_view name) { return '#' + lowerCase(withoutComment(name)); }

    void warnOfMissing(std::string_view name) {
        companions_.warn("the material library " + inQuotes(name) + " is missing");
        complete_ = false;
    }

    bool readLibrary(std::string_view name) {
        const std::optional<fs::path> file = companions_.store().search(companions_.mesh().parent_path(), name);
        if (!file) return false;
        try {
            if (read_.insert(*file).second)
                addEntries(withPlainSpacing(decodedText(companions_.read(*file, kMaxMtlBytes))), file->parent_path());
        } catch (const Error& error) {
            companions_.warn(error.what());
            complete_ = false;
        }
        return true;
    }

    void addEntries(std::string_view text, const fs::path& folder) {
        auto entry = std::make_shared<MtlEntry>();
        for (Statements statement(text); statement.next();) {
            const std::string keyword(statement.keyword());
            // The '#' after a final backslash keeps it from continuing the line a second time.
            if (std::ranges::count(kMtlKeywords, keyword) > 0)
                entry->statements[keyword] =
                    keyword + ' ' + std::string(statement.rest()) + (statement.rest().ends_with('\\') ? "#" : "");
            if (keyword != "newmtl") continue;
            entry = std::make_shared<MtlEntry>(MtlEntry{.folder = folder});
            entries_.try_emplace(std::string(statement.rest()), entry);
            entries_.try_emplace(looseName(statement.rest()), entry);
        }
    }

    Companions& companions_;
    std::set<fs::path> read_;
    std::map<std::string, std::shared_ptr<MtlEntry>> entries_;  ///< By exact name, and by loose name.
    bool complete_ = true;                                      ///< Whether every library could be read.
};

}  // namespace

void readMaterials(ObjContents& contents, Companions& companions) {
    MaterialLibraries libraries(companions);
    for (const std::string& names : contents.libraries) libraries.readLibraries(names);
    for (std::size_t i = 0; i < contents.materialNames.size(); ++i)
        contents.attributes.materials[i + 1] = libraries.find(contents.materialNames[i]);
    showVertexColors(contents.attributes);
}

}  // namespace sinew
