#include "io/scene_reader.hpp"

#include <algorithm>
#include <charconv>
#include <set>
#include <sinew/internal/bundle.hpp>
#include <sinew/internal/key_bindings.hpp>
#include <sinew/internal/mesh_files.hpp>
#include <sinew/internal/shapes.hpp>
#include <unordered_map>

#include "io/cloth_reader.hpp"
#include "io/key_reader.hpp"
#include "io/scene_format.hpp"
#include "io/shape_reader.hpp"
#include "io/text_file.hpp"
#include "world/body_cooking.hpp"
#include "world/joint_checks.hpp"
#include "world/material_values.hpp"

namespace sinew {
namespace {

/// The items of the list under `key`, or none without that key.
std::vector<JsonValue> listAt(const JsonValue& object, std::string_view key) {
    const auto list = object.find(key);
    return list ? itemsOf(*list, kMaxSceneItems) : std::vector<JsonValue>{};
}

void checkVersion(const JsonValue& root) {
    const auto value = root.find("format");
    if (!value) return;
    const std::uint32_t version = value->whole(1, ~0U);
    if (version > kSceneFormatVersion) {
        value->fail("format " + std::to_string(version) + " needs a newer release of Sinew; this one reads format " +
                    std::to_string(kSceneFormatVersion));
    }
}

SceneCamera readCamera(const JsonValue& entry) {
    SceneCamera camera;
    entry.allowKeys(keyNames<SceneCamera>());
    ValueReader::readKeys(entry, camera);
    if (camera.position == camera.target) entry["target"].fail("must differ from the camera's position");
    return camera;
}

Color readColor(const JsonValue& value) {
    const std::string_view text = value.kind() == JsonKind::Text ? value.text() : "";
    const char* end = text.data() + text.size();
    std::uint32_t rgb = 0;
    if (text.size() != 7 || text[0] != '#' || std::from_chars(text.data() + 1, end, rgb, 16).ptr != end) {
        value.mustBe("\"#rrggbb\", such as \"#e07a3c\"");
    }
    return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
            static_cast<std::uint8_t>(rgb)};
}

std::uint32_t readParticleIndex(const JsonValue& value, const BodyDef& def) {
    return value.whole(0, static_cast<std::uint32_t>(def.particles.size() - 1));
}

Link readLink(const JsonValue& entry, const BodyDef& def, NumberRange lengths) {
    const std::vector<JsonValue> items = entry.items(2, 3, "[a, b] or [a, b, rest_length]");
    Link link{readParticleIndex(items[0], def), readParticleIndex(items[1], def)};
    if (link.a == link.b) entry.fail("a link must join two different particles");
    if (items.size() == 3) link.length = items[2].number(lengths);
    return link;
}

std::array<std::uint32_t, 3> readFace(const JsonValue& entry, const BodyDef& def) {
    const std::vector<JsonValue> corners = entry.items(3, 3, "three particles' indices, [a, b, c]");
    const std::uint32_t a = readParticleIndex(corners[0], def);
    const std::uint32_t b = readParticleIndex(corners[1], def);
    const std::uint32_t c = readParticleIndex(corners[2], def);
    return {a, b, c};
}

/// Such as `"rigid" or "skeleton"`.
template <class Enum>
std::string quotedNames(TypeSet types) {
    std::string text;
    for (const std::string_view name : types.names<Enum>())
        text.append(text.empty() ? "" : " or ").append(inQuotes(name));
    return text;
}

/// Fails if `entry` has the key `name`, and its body's type is not among `types`.
void refuseUnlessTaken(const JsonValue& entry, std::string_view name, TypeSet types, BodyType type) {
    if (types.contains(type) || !entry.find(name)) return;
    if (types == kShapedBodies) {
        entry[name].fail(
            "a particles body does not take this key; each particle has its own position, velocity, mass and force");
    }
    entry[name].fail("only a body with \"type\": " + quotedNames<BodyType>(types) + " takes this key");
}

/// Each once, though the two tables share some.
std::vector<std::string_view> bodyKeyNames() {
    std::vector<std::string_view> names = keyNames<BodyDef>({"type", "name", "color", "material"});
    for (const std::string_view name : keyNames<ClothOptions>()) {
        if (std::ranges::find(names, name) == names.end()) names.push_back(name);
    }
    return names;
}

/// Before the body's other keys, which then replace the material's values. A given type stays.
void readMaterial(const JsonValue& entry, BodyDef& def) {
    const std::optional<JsonValue> value = entry.find("material");
    if (!value) return;
    if (def.type == BodyType::Particles) value->fail("a particles body takes no material");
    const auto material = readEnum<MaterialPreset>(*value);
    if (!entry.find("type") && isSoft(material)) def.type = BodyType::Skeleton;
    setMaterialValues(def, material);
}

/// A skeleton of softness 0 is rigid, and can neither dent nor tear. It drops a material's limits, and refuses its own.
void checkSoftLimits(const JsonValue& entry, BodyDef& def) {
    for (const auto& [key, limit] : {std::pair{"yield_strain", &def.yieldStrain}, {"tear_strain", &def.tearStrain}}) {
        if (def.softness > 0 || !*limit) continue;
        if (entry.find(key)) entry[key].fail("only a soft skeleton takes this key; give it a \"softness\" over 0");
        limit->reset();
    }
    if (!def.dents.empty() && !def.yieldStrain)
        entry["dents"].fail("only a skeleton with a \"yield_strain\" has dents");
}

JointDef readJointDef(const JsonValue& entry) {
    static const std::vector<std::string_view> names = keyNames<JointDef>({"type", "a", "b", "keys"});
    entry.allowKeys(names);
    JointDef def{.type = readEnum<JointType>(entry["type"], kSavedJoints)};
    Keys<JointDef>::forEach([&](std::string_view name, auto /*member*/, const KeyRule& rule) {
        if (rule.types.contains(def.type) || !entry.find(name)) return;
        entry[name].fail("only " + listed(rule.types.names<JointType>(), " and ") + " joints take this key");
    });
    ValueReader::readKeys(entry, def);
    if (const std::optional<JointFault> fault = faultOf(def)) entry[fault->key].fail(fault->message);
    return def;
}

KeyBinding readKeyBinding(const JsonValue& entry, JointDef def) {
    entry.allowKeys({"key", "speed", "rest", "axis"});
    KeyBinding binding{.key = std::string(kBindableKeys[entry["key"].choice(kBindableKeys)])};
    if (const auto axis = entry.find("axis")) {
        if (def.type != JointType::General) axis->fail("only a general joint has several axes");
        binding.axis = static_cast<int>(axis->whole(0, kGeneralAxes - 1));
    }
    const Actuator actuator = actuatorOf(def, binding.axis);
    if (const auto speed = entry.find("speed")) {
        if (actuator.motor == nullptr) speed->fail("a key's speed needs a \"motor\" on that axis of the joint");
        binding.speed = speed->number(allowed::kMotion);
    }
    if (const auto rest = entry.find("rest")) {
        if (actuator.spring == nullptr) rest->fail("a key's rest needs a \"spring\" on that axis of the joint");
        binding.rest = rest->number(allowed::kCoordinate);
    }
    return binding;
}

/// Holds what the entries of one file share: shapes, names, and the warnings already given.
class SceneReader {
public:
    SceneReader(FileStore store, const std::filesystem::path& path, Meshes meshes, const Feedback& feedback)
        : shapes_(std::move(store), path, meshes, feedback), meshes_(meshes), feedback_(feedback) {}

    Scene readScene(const JsonValue& root) {
        checkVersion(root);
        std::vector<std::string_view> names = keyNames<Settings>({"format"});
        names.insert(names.end(), {"camera", "bodies", "joints"});
        root.allowKeys(names);
        Scene scene;
        ValueReader::readKeys(root, scene.settings);
        if (const auto value = root.find("camera")) scene.camera = readCamera(*value);

        const std::vector<JsonValue> bodies = listAt(root, "bodies");
        const std::vector<JsonValue> joints = listAt(root, "joints");
        Keys<Settings>::forEach([&](std::string_view name, auto /*member*/, const KeyRule& rule) {
            if (rule.types.contains(scene.settings.solver)) return;
            warnOfNoEffect(root, name, "without \"solver\": " + quotedNames<Solver>(rule.types));
        });
        if (scene.settings.solver == Solver::Classic && !joints.empty()) {
            root["joints"].fail("the classic solver has no joints; remove them or use \"solver\": \"default\"");
        }
        scene.bodies.reserve(bodies.size());
        for (const JsonValue& entry : bodies) scene.bodies.push_back(readBody(entry, scene.bodies.size()));
        for (std::size_t i = 0; i < bodies.size() && scene.settings.solver == Solver::Classic; ++i) {
            for (const std::string_view key : {"center_of_mass", "inertia"})
                warnOfNoEffect(bodies[i], key, "under the classic solver, whose particles have equal masses");
            for (const std::string_view key : {"break_speed", "yield_strain", "tear_strain", "tear_force"})
                warnOfNoEffect(bodies[i], key, "under the classic solver, in which nothing breaks");
        }
        scene.joints.reserve(joints.size());
        for (const JsonValue& entry : joints) scene.joints.push_back(readJoint(entry));

        // The slow work comes last, so that a mistake anywhere in the file is found at once.
        for (std::size_t i = 0; i < bodies.size(); ++i) prepare(scene.bodies[i].def, bodies[i]);
        for (std::size_t i = 0; i < bodies.size() && meshes_ == Meshes::Read; ++i)
            cook(scene.settings, scene.bodies[i].def, bodies[i]);
        return scene;
    }

private:
    SceneBody readBody(const JsonValue& entry, std::size_t index) {
        static const std::vector<std::string_view> names = bodyKeyNames();
        entry.allowKeys(names);
        SceneBody body;
        BodyDef& def = body.def;
        if (const auto value = entry.find("type")) def.type = readEnum<BodyType>(*value);
        if (const auto value = entry.find("name")) body.name = registerName(*value, index);
        if (const auto value = entry.find("color")) body.color = readColor(*value);
        readMaterial(entry, def);

        const bool fromMesh = isClothFromMesh(entry, def.type);
        if (fromMesh) {
            def = readClothFromMesh(entry, shapes_);
        } else {
            // A key of another type is reported first, since the likely mistake is a missing "type".
            Keys<BodyDef>::forEach([&](std::string_view name, auto /*member*/, const KeyRule& rule) {
                refuseUnlessTaken(entry, name, rule.types, def.type);
            });
            refuseClothKeys(entry);
        }
        Keys<BodyDef>::forEach([&](std::string_view name, auto member, const KeyRule& rule) {
            if (!rule.types.contains(def.type) || (fromMesh && name == "particles")) return;
            readKey(entry, name, rule, def.type,
                    [&](const JsonValue& value) { readBodyMember(value, rule, def, def.*member); });
        });
        checkSoftLimits(entry, def);
        body.faces = def.faces;

        if (def.type != BodyType::Skeleton && def.softness > 0) {
            warnOfNoEffect(entry, "softness", "unless \"type\" is \"skeleton\"");
        }
        if (def.type != BodyType::Skeleton) warnOfNoEffect(entry, "resolution", "unless \"type\" is \"skeleton\"");
        if (def.faces.empty() && def.bendingLength > 0) warnOfNoEffect(entry, "bending_length", "without \"faces\"");
        if (def.drawnPoints.empty()) warnOfNoEffect(entry, "drawn_as", "without \"drawn_points\"");
        if (def.drawnAs.data() == nullptr) warnOfNoEffect(entry, "drawn_points", "without \"drawn_as\"");
        if (def.type == BodyType::Static && def.velocity != Vec3{0}) {
            warnOfNoEffect(entry, "velocity", "on a static body; a \"kinematic\" one moves at its velocity");
        }
        return body;
    }

    /// A shape, links and faces depend on the members of `def` that were read before them.
    template <class T>
    void readBodyMember(const JsonValue& value, const KeyRule& rule, const BodyDef& def, T& member) {
        if constexpr (std::is_same_v<T, Shape>) {
            member = shapes_.read(value, def.type == BodyType::Static || def.type == BodyType::Particles);
        } else if constexpr (std::is_same_v<T, std::vector<Link>>) {
            for (const JsonValue& item : itemsOf(value, rule.maxItems))
                member.push_back(readLink(item, def, rule.range));
        } else if constexpr (std::is_same_v<T, decltype(BodyDef::faces)>) {
            for (const JsonValue& item : itemsOf(value, rule.maxItems)) member.push_back(readFace(item, def));
        } else {
            ValueReader(rule).read(value, member);
        }
    }

    std::string_view registerName(const JsonValue& value, std::size_t index) {
        const std::string_view name = value.text();
        if (name.empty()) return name;
        const auto [owner, isNew] = names_.emplace(name, index);
        if (!isNew) {
            value.fail("bodies[" + std::to_string(owner->second) + "] is already named " + inQuotes(name) +
                       "; each name must be different");
        }
        return name;
    }

    [[nodiscard]] std::size_t bodyNamed(const JsonValue& value) const {
        const auto found = names_.find(value.text());
        if (found != names_.end()) return found->second;
        std::vector<std::string_view> names;
        names.reserve(names_.size());
        for (const auto& [name, index] : names_) names.push_back(name);
        const std::string advice = names.empty() ? "give one that \"name\""
                                                 : "did you mean " + inQuotes(nearestWord(value.text(), names)) + '?';
        value.fail("no body is named " + inQuotes(value.text()) + "; " + advice);
    }

    [[nodiscard]] SceneJoint readJoint(const JsonValue& entry) const {
        SceneJoint joint{.def = readJointDef(entry), .a = bodyNamed(entry["a"])};
        const auto b = entry.find("b");
        if (b && b->kind() != JsonKind::Null) joint.b = bodyNamed(*b);
        if (joint.b == joint.a) b->fail("a body cannot be joined to itself; leave \"b\" out to join it to the world");
        if (const auto keys = entry.find("keys")) {
            for (const JsonValue& item : itemsOf(*keys, kBindableKeys.size() * kGeneralAxes))
                joint.keys.push_back(readKeyBinding(item, joint.def));
        }
        return joint;
    }

    void prepare(const BodyDef& def, const JsonValue& entry) {
        if (def.type == BodyType::Static || def.type == BodyType::Particles) return;
        try {
            if (prepared_.insert(def.shape.data()).second) prepareShape(def.shape, feedback_);
        } catch (const Error& error) {
            entry["shape"].fail(error.what());
        }
    }

    /// Refuses what `World::add` would.
    void cook(const Settings& settings, const BodyDef& def, const JsonValue& entry) {
        try {
            cookFor(settings, def, cooked_);
        } catch (const Error& error) {
            entry.fail(error.what());
        }
    }

    /// Warns, once for each key in a file, of a key that is valid but has no effect.
    void warnOfNoEffect(const JsonValue& object, std::string_view key, std::string_view when) {
        const auto value = object.find(key);
        if (value && feedback_.warn && warnedKeys_.insert(key).second) {
            feedback_.warn(value->located("has no effect " + std::string(when)));
        }
    }

    ShapeReader shapes_;
    Meshes meshes_;
    ShapeCache cooked_;
    const Feedback& feedback_;
    std::unordered_map<std::string_view, std::size_t> names_;
    std::set<const ShapeData*> prepared_;
    std::set<std::string_view> warnedKeys_;
};

}  // namespace

Scene parseScene(std::string text, const std::filesystem::path& path, const Feedback& feedback) {
    const JsonDocument document(utf8Of(path), std::move(text));
    return SceneReader({}, path, Meshes::Read, feedback).readScene(JsonValue(document));
}

void checkScene(std::string text, const std::filesystem::path& path) {
    if (text.size() > JsonDocument::kMaxBytes) {
        throw Error("the file would be larger than the limit of " + std::to_string(JsonDocument::kMaxBytes >> 20U) +
                    " MiB");
    }
    const JsonDocument document("", std::move(text));
    SceneReader({}, path, Meshes::Skip, {}).readScene(JsonValue(document));
}

Scene sceneInBundle(const std::filesystem::path& name, std::string bytes, const Feedback& feedback) {
    const FileStore bundle(name, std::move(bytes));
    const std::filesystem::path scene = name / kBundleScene;
    const JsonDocument document(utf8Of(scene), decodedText(bundle.read(scene, JsonDocument::kMaxBytes)));
    return SceneReader(bundle, scene, Meshes::Read, feedback).readScene(JsonValue(document));
}

Scene loadScene(const std::filesystem::path& path, const Feedback& feedback) {
    std::string bytes =
        readFile(path, extensionOf(path) == kBundleExtension ? kMaxUnpackedBytes : JsonDocument::kMaxBytes);
    if (!isZip(bytes)) return parseScene(decodedText(std::move(bytes)), path, feedback);
    return sceneInBundle(path, std::move(bytes), feedback);
}

}  // namespace sinew
