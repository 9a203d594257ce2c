#include <map>
#include <set>
#include <sinew/internal/bundle.hpp>
#include <sinew/internal/json_writer.hpp>
#include <sinew/internal/mesh_files.hpp>
#include <sinew/internal/mesh_report.hpp>
#include <sinew/internal/shapes.hpp>
#include <sinew/internal/whole_file.hpp>

#include "io/json_value.hpp"
#include "io/mesh_exporter.hpp"
#include "io/scene_format.hpp"
#include "io/scene_reader.hpp"
#include "io/text_file.hpp"
#include "io/zip.hpp"
#include "world/body_cooking.hpp"
#include "world/scene_keys.hpp"
#include "world/validation.hpp"

namespace sinew {
namespace {

namespace fs = std::filesystem;

/// Where a saved scene finds its meshes.
enum class MeshPlace : std::uint8_t {
    Files,   ///< In their own files, or else in new ones beside it.
    Bundle,  ///< All in new files.
    Stream,  ///< In their own files, by absolute paths, or else in the scene's text.
};

bool isSaved(const SceneJoint& joint) { return kSavedJoints.contains(joint.def.type); }

/// The bodies' names, with a new one for each nameless body that a joint must refer to.
std::vector<std::string> namesOf(const Scene& scene) {
    std::vector<std::string> names;
    std::set<std::string> taken;
    for (const SceneBody& body : scene.bodies) {
        if (!body.name.empty() && !taken.insert(body.name).second) {
            throw Error("two bodies are named " + inQuotes(body.name));
        }
        names.push_back(body.name);
    }
    const auto requireName = [&](std::size_t index) {
        if (index >= names.size()) throw Error("a joint holds body " + std::to_string(index) + ", which is not there");
        if (!names[index].empty()) return;
        names[index] = "body" + std::to_string(index);
        while (!taken.insert(names[index]).second) names[index] += '_';
    };
    for (const SceneJoint& joint : scene.joints) {
        if (!isSaved(joint)) continue;
        requireName(joint.a);
        if (joint.b) requireName(*joint.b);
    }
    return names;
}

/// Whether a member differs from its default. A shape, an optional and a list do so by being there.
template <class T>
bool isGiven(const T& value, const T& byDefault) {
    if constexpr (HasKeys<T>) {
        bool any = false;
        Keys<T>::forEach([&](std::string_view /*name*/, auto member, const KeyRule& /*rule*/) {
            any = any || isGiven(value.*member, byDefault.*member);
        });
        return any;
    } else if constexpr (requires { value.has_value(); }) {
        return value.has_value();
    } else if constexpr (requires { value.empty(); }) {
        return !value.empty();
    } else if constexpr (std::is_same_v<T, Shape>) {
        return value.data() != nullptr;
    } else {
        return value != byDefault;
    }
}

template <class T>
const T& defaults() {
    static const T value{};
    return value;
}

/// Whether the member for the key `wanted` differs from its default.
template <HasKeys T>
bool isKeyGiven(const T& owner, std::string_view wanted) {
    bool given = false;
    Keys<T>::forEach([&](std::string_view name, auto member, const KeyRule& /*rule*/) {
        if (name == wanted) given = isGiven(owner.*member, defaults<T>().*member);
    });
    return given;
}

/// Whether a key goes in the file. `given` says whether its value differs from the default.
template <HasKeys T>
bool isWritten(const T& owner, const KeyRule& rule, bool given) {
    if (!rule.types.contains(typeOf(owner))) return false;
    if (!rule.replacedBy.empty() && isKeyGiven(owner, rule.replacedBy)) return false;
    return given || rule.requiredBy.contains(typeOf(owner)) || rule.alwaysWritten;
}

/// Turns a scene into text, leaving out every value that is at its default.
class SceneWriter {
public:
    SceneWriter(const Scene& scene, const fs::path& path, MeshPlace place, const Feedback& feedback)
        : path_(path), place_(place), names_(namesOf(scene)), exporter_(feedback) {
        out_.object([&] {
            out_.newLine().key("format").whole(kSceneFormatVersion);
            writeKeys(scene.settings);
            if (scene.camera) {
                out_.newLine().key("camera");
                writeValue(*scene.camera);
            }
            out_.newLine().key("bodies").array([&] {
                for (std::size_t i = 0; i < scene.bodies.size(); ++i) writeBody(scene.bodies[i], names_[i]);
            });
            if (scene.joints.empty()) return;
            out_.newLine().key("joints").array(scene.joints, [&](const SceneJoint& joint) {
                if (isSaved(joint)) writeJoint(joint);
            });
        });
        out_.buffer() += '\n';
    }

    [[nodiscard]] const std::string& text() { return out_.buffer(); }
    /// The files, by name, that must lie beside the scene.
    [[nodiscard]] std::map<std::string, std::string>& meshFiles() { return exporter_.files(); }

private:
    /// The keys of `owner`'s table, into the open object. Each setting has a line of its own.
    template <HasKeys T>
    void writeKeys(const T& owner) {
        Keys<T>::forEach([&](std::string_view name, auto member, const KeyRule& rule) {
            if (!isWritten(owner, rule, isGiven(owner.*member, defaults<T>().*member))) return;
            if (std::is_same_v<T, Settings>) out_.newLine();
            out_.key(name);
            this->writeValue(owner.*member);
        });
    }

    /// A value outside its enum is written as "", which the reader then refuses.
    template <class T>
    void writeValue(const T& value) {
        if constexpr (HasKeys<T>) {
            out_.object([&] { writeKeys(value); });
        } else if constexpr (std::is_enum_v<T>) {
            out_.text(nameOf(value));
        } else if constexpr (std::is_same_v<T, bool>) {
            out_.flag(value);
        } else if constexpr (std::is_unsigned_v<T>) {
            out_.whole(value);
        } else {
            out_.number(value);
        }
    }
    template <class T>
    void writeValue(const std::optional<T>& value) {
        writeValue(value.value());
    }
    /// Each object in a list has a line of its own.
    template <class T>
    void writeValue(const std::vector<T>& list) {
        out_.array(list, [&](const T& item) {
            if (HasKeys<T>) out_.newLine();
            writeValue(item);
        });
    }
    void writeValue(const std::uint64_t& value) {
        if (value <= kMaxExactWhole) return out_.whole(value);
        out_.text(std::to_string(value));
    }
    void writeValue(const Vec3& vector) { out_.vector(vector); }
    void writeValue(const Quat& rotation) { out_.rotation(rotation); }
    void writeValue(const Limits& limits) {
        out_.array(std::array{limits.low, limits.high}, [&](double end) { out_.number(end); });
    }
    void writeValue(const Link& link) {
        out_.array([&] {
            out_.whole(link.a);
            out_.whole(link.b);
            if (link.length) out_.number(*link.length);
        });
    }
    void writeValue(const std::array<std::uint32_t, 3>& face) {
        out_.array(face, [&](std::uint32_t corner) { out_.whole(corner); });
    }
    void writeValue(const Shape& shape) {
        const auto writeSource = [&]<class Source>(const Source& source) {
            if constexpr (std::is_same_v<Source, MeshSource>) {
                this->writeMesh(shape, source);
            } else {
                this->write(source);
            }
        };
        out_.object([&] { std::visit(writeSource, sourceOf(shape)); });
    }

    void writeBody(const SceneBody& body, const std::string& name) {
        const BodyDef def = definitionOf(body);
        validate(def);
        out_.newLine().object([&] {
            if (!name.empty()) out_.key("name").text(name);
            if (def.type != defaults<BodyDef>().type) out_.key("type").text(nameOf(def.type));
            if (body.color) {
                std::string color = "#";
                for (const std::uint8_t part : *body.color) color += hexadecimal(part, 2);
                out_.key("color").text(color);
            }
            writeKeys(def);
        });
    }

    void writeJoint(const SceneJoint& joint) {
        out_.newLine().object([&] {
            out_.key("type").text(nameOf(joint.def.type));
            out_.key("a").text(names_[joint.a]);
            if (joint.b) out_.key("b").text(names_[*joint.b]);
            writeKeys(joint.def);
            if (!joint.keys.empty()) out_.key("keys").array(joint.keys, [&](const KeyBinding& key) { write(key); });
        });
    }

    void write(const KeyBinding& binding) {
        out_.object([&] {
            out_.key("key").text(binding.key);
            if (binding.speed != 0) out_.key("speed").number(binding.speed);
            if (binding.rest != 0) out_.key("rest").number(binding.rest);
            if (binding.axis != 0) out_.key("axis").number(binding.axis);
        });
    }

    void write(const BoxSource& box) { out_.key("box").vector(box.size); }
    void write(const SphereSource& sphere) { out_.key("sphere").number(sphere.radius); }
    void write(const CapsuleSource& capsule) { writeRound("capsule", capsule.radius, capsule.height); }
    void write(const CylinderSource& cylinder) { writeRound("cylinder", cylinder.radius, cylinder.height); }
    void write(const HullSource& hull) {
        out_.key("hull").array(hull.points, [&](const Vec3& point) { out_.vector(point); });
    }
    void write(const CompoundSource& compound) {
        out_.key("compound").array(compound.parts, [&](const ShapePart& part) {
            out_.object([&] {
                out_.key("shape");
                writeValue(part.shape);
                writeKeys(Pose{part.position, part.orientation});
            });
        });
    }
    void writeMesh(const Shape& shape, const MeshSource& source) {
        const MeshOptions& options = source.options;
        if (place_ != MeshPlace::Bundle && isReadable(source.file) && (!source.proxy || isReadable(options.proxy))) {
            out_.key("mesh").text(relativeName(source.file));
            if (source.proxy) out_.key("proxy").text(relativeName(options.proxy));
            if (options.scale != 1) out_.key("scale").number(options.scale);
            if (options.units) out_.key("units").text(nameOf(*options.units));
            if (options.up) out_.key("up").text(nameOf(*options.up));
        } else if (place_ == MeshPlace::Stream) {
            const auto hasColor = [](const SurfacePatch& patch) { return patch.material.hasColor(); };
            if (!isPlainMesh(shape) && std::ranges::any_of(surfaceOf(shape).patches, hasColor))
                throw Error(
                    "a mesh's colours and textures have no file, and a stream has no folder for one; save to a file");
            writeTriangles("mesh", *source.mesh);
            if (source.proxy) writeTriangles("proxy", *source.proxy);
        } else {
            out_.key("mesh").text(exporter_.addDrawn(shape));
            if (source.proxy) out_.key("proxy").text(exporter_.add(*source.proxy));
        }
        if (options.detail != MeshOptions{}.detail) out_.key("detail").number(options.detail);
    }
    void write(const PieceSource& piece) {
        out_.key("piece").object([&] {
            out_.key("of");
            writeValue(piece.whole);
            out_.key("cuts").array(piece.cuts, [&](const Cut& cut) {
                out_.object([&] {
                    out_.key(cut.removes ? "remove" : "keep").array(cut.planes, [&](const Plane& plane) {
                        writePlane(plane);
                    });
                });
            });
        });
    }

    void writeTriangles(std::string_view key, const Mesh& mesh) {
        out_.key(key).object([&] {
            out_.key("vertices");
            writeValue(mesh.vertices);
            out_.key("triangles");
            writeValue(mesh.triangles);
        });
    }
    void writePlane(const Plane& plane) {
        out_.array(std::array{plane.normal.x, plane.normal.y, plane.normal.z, plane.offset},
                   [&](double number) { out_.number(number); });
    }
    void writeRound(std::string_view kind, double radius, double height) {
        out_.key(kind).object([&] {
            out_.key("radius").number(radius);
            out_.key("height").number(height);
        });
    }

    /// Whether the file can still be read under the name that a scene would give it.
    static bool isReadable(const fs::path& file) {
        std::error_code unreadable;
        return fs::is_regular_file(pathWithEitherSlash(decodedText(utf8Of(file))), unreadable);
    }

    [[nodiscard]] std::string relativeName(const fs::path& file) const {
        const fs::path whole = withResolvedFolder(file);
        return utf8Of(place_ == MeshPlace::Stream ? whole : whole.lexically_proximate(path_.parent_path()));
    }

    fs::path path_;
    MeshPlace place_;
    std::vector<std::string> names_;
    JsonWriter out_{JsonWriter::Spacing::Readable};
    MeshExporter exporter_;
};

/// Refuses what `World::add` would. The reader cannot tell that without the meshes.
void checkBodies(const Scene& scene) {
    ShapeCache shapes;
    for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
        try {
            cookFor(scene.settings, scene.bodies[i].def, shapes);
        } catch (const Error& error) {
            throw Error("bodies[" + std::to_string(i) + "]: " + error.what());
        }
    }
}

/// The files to write beside the scene, by name, and the bytes of its own. The text passes through the reader, so that
/// only a scene that will open again is saved.
std::pair<std::map<std::string, std::string>, std::string> prepareSave(const Scene& scene, const fs::path& path,
                                                                       const Feedback& feedback) {
    const bool isBundle = extensionOf(path) == kBundleExtension;
    SceneWriter writer(scene, withLinksFollowed(path),
                       isBundle         ? MeshPlace::Bundle
                       : isStream(path) ? MeshPlace::Stream
                                        : MeshPlace::Files,
                       feedback);
    checkScene(writer.text(), path);
    checkBodies(scene);
    if (!isBundle) return {std::move(writer.meshFiles()), writer.text()};
    writer.meshFiles()[kBundleScene] = writer.text();
    return {{}, zipped(writer.meshFiles())};
}

}  // namespace

std::string bundleOf(const Scene& scene, const Feedback& feedback) {
    return prepareSave(scene, fs::path("scene") += kBundleExtension, feedback).second;
}

void saveScene(const Scene& scene, const fs::path& path) {
    requireWritable(path);
    const auto [beside, own] = [&] {
        try {
            return prepareSave(scene, path, {});
        } catch (const Error& error) {
            throw Error(utf8Of(path) + ": cannot be saved: " + error.what());
        }
    }();
    // The meshes go first, so the scene never refers to one that is not there.
    for (const auto& [name, bytes] : beside) writeFileWhole(withLinksFollowed(path).parent_path() / name, bytes);
    writeFileWhole(path, own);
}

}  // namespace sinew
