#include "io/scene_reader.hpp"

#include <algorithm>
#include <charconv>
#include <set>
#include <sinew/internal/shapes.hpp>
#include <unordered_map>

#include "io/scene_format.hpp"
#include "io/shape_reader.hpp"
#include "io/text_file.hpp"

namespace sinew {
namespace {

using namespace allowed;
using namespace format;

// Each of these leaves `target` at its default when `object` lacks the key.
void read(const JsonValue& object, std::string_view key, bool& target) {
    if (const auto value = object.find(key)) target = value->flag();
}
void read(const JsonValue& object, std::string_view key, NumberRange range, auto& target) {
    const auto value = object.find(key);
    if (!value) return;
    if constexpr (std::is_assignable_v<decltype(target), double>) {
        target = value->number(range);
    } else {
        target = value->vector(range);
    }
}
template <typename Enum>
void readChoice(const JsonValue& object, std::string_view key, Words words, Enum& target) {
    if (const auto value = object.find(key)) target = static_cast<Enum>(value->choice(words));
}

/// The items of the list under `key`, or none without that key.
std::vector<JsonValue> listAt(const JsonValue& object, std::string_view key, std::size_t most = kMaxItems) {
    const auto list = object.find(key);
    if (!list) return {};
    return list->items(0, most, "a list, [...], of at most " + std::to_string(most) + " items");
}

void checkVersion(const JsonValue& root) {
    const auto value = root.find("format");
    if (!value) return;
    const std::uint32_t version = value->whole(1, ~0U);
    if (version > kVersion) {
        value->fail("format " + std::to_string(version) + " needs a newer release of Sinew; this one reads format " +
                    std::to_string(kVersion));
    }
}

Settings readSettings(const JsonValue& root) {
    Settings settings;
    read(root, "gravity", kMotion, settings.gravity);
    read(root, "rate", kRate, settings.rate);
    read(root, "sleep", settings.sleep);
    readChoice(root, "solver", kSolvers, settings.solver);
    readChoice(root, "integrator", kIntegrators, settings.integrator);
    if (const auto value = root.find("iterations")) {
        settings.iterations = static_cast<int>(value->whole(1, kMaxIterations));
    }
    return settings;
}

SceneCamera readCamera(const JsonValue& entry) {
    entry.allowKeys({"position", "target"});
    const SceneCamera camera{entry["position"].vector(kCoordinate), entry["target"].vector(kCoordinate)};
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

Filter readFilter(const JsonValue& entry) {
    entry.allowKeys({"category", "mask"});
    Filter filter;
    if (const auto value = entry.find("category")) filter.category = value->whole(0, ~0U);
    if (const auto value = entry.find("mask")) filter.mask = value->whole(0, ~0U);
    return filter;
}

Particle readParticle(const JsonValue& entry) {
    entry.allowKeys({"position", "velocity", "mass", "force", "pinned", "target"});
    Particle particle{.position = entry["position"].vector(kCoordinate)};
    read(entry, "velocity", kMotion, particle.velocity);
    read(entry, "mass", kMass, particle.mass);
    read(entry, "force", kForce, particle.force);
    read(entry, "pinned", particle.pinned);
    read(entry, "target", kCoordinate, particle.target);
    return particle;
}

Link readLink(const JsonValue& entry, std::uint32_t lastParticle) {
    const std::vector<JsonValue> items = entry.items(2, 3, "[a, b] or [a, b, rest_length]");
    Link link{items[0].whole(0, lastParticle), items[1].whole(0, lastParticle)};
    if (link.a == link.b) entry.fail("a link must join two different particles");
    if (items.size() == 3) link.length = items[2].number(kLength);
    return link;
}

void readParticleBody(const JsonValue& entry, SceneBody& body) {
    BodyDef& def = body.def;
    for (const JsonValue& item : entry["particles"].listOf(1, kMaxItems, "particles")) {
        def.particles.push_back(readParticle(item));
    }
    const auto last = static_cast<std::uint32_t>(def.particles.size() - 1);
    for (const JsonValue& item : listAt(entry, "links", 10 * kMaxItems)) def.links.push_back(readLink(item, last));
    for (const JsonValue& item : listAt(entry, "faces", 10 * kMaxItems)) {
        const std::vector<JsonValue> corners = item.items(3, 3, "three particles' indices, [a, b, c]");
        body.faces.push_back({corners[0].whole(0, last), corners[1].whole(0, last), corners[2].whole(0, last)});
    }
    read(entry, "radius", kSize, def.radius);
}

DeformationSample readSample(const JsonValue& entry) {
    entry.allowKeys({"point", "offset", "velocity"});
    DeformationSample sample{.point = entry["point"].vector(kCoordinate)};
    read(entry, "offset", kCoordinate, sample.offset);
    read(entry, "velocity", kMotion, sample.velocity);
    return sample;
}

/// Those of particle bodies, then those of all bodies, then those of bodies with a shape.
constexpr std::array<std::string_view, 23> kBodyKeys{"particles",
                                                     "links",
                                                     "faces",
                                                     "radius",
                                                     "type",
                                                     "name",
                                                     "color",
                                                     "friction",
                                                     "restitution",
                                                     "damping",
                                                     "filter",
                                                     "shape",
                                                     "position",
                                                     "orientation",
                                                     "velocity",
                                                     "angular_velocity",
                                                     "density",
                                                     "mass",
                                                     "rolling_resistance",
                                                     "softness",
                                                     "force",
                                                     "torque",
                                                     "deformation"};
constexpr Words kParticleOnlyKeys = Words(kBodyKeys).first(4);
constexpr Words kShapeOnlyKeys = Words(kBodyKeys).last(12);

void refuseKeys(const JsonValue& entry, Words keys, std::string_view reason) {
    for (const std::string_view key : keys) {
        if (const auto value = entry.find(key)) value->fail(reason);
    }
}

/// A key that only some joints take, and the types of those that do.
struct JointKey {
    std::string_view key;
    std::string_view types;
};
constexpr std::array<JointKey, 6> kJointKeys{{{"axis", "ball, hinge and slider"},
                                              {"cone", "ball"},
                                              {"anchor_b", "distance"},
                                              {"length", "distance"},
                                              {"limits", "hinge and slider"},
                                              {"motor", "hinge"}}};

JointType readJointType(const JsonValue& entry) {
    entry.allowKeys(
        {"type", "a", "b", "anchor", "collide", "frames", "axis", "cone", "anchor_b", "length", "limits", "motor"});
    const std::size_t type = entry["type"].choice(kJointTypes);
    for (const auto& [key, types] : kJointKeys) {
        const auto value = entry.find(key);
        if (value && types.find(kJointTypes[type]) == std::string_view::npos) {
            value->fail("only " + std::string(types) + " joints take this key");
        }
    }
    return static_cast<JointType>(type);
}

Limits readLimits(const JsonValue& entry) {
    const std::vector<JsonValue> ends = entry.items(2, 2, "[low, high]");
    const Limits limits{ends[0].number(kCoordinate), ends[1].number(kCoordinate)};
    if (limits.low > limits.high) entry.fail("the low limit comes first, and cannot exceed the high one");
    return limits;
}

Motor readMotor(const JsonValue& entry) {
    entry.allowKeys({"speed", "max_torque"});
    return {entry["speed"].number(kMotion), entry["max_torque"].number(kMotorTorque)};
}

JointFrames readFrames(const JsonValue& entry) {
    entry.allowKeys({"a", "b", "turn"});
    for (const char* side : {"a", "b"}) entry[side].allowKeys({"position", "orientation"});
    JointFrames frames{readPose(entry["a"]), readPose(entry["b"])};
    read(entry, "turn", kCoordinate, frames.turn);
    return frames;
}

JointDef readJointDef(const JsonValue& entry) {
    JointDef def{.type = readJointType(entry), .anchor = entry["anchor"].vector(kCoordinate)};
    if (def.type == JointType::Hinge || def.type == JointType::Slider || entry.find("axis")) {
        def.axis = entry["axis"].vector(kCoordinate);
        if (glm::length(def.axis) < 1e-9)
            entry["axis"].fail("an axis cannot be zero; give a direction such as [0, 1, 0]");
    }
    read(entry, "collide", def.collide);
    read(entry, "cone", kCone, def.cone);
    read(entry, "anchor_b", kCoordinate, def.anchorB);
    read(entry, "length", kLength, def.length);
    if (const auto value = entry.find("limits")) def.limits = readLimits(*value);
    if (const auto value = entry.find("motor")) def.motor = readMotor(*value);
    if (const auto value = entry.find("frames")) def.frames = readFrames(*value);
    return def;
}

/// Holds what the entries of one file share: shapes, names, and the warnings already given.
class SceneReader {
public:
    SceneReader(const std::filesystem::path& path, Meshes meshes, const Feedback& feedback)
        : shapes_(resolved(path).parent_path(), meshes, feedback), feedback_(feedback) {}

    Scene readScene(const JsonValue& root) {
        checkVersion(root);
        root.allowKeys(
            {"format", "gravity", "rate", "sleep", "solver", "integrator", "iterations", "camera", "bodies", "joints"});
        Scene scene{.settings = readSettings(root)};
        if (const auto value = root.find("camera")) scene.camera = readCamera(*value);

        const std::vector<JsonValue> bodies = listAt(root, "bodies");
        const std::vector<JsonValue> joints = listAt(root, "joints");
        if (scene.settings.solver != Solver::Classic) {
            for (const char* key : {"integrator", "iterations"}) ignore(root, key, "without \"solver\": \"classic\"");
        } else if (!joints.empty()) {
            root["joints"].fail("the classic solver has no joints; remove them or use \"solver\": \"default\"");
        }
        scene.bodies.reserve(bodies.size());
        for (const JsonValue& entry : bodies) scene.bodies.push_back(readBody(entry, scene.bodies.size()));
        scene.joints.reserve(joints.size());
        for (const JsonValue& entry : joints) scene.joints.push_back(readJoint(entry));

        // The slow work comes last, so that a mistake anywhere in the file is found at once.
        for (std::size_t i = 0; i < bodies.size(); ++i) prepare(scene.bodies[i].def, bodies[i]);
        return scene;
    }

private:
    SceneBody readBody(const JsonValue& entry, std::size_t index) {
        entry.allowKeys(kBodyKeys);
        SceneBody body;
        BodyDef& def = body.def;
        readChoice(entry, "type", kBodyTypes, def.type);
        if (const auto value = entry.find("name")) body.name = claimName(*value, index);
        if (const auto value = entry.find("color")) body.color = readColor(*value);
        if (const auto value = entry.find("filter")) def.filter = readFilter(*value);
        read(entry, "friction", kCoefficient, def.friction);
        read(entry, "restitution", kFraction, def.restitution);
        read(entry, "damping", kDamping, def.damping);
        if (def.type == BodyType::Particles) {
            refuseKeys(entry, kShapeOnlyKeys,
                       "a particles body does not take this key; each particle has its own position, velocity, mass "
                       "and force");
            readParticleBody(entry, body);
        } else {
            refuseKeys(entry, kParticleOnlyKeys, "only a body with \"type\": \"particles\" takes this key");
            readShapedBody(entry, def);
        }
        return body;
    }

    void readShapedBody(const JsonValue& entry, BodyDef& def) {
        const Pose pose = readPose(entry);
        def.position = pose.position;
        def.orientation = pose.orientation;
        read(entry, "velocity", kMotion, def.velocity);
        read(entry, "angular_velocity", kMotion, def.angularVelocity);
        read(entry, "density", kDensity, def.density);
        read(entry, "mass", kMass, def.mass);
        if (def.mass && entry.find("density")) entry["mass"].fail("give either \"mass\" or \"density\", not both");
        read(entry, "rolling_resistance", kCoefficient, def.rollingResistance);
        read(entry, "softness", kFraction, def.softness);
        read(entry, "force", kForce, def.force);
        read(entry, "torque", kForce, def.torque);
        for (const JsonValue& item : listAt(entry, "deformation", kMaxDeformationSamples)) {
            def.deformation.push_back(readSample(item));
        }
        def.shape = shapes_.read(entry["shape"], def.type == BodyType::Static);

        if (def.type != BodyType::Skeleton && def.softness > 0)
            ignore(entry, "softness", "unless \"type\" is \"skeleton\"");
        if (def.type == BodyType::Static && def.velocity != Vec3{0}) {
            ignore(entry, "velocity", "on a static body; a \"kinematic\" one moves at its velocity");
        }
    }

    std::string_view claimName(const JsonValue& value, std::size_t index) {
        const std::string_view name = value.text();
        if (name.empty()) return name;
        const auto [owner, isNew] = names_.emplace(name, index);
        if (!isNew) {
            value.fail("bodies[" + std::to_string(owner->second) + "] is already named \"" + excerpt(name) +
                       "\"; each name must be different");
        }
        return name;
    }

    [[nodiscard]] std::size_t bodyNamed(const JsonValue& value) const {
        const auto found = names_.find(value.text());
        if (found != names_.end()) return found->second;
        std::vector<std::string_view> names;
        names.reserve(names_.size());
        for (const auto& [name, index] : names_) names.push_back(name);
        const std::string advice = names.empty()
                                       ? "give one that \"name\""
                                       : "did you mean \"" + excerpt(nearestWord(value.text(), names)) + "\"?";
        value.fail("no body is named \"" + excerpt(value.text()) + "\"; " + advice);
    }

    [[nodiscard]] SceneJoint readJoint(const JsonValue& entry) const {
        SceneJoint joint{.def = readJointDef(entry), .a = bodyNamed(entry["a"])};
        const auto b = entry.find("b");
        if (b && b->kind() != JsonKind::Null) joint.b = bodyNamed(*b);
        if (joint.b == joint.a) b->fail("a body cannot be joined to itself; leave \"b\" out to join it to the world");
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

    /// Warns, once in a file, of a key that is valid but does nothing where it stands.
    void ignore(const JsonValue& object, std::string_view key, std::string_view when) {
        const auto value = object.find(key);
        if (value && feedback_.warn && ignored_.insert(key).second) {
            feedback_.warn(value->located("has no effect " + std::string(when)));
        }
    }

    ShapeReader shapes_;
    const Feedback& feedback_;
    std::unordered_map<std::string_view, std::size_t> names_;
    std::set<const ShapeData*> prepared_;
    std::set<std::string_view> ignored_;
};

}  // namespace

Scene parseScene(std::string text, const std::filesystem::path& path, const Feedback& feedback) {
    const JsonDocument document(utf8Of(path), std::move(text));
    return SceneReader(path, Meshes::Read, feedback).readScene(JsonValue(document));
}

void checkScene(std::string text, const std::filesystem::path& path) {
    if (text.size() > JsonDocument::kMaxBytes) {
        throw Error("the file would be larger than the limit of " + std::to_string(JsonDocument::kMaxBytes >> 20U) +
                    " MiB");
    }
    const JsonDocument document("", std::move(text));
    SceneReader(path, Meshes::Skip, {}).readScene(JsonValue(document));
}

Scene loadScene(const std::filesystem::path& path, const Feedback& feedback) {
    return parseScene(readTextFile(path, JsonDocument::kMaxBytes), path, feedback);
}

}  // namespace sinew
