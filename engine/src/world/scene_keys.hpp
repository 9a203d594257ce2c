// The keys of a scene file, each described once. The reader (io/scene_reader.cpp), the writer (io/scene_writer.cpp) and
// the API's checks (world/validation.cpp) all walk these tables.
//
// To add a key, add a member to the public struct and a row to its table. The member's initializer is the default, and
// rows are written in order. A member may be a bool, number, enum, Vec3, Quat, Aabb or struct with a table of its own,
// or a std::optional or std::vector of one.
#pragma once

#include <sinew/cloth.hpp>
#include <sinew/internal/enum_table.hpp>
#include <sinew/scene.hpp>
#include <string_view>

#include "world/allowed.hpp"

namespace sinew {

/// Some of the values of `BodyType`, `JointType` or `Solver`.
class TypeSet {
public:
    constexpr explicit TypeSet(auto... types) : bits_((0U | ... | bitOf(types))) {}

    [[nodiscard]] constexpr bool contains(auto type) const { return (bits_ & bitOf(type)) != 0; }
    [[nodiscard]] constexpr TypeSet complement() const {
        TypeSet others;
        others.bits_ = ~bits_;
        return others;
    }
    constexpr bool operator==(const TypeSet&) const = default;

    /// The names of its members, in the enum's order.
    template <class Enum>
    [[nodiscard]] std::vector<std::string_view> names() const {
        std::vector<std::string_view> found;
        for (const Enum type : kEnumValues<Enum>) {
            if (contains(type)) found.push_back(nameOf(type));
        }
        return found;
    }

private:
    /// A value outside its enum gets the last bit.
    static constexpr std::uint32_t bitOf(auto type) {
        const auto index = static_cast<unsigned>(type);
        return 1U << (index < 31 ? index : 31);
    }

    std::uint32_t bits_;
};

inline constexpr TypeSet kAllTypes = TypeSet().complement();
inline constexpr TypeSet kParticleBodies{BodyType::Particles};
inline constexpr TypeSet kShapedBodies = kParticleBodies.complement();
/// A drag joint belongs to the user's pointer, so files do not hold one.
inline constexpr TypeSet kSavedJoints = TypeSet(JointType::Drag).complement();

/// The most bodies, joints, or particles of one body in a file. A world has no such limit.
inline constexpr std::size_t kMaxSceneItems = 1'000'000;

struct KeyRule {
    NumberRange range{0, 0};        ///< Of a number, or of each component of a vector.
    TypeSet types = kAllTypes;      ///< The types of body, joint or solver that take the key.
    TypeSet requiredBy{};           ///< For these types a file must give it.
    bool alwaysWritten = false;     ///< Otherwise an optional key is left out when it has its default value.
    bool isDirection = false;       ///< A vector that cannot be zero.
    std::size_t maxItems = 0;       ///< Of a list in a file.
    std::string_view replacedBy{};  ///< A key that takes its place. A file cannot give both.
    std::string_view usedWith{};    ///< A key without which it has no effect, unless it is required.
    std::string_view label{};       ///< Its name in the API's errors, if not the key with spaces for underscores.
};

/// `Keys<T>::forEach(key)` calls `key(name, member, rule)` for each key of a `T`.
template <class T>
struct Keys;

template <class T>
concept HasKeys = requires { sizeof(Keys<T>); };

/// What `KeyRule::types` refers to. Any other struct has one type only.
inline Solver typeOf(const Settings& settings) { return settings.solver; }
inline BodyType typeOf(const BodyDef& def) { return def.type; }
inline JointType typeOf(const JointDef& def) { return def.type; }
inline int typeOf(const HasKeys auto& /*other*/) { return 0; }

template <>
struct Keys<Settings> {
    static void forEach(const auto& key) {
        using namespace allowed;
        constexpr TypeSet kClassic{Solver::Classic};
        key("gravity", &Settings::gravity, {.range = kMotion});
        key("rate", &Settings::rate, {.range = kRate});
        key("max_substep_rate", &Settings::maxSubstepRate, {.range = kSubstepRate});
        key("sleep", &Settings::sleep, {});
        key("solver", &Settings::solver, {});
        key("integrator", &Settings::integrator, {.types = kClassic, .alwaysWritten = true});
        key("iterations", &Settings::iterations, {.range = kIterations, .types = kClassic, .alwaysWritten = true});
    }
};

/// `type`, which selects among the rows, has none. Nor have `name` and `color`, which are `SceneBody`'s.
template <>
struct Keys<BodyDef> {
    static void forEach(const auto& key) {
        using namespace allowed;
        key("friction", &BodyDef::friction, {.range = kCoefficient});
        key("restitution", &BodyDef::restitution, {.range = kFraction});
        key("damping", &BodyDef::damping, {.range = kDamping});
        key("filter", &BodyDef::filter, {});

        key("shape", &BodyDef::shape, {.types = kShapedBodies, .requiredBy = kShapedBodies});
        key("position", &BodyDef::position, {.range = kCoordinate, .types = kShapedBodies});
        key("orientation", &BodyDef::orientation, {.types = kShapedBodies});
        key("velocity", &BodyDef::velocity, {.range = kMotion, .types = kShapedBodies});
        key("angular_velocity", &BodyDef::angularVelocity, {.range = kMotion, .types = kShapedBodies});
        key("density", &BodyDef::density, {.range = kDensity, .types = kShapedBodies, .replacedBy = "mass"});
        key("mass", &BodyDef::mass, {.range = kMass, .types = kShapedBodies});
        key("rolling_resistance", &BodyDef::rollingResistance, {.range = kCoefficient, .types = kShapedBodies});
        key("softness", &BodyDef::softness, {.range = kSoftness, .types = kShapedBodies});
        key("resolution", &BodyDef::resolution, {.range = kResolution, .types = kShapedBodies});
        key("force", &BodyDef::force, {.range = kForce, .types = kShapedBodies});
        key("torque", &BodyDef::torque, {.range = kForce, .types = kShapedBodies});
        key("deformation", &BodyDef::deformation, {.types = kShapedBodies, .maxItems = kMaxDeformationSamples});

        key("radius", &BodyDef::radius, {.range = kSize, .types = kParticleBodies});
        key("self_collide", &BodyDef::selfCollide, {.types = kParticleBodies});
        key("bending_length", &BodyDef::bendingLength, {.range = kBendingLength, .types = kParticleBodies});
        key("particles", &BodyDef::particles,
            {.types = kParticleBodies, .requiredBy = kParticleBodies, .maxItems = kMaxSceneItems});
        key("links", &BodyDef::links,
            {.range = kLength, .types = kParticleBodies, .alwaysWritten = true, .maxItems = 10 * kMaxSceneItems});
        key("faces", &BodyDef::faces, {.types = kParticleBodies, .maxItems = 10 * kMaxSceneItems});
    }
};

/// The body's definition, with `SceneBody::faces` if it has no faces of its own.
inline BodyDef definitionOf(const SceneBody& body) {
    BodyDef def = body.def;
    if (def.type == BodyType::Particles && def.faces.empty()) def.faces = body.faces;
    return def;
}

/// A `particles` body with a `shape` has these in place of its particles, links and faces. They are never written.
template <>
struct Keys<ClothOptions> {
    static void forEach(const auto& key) {
        using namespace allowed;
        key("position", &ClothOptions::position, {.range = kCoordinate});
        key("orientation", &ClothOptions::orientation, {});
        key("velocity", &ClothOptions::velocity, {.range = kMotion});
        key("areal_density", &ClothOptions::arealDensity, {.range = kArealDensity, .replacedBy = "mass"});
        key("mass", &ClothOptions::mass, {.range = kMass});
        key("max_edge_length", &ClothOptions::maxEdgeLength, {.range = kSize});
        key("pins", &ClothOptions::pins, {.range = kCoordinate, .maxItems = 1000});
    }
};

/// `type` has no row. Nor have `a` and `b`, which are names in a file and handles in the API.
template <>
struct Keys<JointDef> {
    static void forEach(const auto& key) {
        using namespace allowed;
        using enum JointType;
        key("anchor", &JointDef::anchor, {.range = kCoordinate, .requiredBy = kAllTypes});
        key("axis", &JointDef::axis,
            {.range = kCoordinate,
             .types = TypeSet(Ball, Hinge, Slider),
             .requiredBy = TypeSet(Hinge, Slider),
             .isDirection = true,
             .usedWith = "cone"});
        key("cone", &JointDef::cone, {.range = kCone, .types = TypeSet(Ball)});
        key("anchor_b", &JointDef::anchorB, {.range = kCoordinate, .types = TypeSet(Distance), .label = "anchorB"});
        key("length", &JointDef::length, {.range = kLength, .types = TypeSet(Distance)});
        key("limits", &JointDef::limits, {.range = kCoordinate, .types = TypeSet(Hinge, Slider)});
        key("motor", &JointDef::motor, {.types = TypeSet(Hinge)});
        key("collide", &JointDef::collide, {});
        key("frames", &JointDef::frames, {});
    }
};

template <>
struct Keys<Filter> {
    static void forEach(const auto& key) {
        key("category", &Filter::category, {.range = allowed::kBits, .alwaysWritten = true});
        key("mask", &Filter::mask, {.range = allowed::kBits, .alwaysWritten = true});
    }
};

template <>
struct Keys<Particle> {
    static void forEach(const auto& key) {
        using namespace allowed;
        key("position", &Particle::position,
            {.range = kCoordinate, .requiredBy = kAllTypes, .label = "a particle's position"});
        key("velocity", &Particle::velocity, {.range = kMotion, .label = "a particle's velocity"});
        key("mass", &Particle::mass, {.range = kMass, .label = "a particle's mass"});
        key("force", &Particle::force, {.range = kForce, .label = "a particle's force"});
        key("pinned", &Particle::pinned, {});
        key("target", &Particle::target, {.range = kCoordinate, .label = "a particle's target"});
    }
};

template <>
struct Keys<DeformationSample> {
    static void forEach(const auto& key) {
        using namespace allowed;
        key("point", &DeformationSample::point,
            {.range = kCoordinate, .requiredBy = kAllTypes, .label = "a deformation's point"});
        key("offset", &DeformationSample::offset, {.range = kCoordinate, .label = "a deformation's offset"});
        key("velocity", &DeformationSample::velocity, {.range = kMotion, .label = "a deformation's velocity"});
    }
};

template <>
struct Keys<Motor> {
    static void forEach(const auto& key) {
        using namespace allowed;
        key("speed", &Motor::speed, {.range = kMotion, .requiredBy = kAllTypes, .label = "a motor's speed"});
        key("max_torque", &Motor::maxTorque,
            {.range = kMotorTorque, .requiredBy = kAllTypes, .label = "a motor's maximum torque"});
    }
};

template <>
struct Keys<Pose> {
    static void forEach(const auto& key) {
        key("position", &Pose::position, {.range = allowed::kCoordinate});
        key("orientation", &Pose::orientation, {});
    }
};

template <>
struct Keys<JointFrames> {
    static void forEach(const auto& key) {
        key("a", &JointFrames::a, {.requiredBy = kAllTypes});
        key("b", &JointFrames::b, {.requiredBy = kAllTypes});
        key("turn", &JointFrames::turn, {.range = allowed::kCoordinate});
    }
};

template <>
struct Keys<SceneCamera> {
    static void forEach(const auto& key) {
        key("position", &SceneCamera::position, {.range = allowed::kCoordinate, .requiredBy = kAllTypes});
        key("target", &SceneCamera::target, {.range = allowed::kCoordinate, .requiredBy = kAllTypes});
    }
};

}  // namespace sinew
