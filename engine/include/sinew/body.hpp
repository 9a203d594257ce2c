// What a body is made from, and what it reports.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <sinew/shape.hpp>
#include <vector>

namespace sinew {

/// Names a body of one world. Any use of it in another world, or after the body is removed, throws `Error`.
struct BodyId {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;  ///< 0 names no body.
    friend auto operator<=>(const BodyId&, const BodyId&) = default;
};

enum class BodyType : std::uint8_t {
    Static,
    Kinematic,  ///< Moves at its velocity, whatever it meets.
    Rigid,
    Skeleton,   ///< Particles and links that fill its shape, as soft as `softness` says.
    Particles,  ///< The given particles and links: sprays, ropes, cloth.
};

/// Two bodies collide when each one's `category` shares a bit with the other's `mask`.
struct Filter {
    std::uint32_t category = 1;
    std::uint32_t mask = ~0U;
};

/// Some of the world's axes.
struct Axes {
    bool x = false;
    bool y = false;
    bool z = false;
};

/// A particle of a `Particles` body, in world space.
struct Particle {
    Vec3 position{0};  ///< m
    Vec3 velocity{0};  ///< m/s
    double mass = 1;   ///< kg
    Vec3 force{0};     ///< N, in every step
    bool pinned = false;
    /// Draws the particle as near to this point as its links allow, within about a second.
    std::optional<Vec3> target{};
};

/// Holds two particles of one body at a distance.
struct Link {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    std::optional<double> length{};  ///< m; by default, their distance when the body is added
};

/// How one point of a soft skeleton has moved, in the shape's frame. Samples need not lie on particles.
struct DeformationSample {
    Vec3 point{0};     ///< m, at rest
    Vec3 offset{0};    ///< m
    Vec3 velocity{0};  ///< m/s, apart from the rigid motion
};

/// The strain that stays at one point of a dented skeleton, in the shape's frame.
struct DentSample {
    Vec3 point{0};    ///< m, before it was dented
    Vec3 stretch{0};  ///< The tensor's entries xx, yy and zz.
    Vec3 shear{0};    ///< Its entries yz, zx and xy.
};

struct BodyDef {
    BodyType type = BodyType::Rigid;
    Shape shape{};
    Vec3 position{0};  ///< m, of the shape's origin
    Quat orientation = kNoRotation;
    Vec3 velocity{0};              ///< m/s, of the centre of mass
    Vec3 angularVelocity{0};       ///< rad/s, in world axes
    double density = 1000;         ///< kg/m³
    std::optional<double> mass{};  ///< kg; replaces `density`
    double friction = 0.6;         ///< A pair uses the geometric mean.
    double restitution = 0;        ///< 0 to 1; a pair uses the larger.
    double rollingResistance = 0;  ///< Torque / (normal force x radius); a pair uses the larger.
    double softness = 0;           ///< Skeletons: 0 is rigid, 1 is firm jelly, and 3, the most, is gelatine.
    double damping = 0;            ///< 1/s, drag on all motion
    Vec3 force{0};                 ///< N, in every step, in world axes
    Vec3 torque{0};                ///< N m, likewise
    Filter filter{};
    std::vector<DeformationSample> deformation{};  ///< Skeletons that start deformed.

    // A `Particles` body has these in place of a shape, pose, velocity and mass.
    std::vector<Particle> particles{};
    std::vector<Link> links{};
    double radius = 0.02;  ///< m, of each particle
    /// Triangles over the particles, which make it a cloth: a surface `radius` thick on each side.
    std::vector<std::array<std::uint32_t, 3>> faces{};
    std::optional<bool> selfCollide{};  ///< By default, only a cloth does.
    double bendingLength = 0;           ///< m. A cloth's bending stiffness is its weight per area x this cubed.

    /// Soft skeletons: about this many gaps between particles along the longest side. By default, what suits the shape.
    std::optional<int> resolution{};

    double gravityScale = 1;
    std::optional<Vec3> centerOfMass{};  ///< m, in the shape's frame. Rigid bodies only.
    /// kg m², the moments about the centre of mass, along the axes of the shape's frame. Rigid bodies only.
    std::optional<Vec3> inertia{};
    bool sensor = false;          ///< It reports what enters and leaves it, however fast, and pushes nothing.
    Axes lockedTranslation{};     ///< Its centre of mass does not move along these. Rigid bodies only.
    Axes lockedRotation{};        ///< It does not turn about these. Rigid bodies only.
    double angularDamping = 0;    ///< 1/s, drag on its spin, which adds to `damping`
    std::uint64_t userValue = 0;  ///< The caller's own, such as an index or a pointer.

    /// m/s. A rigid body or skeleton shatters when one impact takes more energy than mass x this² / 2.
    std::optional<double> breakSpeed{};
    std::optional<double> yieldStrain{};  ///< Soft skeletons: strain beyond this stays, as a dent.
    std::optional<double> tearStrain{};   ///< Soft skeletons: material that is stretched by more than this parts.
    std::optional<double> tearForce{};    ///< N. `Particles` bodies: a link that carries more parts.
    std::vector<DentSample> dents{};      ///< Skeletons with a `yieldStrain` that start dented.

    /// A mesh whose materials and textures a cloth's faces show. It has no part in the physics.
    Shape drawnAs{};
    /// m: where each particle lies on that mesh, in its frame. A face with a particle beyond this list is plain.
    std::vector<Vec3> drawnPoints{};
};

struct BodyState {
    Pose pose{};              ///< Of the shape's origin. For a skeleton, the best rigid fit.
    Vec3 center{0};           ///< m, the centre of mass
    Vec3 velocity{0};         ///< m/s
    Vec3 angularVelocity{0};  ///< rad/s
    double mass = 0;          ///< kg; 0 for static and kinematic bodies
    bool asleep = false;
};

/// The particles of a skeleton or `Particles` body.
struct ParticleCloud {
    std::vector<Vec3> positions{};  ///< m, in world space
    std::vector<double> masses{};   ///< kg
    std::vector<Link> links{};      ///< Each with its rest length.
};

}  // namespace sinew
