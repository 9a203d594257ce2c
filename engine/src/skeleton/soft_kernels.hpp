// A skeleton's links, tetrahedra and modes, eight to a batch, and the kernels that act on them.
#pragma once

#include <vector>

#include "skeleton/weights.hpp"

namespace sinew {

/// Spare lanes repeat a link, with no stiffness.
struct LinkBatch {
    PerLane<std::uint32_t> a, b;
    Lanes3 span;  ///< m, at rest
    Lanes length, stiffness;
    Lanes perLength;  ///< 1/m. Strain is measured against the length, or the usual spacing if the link is shorter.
};

/// m. What eight links remember.
struct LinkHistory {
    Lanes stretch;
    Lanes settled;  ///< The stretch that they have grown used to.
};

/// How links answer a change of length in one substep.
struct LinkResponse {
    float viscosity = 0;  ///< The weight of that change, beside the stretch's.
    float relaxing = 0;   ///< The weight of the stretch that is not yet settled.
    float settling = 0;   ///< The fraction of it that settles.
};

struct StrainRange {
    float least = 0;
    float most = 0;
};

/// Tetrahedra of nearby particles. Links cannot tell a body from its mirror image, but the sign of a volume can.
struct TetrahedronBatch {
    std::array<PerLane<std::uint32_t>, 4> corners;
    Lanes perVolume;  ///< Of the edges' triple product at rest.
};

/// Eight vertices of one cell.
struct VertexBatch {
    Lanes3 rest;   ///< m
    Lanes inMean;  ///< Their weights in the mean over the cell.
    std::uint32_t firstShare, shareCount;
};

/// How the cells' vertices follow the particles. Those of a batch are neighbours, and so follow much the same ones.
struct CellSkin {
    std::vector<VertexBatch> batches{};
    std::vector<std::uint16_t> particles{};  ///< For each share.
    std::vector<Lanes> shares{};             ///< That particle's weight for each vertex of the batch.
};

struct MovedCell {
    Aabb box;
    glm::vec3 meanOffset;    ///< m
    float maxOffsetSquared;  ///< m², of the vertex that has moved farthest
};

/// Patterns of motion, from the smoothest to the most jagged, of which every deformation is a sum. A mode is a number
/// at each particle, and has a vector for its amplitude. Modes and particles are padded with zeros to the same batches.
struct Modes {
    std::vector<Lanes> atParticles{};  ///< For each batch of modes, their values at each particle.
    std::vector<Lanes> ofModes{};      ///< For each batch of particles, each mode's values at them.
    std::vector<Lanes> stiffness{};    ///< 1/m²: the most that (frequency / speed of sound)² can be
    std::vector<Lanes3> rest{};        ///< m, the amplitudes that make up the shape at rest
};

/// The modes as one body moves in them.
struct ModeMotion {
    std::vector<Lanes3> rates{};    ///< m/s
    std::vector<Lanes> mobility{};  ///< The fraction of a force that each feels.
};

/// A point of the material, as the modes see it.
struct ModalPoint {
    float mobility;  ///< Its speed for a unit kick, were the modes free to turn the body.
    glm::vec3 arm;   ///< m, the lever by which such a kick would turn it
    std::array<Lanes, batchesFor(kMaxSkeletonParticles)> values;
};

/// Adds the links' forces to `forces` (1/m: over the body's mass and its speed of sound squared).
StrainRange addLinkForces(std::span<const LinkBatch> links, const LinkResponse& response, const Float4* offsets,
                          LinkHistory* histories, Float4* forces);
/// The smallest share of its volume at rest that any tetrahedron has.
float minVolumeRatio(std::span<const TetrahedronBatch> tetrahedra, const Float4* positions);
/// Writes the batches from `first` to before `last` into the same places in `vertices`.
MovedCell moveCell(const CellSkin& skin, std::size_t first, std::size_t last, const Float4* offsets, Lanes3* vertices);

/// Keeps a fraction `kept` of the rates, and adds `kick` x `forces`. Returns their angular momentum per unit mass.
glm::vec3 accelerateModes(const Modes& modes, const Float4* forces, float kick, float kept, ModeMotion& motion);
/// Takes `modalSpin` x `rest` x `mobility` from the rates, and sums them into the particles' velocities.
void sumModes(const Modes& modes, const glm::vec3& modalSpin, ModeMotion& motion, Float4* velocities);

void findModalPoint(const Modes& modes, const ModeMotion& motion, const Weights& weights, ModalPoint& modalPoint);
glm::vec3 rateAt(const ModalPoint& modalPoint, const ModeMotion& motion);
/// `kick` (m/s) is an impulse over the body's mass.
void kickAt(const ModalPoint& modalPoint, const glm::vec3& kick, ModeMotion& motion);

}  // namespace sinew
