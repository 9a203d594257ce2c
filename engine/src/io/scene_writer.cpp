#include <map>
#include <set>
#include <sinew/internal/json_writer.hpp>
#include <sinew/internal/mesh_report.hpp>
#include <sinew/internal/shapes.hpp>
#include <sinew/internal/whole_file.hpp>

#include "io/scene_format.hpp"
#include "io/scene_reader.hpp"
#include "io/text_file.hpp"
#include "world/validation.hpp"

namespace sinew {
namespace {

namespace fs = std::filesystem;
using namespace format;

std::string hexadecimal(std::uint64_t value, std::size_t digits) {
    std::string text(digits, '0');
    for (auto digit = text.rbegin(); digit != text.rend(); ++digit, value /= 16)
        *digit = "0123456789abcdef"[value % 16];
    return text;
}

/// Empty for a value that the enum does not name, which the reader then refuses.
std::string_view wordFor(auto choice, Words words) {
    const auto index = static_cast<std::size_t>(choice);
    return index < words.size() ? words[index] : "";
}

bool isSaved(const SceneJoint& joint) { return joint.def.type != JointType::Drag; }

/// The bodies' names, with a new one for each nameless body that a joint must refer to.
std::vector<std::string> namesOf(const Scene& scene) {
    std::vector<std::string> names;
    std::set<std::string> taken;
    for (const SceneBody& body : scene.bodies) {
        if (!body.name.empty() && !taken.insert(body.name).second) {
            throw Error("two bodies are named \"" + excerpt(body.name) + "\"");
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

/// Turns a scene into text, leaving out every value that is at its default.
class SceneWriter {
public:
    SceneWriter(const Scene& scene, const fs::path& path) : path_(resolved(path)), names_(namesOf(scene)) {
        out_.object([&] {
            writeSettings(scene.settings);
            if (scene.camera) writeCamera(*scene.camera);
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
    /// The OBJ files, by name, that must lie beside the scene.
    [[nodiscard]] const std::map<std::string, std::string>& meshFiles() const { return meshFiles_; }

private:
    void field(std::string_view key, double value, double usual) {
        if (value != usual) out_.key(key).number(value);
    }
    void field(std::string_view key, const Vec3& value) {
        if (value != Vec3{0}) out_.key(key).vector(value);
    }

    void writePose(const Pose& pose) {
        field("position", pose.position);
        if (pose.orientation != kNoRotation) out_.key("orientation").rotation(pose.orientation);
    }

    void writeSettings(const Settings& settings) {
        const Settings usual;
        out_.newLine().key("format").whole(kVersion);
        if (settings.gravity != usual.gravity) out_.newLine().key("gravity").vector(settings.gravity);
        if (settings.rate != usual.rate) out_.newLine().key("rate").number(settings.rate);
        if (settings.sleep != usual.sleep) out_.newLine().key("sleep").flag(settings.sleep);
        if (settings.solver != Solver::Classic) return;
        out_.newLine().key("solver").text(wordFor(settings.solver, kSolvers));
        out_.newLine().key("integrator").text(wordFor(settings.integrator, kIntegrators));
        out_.newLine().key("iterations").number(settings.iterations);
    }

    void writeCamera(const SceneCamera& camera) {
        out_.newLine().key("camera").object([&] {
            out_.key("position").vector(camera.position);
            out_.key("target").vector(camera.target);
        });
    }

    void writeBody(const SceneBody& body, const std::string& name) {
        const BodyDef& def = body.def;
        validate(def);
        out_.newLine().object([&] {
            if (!name.empty()) out_.key("name").text(name);
            if (def.type != usual_.type) out_.key("type").text(wordFor(def.type, kBodyTypes));
            if (body.color) {
                std::string color = "#";
                for (const std::uint8_t part : *body.color) color += hexadecimal(part, 2);
                out_.key("color").text(color);
            }
            field("friction", def.friction, usual_.friction);
            field("restitution", def.restitution, usual_.restitution);
            field("damping", def.damping, usual_.damping);
            if (def.filter.category != usual_.filter.category || def.filter.mask != usual_.filter.mask) {
                out_.key("filter").object([&] {
                    out_.key("category").whole(def.filter.category);
                    out_.key("mask").whole(def.filter.mask);
                });
            }
            if (def.type == BodyType::Particles) {
                writeParticleBody(body);
            } else {
                writeShapedBody(def);
            }
        });
    }

    void writeShapedBody(const BodyDef& def) {
        writeShape(def.shape);
        writePose({def.position, def.orientation});
        field("velocity", def.velocity);
        field("angular_velocity", def.angularVelocity);
        if (def.mass) {
            out_.key("mass").number(*def.mass);
        } else {
            field("density", def.density, usual_.density);
        }
        field("rolling_resistance", def.rollingResistance, usual_.rollingResistance);
        field("softness", def.softness, usual_.softness);
        field("force", def.force);
        field("torque", def.torque);
        if (def.deformation.empty()) return;
        out_.key("deformation").array(def.deformation, [&](const DeformationSample& sample) {
            out_.newLine().object([&] {
                out_.key("point").vector(sample.point);
                field("offset", sample.offset);
                field("velocity", sample.velocity);
            });
        });
    }

    void writeParticleBody(const SceneBody& body) {
        field("radius", body.def.radius, usual_.radius);
        out_.key("particles").array(body.def.particles, [&](const Particle& particle) { writeParticle(particle); });
        out_.key("links").array(body.def.links, [&](const Link& link) {
            out_.array([&] {
                out_.whole(link.a);
                out_.whole(link.b);
                if (link.length) out_.number(*link.length);
            });
        });
        if (body.faces.empty()) return;
        out_.key("faces").array(body.faces, [&](const std::array<std::uint32_t, 3>& face) {
            out_.array(face, [&](std::uint32_t corner) { out_.whole(corner); });
        });
    }

    void writeParticle(const Particle& particle) {
        out_.newLine().object([&] {
            out_.key("position").vector(particle.position);
            field("velocity", particle.velocity);
            field("mass", particle.mass, Particle{}.mass);
            field("force", particle.force);
            if (particle.pinned) out_.key("pinned").flag(true);
            if (particle.target) out_.key("target").vector(*particle.target);
        });
    }

    void writeShape(const Shape& shape) {
        out_.key("shape").object([&] { std::visit([&](const auto& source) { write(source); }, sourceOf(shape)); });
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
                writeShape(part.shape);
                writePose({part.position, part.orientation});
            });
        });
    }
    void write(const MeshSource& source) {
        const MeshOptions& options = source.options;
        if (isThere(source.file) && (!source.proxy || isThere(options.proxy))) {
            out_.key("mesh").text(relativeName(source.file));
            if (source.proxy) out_.key("proxy").text(relativeName(options.proxy));
            field("scale", options.scale, 1);
        } else {
            out_.key("mesh").text(exported(*source.mesh));
            if (source.proxy) out_.key("proxy").text(exported(*source.proxy));
        }
        field("detail", options.detail, MeshOptions{}.detail);
    }

    void writeRound(std::string_view kind, double radius, double height) {
        out_.key(kind).object([&] {
            out_.key("radius").number(radius);
            out_.key("height").number(height);
        });
    }

    /// Whether the file can still be read under the name that a scene would give it.
    static bool isThere(const fs::path& file) {
        std::error_code unreadable;
        return fs::is_regular_file(pathWithEitherSlash(decodedText(utf8Of(file))), unreadable);
    }

    [[nodiscard]] std::string relativeName(const fs::path& file) const {
        return utf8Of(resolved(file).lexically_proximate(path_.parent_path()));
    }

    /// The name comes from the content, so it never replaces a different mesh that an earlier save still needs.
    const std::string& exported(const Mesh& mesh) {
        std::string& name = exportedNames_[&mesh];
        if (name.empty()) {
            const NamedMesh object{"mesh", mesh};
            std::string text = objText({&object, 1});
            name = "mesh-" + hexadecimal(std::hash<std::string>{}(text), 12) + ".obj";
            meshFiles_[name] = std::move(text);
        }
        return name;
    }

    void writeJoint(const SceneJoint& joint) {
        const JointDef& def = joint.def;
        const bool travels = def.type == JointType::Hinge || def.type == JointType::Slider;
        const bool hasCone = def.type == JointType::Ball && def.cone;
        out_.newLine().object([&] {
            out_.key("type").text(wordFor(def.type, kJointTypes));
            out_.key("a").text(names_[joint.a]);
            if (joint.b) out_.key("b").text(names_[*joint.b]);
            out_.key("anchor").vector(def.anchor);
            if (travels || hasCone) out_.key("axis").vector(def.axis);
            if (hasCone) out_.key("cone").number(*def.cone);
            if (def.type == JointType::Distance && def.anchorB) out_.key("anchor_b").vector(*def.anchorB);
            if (def.type == JointType::Distance && def.length) out_.key("length").number(*def.length);
            if (travels && def.limits) {
                out_.key("limits").array(std::array{def.limits->low, def.limits->high},
                                         [&](double end) { out_.number(end); });
            }
            if (def.type == JointType::Hinge && def.motor) {
                out_.key("motor").object([&] {
                    out_.key("speed").number(def.motor->speed);
                    out_.key("max_torque").number(def.motor->maxTorque);
                });
            }
            if (def.collide) out_.key("collide").flag(true);
            if (def.frames) writeFrames(*def.frames);
        });
    }

    void writeFrames(const JointFrames& frames) {
        out_.key("frames").object([&] {
            out_.key("a").object([&] { writePose(frames.a); });
            out_.key("b").object([&] { writePose(frames.b); });
            field("turn", frames.turn, 0);
        });
    }

    const BodyDef usual_;
    fs::path path_;
    std::vector<std::string> names_;
    JsonWriter out_{JsonWriter::Spacing::Readable};
    std::map<const Mesh*, std::string> exportedNames_;
    std::map<std::string, std::string> meshFiles_;
};

/// The reader has the last word, so that what is saved opens.
SceneWriter prepareSave(const Scene& scene, const fs::path& path) try {
    SceneWriter writer(scene, path);
    checkScene(writer.text(), path);
    return writer;
} catch (const Error& error) {
    throw Error(utf8Of(path) + ": cannot be saved: " + error.what());
}

}  // namespace

void saveScene(const Scene& scene, const fs::path& path) {
    requireWritable(path);
    SceneWriter writer = prepareSave(scene, path);
    // The meshes go first, so the scene never refers to one that is not there.
    for (const auto& [name, text] : writer.meshFiles()) writeFileWhole(path.parent_path() / name, text);
    writeFileWhole(path, writer.text());
}

}  // namespace sinew
