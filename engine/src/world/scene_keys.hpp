// The keys of a scene and its bodies. key_table.hpp tells how to add one.
#pragma once

#include <sinew/cloth.hpp>
#include <sinew/scene.hpp>

#include "world/joint_keys.hpp"

namespace sinew {

inline constexpr TypeSet kParticleBodies{BodyType::Particles};
inline constexpr TypeSet kShapedBodies = kParticleBodies.complement();
inline constexpr TypeSet kRigidBodies{BodyType::Rigid};
inline constexpr TypeSet kSkeletons{BodyType::Skeleton};
inline constexpr TypeSet kDynamicSolids{BodyType::Rigid, BodyType::Skeleton};
inline constexpr TypeSet kSensorBodies{BodyType::Static, BodyType::Kinematic, BodyType::Rigid};

/// The most bodies, joints, or particles of one body in a file. A world has no such limit.
inline constexpr std::size_t kMaxSceneItems = 1'000'000;

template <>
struct Keys<Settings> {
    static void forEach(const auto& key) {
        using namespace allowed;
        constexpr TypeSet kClassic{Solver::Classic};
        key("gravity", &Settings::gravity, {.range = kMotion});
        key("rate", &Settings::rate, {.range = kRate});
        key("max_substep_rate", &Settings::maxSubstepRate, {.range = kSubstepRate});
        key("max_pieces", &Settings::maxPieces, {.range = kPieces});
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
        key("gravity_scale", &BodyDef::gravityScale, {.range = kGravityScale});
        key("filter", &BodyDef::filter, {});
        key("user_value", &BodyDef::userValue, {});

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
        key("angular_damping", &BodyDef::angularDamping, {.range = kDamping, .types = kShapedBodies});
        key("sensor", &BodyDef::sensor, {.types = kSensorBodies});
        key("center_of_mass", &BodyDef::centerOfMass, {.range = kCoordinate, .types = kRigidBodies});
        key("inertia", &BodyDef::inertia, {.range = kInertia, .types = kRigidBodies});
        key("locked_translation", &BodyDef::lockedTranslation, {.types = kRigidBodies});
        key("locked_rotation", &BodyDef::lockedRotation, {.types = kRigidBodies});
        key("break_speed", &BodyDef::breakSpeed, {.range = kBreakSpeed, .types = kDynamicSolids, .takesNull = true});
        key("yield_strain", &BodyDef::yieldStrain, {.range = kStrainLimit, .types = kSkeletons, .takesNull = true});
        key("tear_strain", &BodyDef::tearStrain, {.range = kStrainLimit, .types = kSkeletons, .takesNull = true});
        key("dents", &BodyDef::dents, {.types = kSkeletons, .maxItems = kMaxDentSamples});
        key("deformation", &BodyDef::deformation, {.types = kShapedBodies, .maxItems = kMaxDeformationSamples});

        key("radius", &BodyDef::radius, {.range = kSize, .types = kParticleBodies});
        key("self_collide", &BodyDef::selfCollide, {.types = kParticleBodies});
        key("bending_length", &BodyDef::bendingLength, {.range = kBendingLength, .types = kParticleBodies});
        key("tear_force", &BodyDef::tearForce, {.range = kTearForce, .types = kParticleBodies});
        key("particles", &BodyDef::particles,
            {.types = kParticleBodies, .requiredBy = kParticleBodies, .maxItems = kMaxSceneItems});
        key("links", &BodyDef::links,
            {.range = kLength, .types = kParticleBodies, .alwaysWritten = true, .maxItems = 10 * kMaxSceneItems});
        key("faces", &BodyDef::faces, {.types = kParticleBodies, .maxItems = 10 * kMaxSceneItems});
        key("drawn_as", &BodyDef::drawnAs, {.types = kParticleBodies});
        key("drawn_points", &BodyDef::drawnPoints,
            {.range = kCoordinate, .types = kParticleBodies, .maxItems = kMaxSceneItems});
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

template <>
struct Keys<Filter> {
    static void forEach(const auto& key) {
        key("category", &Filter::category, {.range = allowed::kBits, .alwaysWritten = true});
        key("mask", &Filter::mask, {.range = allowed::kBits, .alwaysWritten = true});
    }
};

template <>
struct Keys<Axes> {
    static void forEach(const auto& key) {
        key("x", &Axes::x, {});
        key("y", &Axes::y, {});
        key("z", &Axes::z, {});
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
struct Keys<DentSample> {
    static void forEach(const auto& key) {
        using namespace allowed;
        key("point", &DentSample::point, {.range = kCoordinate, .requiredBy = kAllTypes, .label = "a dent's point"});
        key("stretch", &DentSample::stretch, {.range = kDentStrain, .label = "a dent's stretch"});
        key("shear", &DentSample::shear, {.range = kDentStrain, .label = "a dent's shear"});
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
