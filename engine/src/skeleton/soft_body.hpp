// The deformation of one soft skeleton.
//
// A skeleton moves as a rigid body does, and each particle adds an offset in that body's frame. The offsets carry no
// net momentum, so whatever they do, the body's momentum is the rigid motion's and is kept as exactly.
#pragma once

#include "skeleton/skeleton.hpp"

namespace sinew {

class SoftBody {
public:
    SoftBody() = default;
    SoftBody(const Skeleton& skeleton, double mass, double softness);

    void setSoftness(double softness);
    /// Takes a deformation from samples in the body's frame, as far as it is one that the body could have.
    void deform(std::span<const DeformationSample> samples);

    [[nodiscard]] const Skeleton& skeleton() const { return *skeleton_; }
    /// m, in the body's frame.
    [[nodiscard]] std::span<const glm::vec3> positions() const { return positions_; }
    [[nodiscard]] std::span<const glm::vec3> offsets() const { return offsets_; }
    [[nodiscard]] std::span<const glm::vec3> velocities() const { return velocities_; }
    [[nodiscard]] const DeformedCells& cells() const { return cells_; }
    [[nodiscard]] double kineticEnergy() const;
    [[nodiscard]] double elasticEnergy() const;
    [[nodiscard]] std::size_t bytes() const;

    /// The substep (s) with which the body would vibrate at its true speed.
    [[nodiscard]] float idealSubstep() const;

    // A step: `begin`; in each substep `accelerate`, `push`es, `balance`, more `push`es and `advance`; then `end`.
    void begin(float substep);
    void accelerate();
    /// How much faster the point moves for each unit of impulse on it (1/kg), before `yield` applies.
    [[nodiscard]] float give(const Weights& point) const;
    /// From 1 to 0 as some part nears being crushed flat or torn. The body then meets further load as a rigid one does.
    [[nodiscard]] float yield() const { return yield_; }
    /// `impulse` (N s) is in the body's frame. The rigid motion must be given all of it as well.
    void push(const Weights& point, const glm::vec3& impulse) {
        const glm::vec3 kick = impulse * (share_ / mass_);
        for (std::size_t i = 0; i < debug::kSkinParticles; ++i) {
            const std::uint16_t particle = point.particles[i];
            velocities_[particle] += kick * (point.weights[i] * skeleton_->perShares[particle]);
        }
    }
    /// Removes the net momentum that pushes have given the particles.
    void balance() { removeRigidPart(velocities_); }
    void advance();
    void end();

    /// Stops all vibration, as the body falls asleep.
    void still();

private:
    void removeRigidPart(std::span<glm::vec3> field) const;
    float measureLinks();
    bool settleShape();
    void shrinkToLimits();
    void deformCells();

    const Skeleton* skeleton_ = nullptr;
    float mass_ = 0;        ///< kg
    float soundSpeed_ = 0;  ///< m/s, the root of Young's modulus over density
    float substep_ = 0;     ///< s
    /// The share of any force that the deformation feels. Below 1 it is as if the offsets were heavier, which slows
    /// vibrations that the substep could not follow and leaves every shape at rest exactly as it should be.
    float share_ = 1;
    float yield_ = 1;
    std::vector<glm::vec3> offsets_;
    std::vector<glm::vec3> velocities_;
    std::vector<glm::vec3> positions_;
    std::vector<glm::vec3> pulls_;   ///< 1/m: the links' force on each particle, over mass and sound speed squared
    std::vector<glm::vec3> before_;  ///< The offsets before the last substep.
    std::vector<glm::vec3> shown_;   ///< The offsets that the cells were last given.
    DeformedCells cells_;
};

}  // namespace sinew
