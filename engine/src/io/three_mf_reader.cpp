// 3MF, with its materials and production extensions. libzip unpacks it, and pugixml parses it.
#include <charconv>
#include <glm/mat4x4.hpp>
#include <pugixml.hpp>

#include "geometry/checks.hpp"
#include "geometry/progress.hpp"
#include "io/mesh_readers.hpp"
#include "io/obj_statements.hpp"

namespace sinew {
namespace {

/// Instances in all, which a small file can multiply without end.
constexpr std::size_t kMax3mfInstances = 1'000'000;

/// Without its namespace's prefix, which a file chooses for itself.
std::string_view localName(std::string_view name) { return name.substr(name.find(':') + 1); }

std::vector<pugi::xml_node> childrenOf(const pugi::xml_node& parent, std::string_view name) {
    std::vector<pugi::xml_node> found;
    for (const pugi::xml_node& child : parent) {
        if (localName(child.name()) == name) found.push_back(child);
    }
    return found;
}

pugi::xml_node childOf(const pugi::xml_node& parent, std::string_view name) {
    return parent.find_child([&](const pugi::xml_node& child) { return localName(child.name()) == name; });
}

/// Empty if it has none.
std::string_view attributeOf(const pugi::xml_node& node, std::string_view name) {
    return trimmed(
        node.find_attribute([&](const pugi::xml_attribute& each) { return localName(each.name()) == name; }).value());
}

double finiteNumberIn(std::string_view word) {
    const double number = numberIn(word).value_or(kInfinity);
    if (!isCoordinate(number)) throw Error(inQuotes(word) + " is not a finite number");
    return number;
}

std::uint32_t indexIn(std::string_view word, std::size_t count, std::string_view what) {
    const double index = finiteNumberIn(word);
    if (index < 0 || index >= static_cast<double>(count))
        throw Error("a triangle uses " + std::string(what) + ' ' + std::string(word) + ", and there are " +
                    std::to_string(count));
    return static_cast<std::uint32_t>(index);
}

/// "#RRGGBB" or "#RRGGBBAA"
glm::vec4 hexColorIn(std::string_view text) {
    std::uint32_t bits = 0;
    const char* end = text.data() + text.size();
    if ((text.size() != 7 && text.size() != 9) || std::from_chars(&text[1], end, bits, 16).ptr != end)
        throw Error(inQuotes(text) + " is no colour, such as \"#FF8000\"");
    if (text.size() == 7) bits = bits << 8U | 255U;
    return glm::vec4(glm::uvec4{bits >> 24U, bits >> 16U & 255U, bits >> 8U & 255U, bits & 255U}) / 255.0F;
}

/// Twelve numbers: three axes, and then the translation.
glm::dmat4 transformOf(const pugi::xml_node& node) {
    glm::dmat4 matrix{1};
    std::vector<std::string_view> words = split(attributeOf(node, "transform"), " \t\r\n");
    std::erase(words, "");
    if (!words.empty() && words.size() != 12) throw Error("a transform needs 12 numbers");
    for (int i = 0; i < std::ssize(words); ++i)
        matrix[i / 3][i % 3] = finiteNumberIn(words[static_cast<std::size_t>(i)]);
    return matrix;
}

double metresIn(std::string_view unit) {
    constexpr std::array<std::pair<std::string_view, double>, 7> kUnits{{{"", 1e-3},
                                                                         {"micron", 1e-6},
                                                                         {"millimeter", 1e-3},
                                                                         {"centimeter", 0.01},
                                                                         {"inch", 0.0254},
                                                                         {"foot", 0.3048},
                                                                         {"meter", 1}}};
    for (const auto& [name, metres] : kUnits) {
        if (name == unit) return metres;
    }
    throw Error(inQuotes(unit) + " is no unit of 3MF");
}

class ThreeMfReader {
public:
    ThreeMfReader(std::string bytes, Companions& companions, const Feedback& feedback)
        : archive_(std::move(bytes)), companions_(companions), feedback_(feedback) {}

    MeshContents read() && {
        const Model& root = modelAt(rootModelName());
        contents_.unit = metresIn(attributeOf(root.element, "unit"));
        contents_.up = UpAxis::Z;
        const std::vector<pugi::xml_node> items = childrenOf(childOf(root.element, "build"), "item");
        for (const pugi::xml_node& item : items) count(root, item, 0);
        for (const pugi::xml_node& item : items) addInstance(root, item, glm::dmat4{1});
        showVertexColors(contents_.attributes);
        return std::move(contents_);
    }

private:
    /// A resource that a triangle takes its looks from. Its items are a range of one of the mesh's lists.
    struct PropertyGroup {
        enum class Kind : std::uint8_t { Materials, Colors, Uvs } kind = Kind::Materials;
        std::uint32_t first = 0;
        std::size_t count = 0;
        std::uint32_t material = 0;
    };
    struct Object {
        pugi::xml_node mesh{};
        std::size_t vertices = 0;
        std::size_t triangles = 0;
        std::vector<pugi::xml_node> components{};
    };
    struct Model {
        pugi::xml_document document{};
        pugi::xml_node element{};
        std::map<std::string_view, Object> objects{};
        std::map<std::string_view, PropertyGroup> groups{};
    };

    void parse(std::string_view name, pugi::xml_document& document) const {
        const std::string bytes = archive_.read(name.substr(name.starts_with('/') ? 1 : 0));
        const pugi::xml_parse_result result = document.load_buffer(bytes.data(), bytes.size());
        if (!result)
            throw Error(inQuotes(name) + ": " + result.description() + ", at byte " + std::to_string(result.offset));
    }

    [[nodiscard]] std::string rootModelName() const {
        pugi::xml_document links;
        if (archive_.has("_rels/.rels")) parse("_rels/.rels", links);
        for (const pugi::xml_node& link : childrenOf(links.document_element(), "Relationship")) {
            if (attributeOf(link, "Type").ends_with("/3dmodel")) return std::string(attributeOf(link, "Target"));
        }
        return "3D/3dmodel.model";
    }

    const Model& modelAt(std::string_view name) {
        const auto [entry, isNew] =
            models_.try_emplace(caseFolded(utf8Of(pathFromUtf8(name).relative_path().lexically_normal())));
        Model& model = entry->second;
        if (!isNew) return model;
        parse(name, model.document);
        model.element = model.document.document_element();
        for (const std::string_view prefix : split(attributeOf(model.element, "requiredextensions"), " ")) {
            const std::string_view uri = attributeOf(model.element, prefix);
            if (!prefix.empty() && uri.find("/production/") == std::string_view::npos &&
                uri.find("/material/") == std::string_view::npos)
                companions_.warn("it needs the extension " + inQuotes(uri, 100) + ", which Sinew does not read");
        }
        std::map<std::string_view, Material> textures;
        for (const pugi::xml_node& resource : childOf(model.element, "resources"))
            readResource(model, resource, textures);
        return model;
    }

    void readResource(Model& model, const pugi::xml_node& resource, std::map<std::string_view, Material>& textures) {
        MeshAttributes& all = contents_.attributes;
        const std::string_view kind = localName(resource.name());
        const std::string_view id = attributeOf(resource, "id");
        const auto addGroup = [&](PropertyGroup::Kind groupKind, auto& list, std::string_view itemName,
                                  const auto& make) {
            const std::vector<pugi::xml_node> items = childrenOf(resource, itemName);
            model.groups[id] = {groupKind, static_cast<std::uint32_t>(list.size()), items.size()};
            for (const pugi::xml_node& item : items) list.push_back(make(item));
        };
        if (kind == "object") {
            const pugi::xml_node mesh = childOf(resource, "mesh");
            model.objects[id] = {mesh, childrenOf(childOf(mesh, "vertices"), "vertex").size(),
                                 childrenOf(childOf(mesh, "triangles"), "triangle").size(),
                                 childrenOf(childOf(resource, "components"), "component")};
        } else if (kind == "basematerials") {
            addGroup(PropertyGroup::Kind::Materials, all.materials, "base", [](const pugi::xml_node& base) {
                const glm::vec4 color = hexColorIn(attributeOf(base, "displaycolor"));
                // Some programs write an alpha of 0 for want of any.
                return MeshMaterial{{.color = glm::vec3(color), .opacity = color.a > 0 ? color.a : 1}};
            });
        } else if (kind == "colorgroup") {
            addGroup(PropertyGroup::Kind::Colors, all.colors, "color",
                     [](const pugi::xml_node& color) { return glm::vec3(hexColorIn(attributeOf(color, "color"))); });
        } else if (kind == "texture2d") {
            textures[id] = textureOf(resource);
        } else if (kind == "texture2dgroup") {
            addGroup(PropertyGroup::Kind::Uvs, all.uvs, "tex2coord", [](const pugi::xml_node& uv) {
                return glm::vec2{finiteNumberIn(attributeOf(uv, "u")), finiteNumberIn(attributeOf(uv, "v"))};
            });
            model.groups[id].material = static_cast<std::uint32_t>(all.materials.size());
            all.materials.push_back({textures[attributeOf(resource, "texid")]});
        } else if (kind == "multiproperties" || kind == "compositematerials") {
            companions_.warn("Sinew does not read the colours of " + inQuotes(kind));
        }
        checkCount(all.materials.size(), kMaxMaterials, "materials");
    }

    Material textureOf(const pugi::xml_node& resource) {
        const std::string name = utf8Of(pathFromUtf8(attributeOf(resource, "path")).relative_path().lexically_normal());
        if (!archive_.has(name)) {
            companions_.warn("the texture " + inQuotes(name) + " is missing");
            return {};
        }
        const auto [entry, isNew] = images_.try_emplace(caseFolded(name));
        if (isNew) entry->second = companions_.textureFrom(name, archive_.read(name));
        const auto wrapOf = [&](std::string_view key) {
            const std::string_view style = attributeOf(resource, key);
            return style == "mirror" ? Wrap::Mirror : style.empty() || style == "wrap" ? Wrap::Repeat : Wrap::Clamp;
        };
        return {.texture = entry->second, .wrap = {wrapOf("tilestyleu"), wrapOf("tilestylev")}};
    }

    /// What an item or a component refers to.
    std::pair<const Model&, const Object&> targetOf(const Model& from, const pugi::xml_node& reference) {
        const std::string_view path = attributeOf(reference, "path");
        const Model& model = path.empty() ? from : modelAt(path);
        const auto found = model.objects.find(attributeOf(reference, "objectid"));
        if (found == model.objects.end())
            throw Error("there is no object " + inQuotes(attributeOf(reference, "objectid")));
        return {model, found->second};
    }

    /// Refuses too many instances before any is made.
    void count(const Model& from, const pugi::xml_node& reference, int depth) {
        if (depth > kMaxNodeDepth) throw Error("an object contains itself, or its components nest too deeply");
        const auto [model, object] = targetOf(from, reference);
        checkCount(++instances_, kMax3mfInstances, "instances");
        checkCount(vertices_ += object.vertices, kMaxVertices, "vertices");
        checkCount(triangles_ += object.triangles, kMaxTriangles, "triangles; simplify the model");
        for (const pugi::xml_node& component : object.components) count(model, component, depth + 1);
    }

    void addInstance(const Model& from, const pugi::xml_node& reference, const glm::dmat4& parent) {
        const auto [model, object] = targetOf(from, reference);
        const glm::dmat4 transform = parent * transformOf(reference);
        for (const pugi::xml_node& component : object.components) addInstance(model, component, transform);
        if (object.triangles == 0) return;
        reportProgress(feedback_, "Reading",
                       static_cast<double>(contents_.mesh.triangles.size()) / static_cast<double>(triangles_));
        const auto first = static_cast<std::uint32_t>(contents_.mesh.vertices.size());
        for (const pugi::xml_node& vertex : childrenOf(childOf(object.mesh, "vertices"), "vertex")) {
            const auto along = [&](std::string_view axis) { return finiteNumberIn(attributeOf(vertex, axis)); };
            contents_.mesh.vertices.emplace_back(transform * glm::dvec4{along("x"), along("y"), along("z"), 1});
        }
        const bool isMirrored = glm::determinant(Mat3(transform)) < 0;
        for (const pugi::xml_node& triangle : childrenOf(childOf(object.mesh, "triangles"), "triangle"))
            addTriangle(model, object, triangle, first, isMirrored);
    }

    void addTriangle(const Model& model, const Object& object, const pugi::xml_node& triangle,
                     std::uint32_t firstVertex, bool isMirrored) {
        constexpr std::array<std::string_view, 3> kVertexKeys{"v1", "v2", "v3"};
        constexpr std::array<std::string_view, 3> kPropertyKeys{"p1", "p2", "p3"};
        const auto either = [](std::string_view own, std::string_view fallback) {
            return own.empty() ? fallback : own;
        };
        const pugi::xml_node owner = object.mesh.parent();
        const auto group = model.groups.find(either(attributeOf(triangle, "pid"), attributeOf(owner, "pid")));
        const std::string_view firstItem = either(attributeOf(triangle, "p1"), attributeOf(owner, "pindex"));
        const bool hasLooks = group != model.groups.end() && !firstItem.empty();
        TriangleIndices vertices{};
        TriangleAttributes looks;
        for (std::size_t i = 0; i < 3; ++i) {
            const std::size_t place = isMirrored ? 2 - i : i;
            vertices[place] = firstVertex + indexIn(attributeOf(triangle, kVertexKeys[i]), object.vertices, "vertex");
            if (!hasLooks) continue;
            const auto& [kind, first, size, material] = group->second;
            const std::uint32_t item =
                first + indexIn(either(attributeOf(triangle, kPropertyKeys[i]), firstItem), size, "property");
            if (i == 0) looks.material = kind == PropertyGroup::Kind::Materials ? item : material;
            if (kind == PropertyGroup::Kind::Colors) looks.corners[place].color = item;
            if (kind == PropertyGroup::Kind::Uvs) looks.corners[place].uv = item;
        }
        addFace(contents_, vertices, std::span(looks.corners).first(hasLooks ? 3 : 0), looks.material);
    }

    ZipReader archive_;
    Companions& companions_;
    const Feedback& feedback_;
    MeshContents contents_;
    std::map<std::string, Model> models_;
    std::map<std::string, std::shared_ptr<const Texture>> images_;
    // Of all instances.
    std::size_t instances_ = 0;
    std::size_t vertices_ = 0;
    std::size_t triangles_ = 0;
};

}  // namespace

MeshContents read3mf(std::string bytes, Companions& companions, const Feedback& feedback) {
    return ThreeMfReader(std::move(bytes), companions, feedback).read();
}

}  // namespace sinew
