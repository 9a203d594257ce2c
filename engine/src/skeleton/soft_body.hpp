// The deformation of one soft skeleton.
//
// A skeleton moves as a rigid body does, and each particle adds an offset in that body's frame. The offsets carry no
// net momentum, so whatever they do, the body's momentum is the rigid motion's and is kept as exactly.
//
// Their velocities are kept as modes. A mode too fast for the substep is made heavier, just as an implicit step would
// make it (Desbrun, Schröder and Barr, 1999), and the slow ones that the eye sees keep their true speed. No shape at
// rest depends on any mass.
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
    /// m, in the body's frame. So are the next two.
    [[nodiscard]] std::vector<glm::vec3> positions() const;
    [[nodiscard]] glm::vec3 offsetOf(std::size_t particle) const { return offsets_[particle].xyz; }
    [[nodiscard]] glm::vec3 offsetAt(const Weights& point) const { return blend(point, offsets_).xyz; }
    /// m/s, as of the last step.
    [[nodiscard]] glm::vec3 velocityOf(std::size_t particle) const { return velocities_[particle].xyz; }
    [[nodiscard]] const DeformedCells& cells() const { return cells_; }
    /// Of the cells, before the last step.
    [[nodiscard]] std::span<const Vec3> lastCenters() const { return lastCenters_; }
    [[nodiscard]] double kineticEnergy() const;
    [[nodiscard]] double elasticEnergy() const;
    [[nodiscard]] std::size_t bytes() const;

    /// The substep (s) with which the body as a whole would vibrate at about its true speed.
    [[nodiscard]] float idealSubstep() const;

    // A step: `begin`; in each substep `load`s, `accelerate`, `push`es, `advance` and more `push`es; then `end`.
    // Impulses (N s) are in the body's frame, and the rigid motion must be given all of each as well.
    void begin(float substep);
    /// An impulse that waits for `accelerate`, and so costs less than a push.
    void load(const Weights& point, const glm::vec3& impulse) {
        stirred_ = true;
        const Packed pull{impulse * (pullPerImpulse_ / pace_)};
        for (std::size_t i = 0; i < kSkinParticles; ++i)
            pulls_[point.particles[i]] = pulls_[point.particles[i]] + pull * point.weights[i];
    }
    void accelerate();
    void push(const Spot& spot, const glm::vec3& impulse) {
        stirred_ = true;
        const glm::vec3 kick = impulse * inverseMass_;
        kickAt(spot, kick, motion_);
        twist_ += perGyration_ * glm::cross(spot.arm, kick);
    }
    void advance();
    void end();

    /// A spot serves for one step.
    void locate(const Weights& point, Spot& spot) const { findSpot(skeleton_->modes, motion_, point, spot); }
    [[nodiscard]] glm::vec3 velocityAt(const Spot& spot) const {
        return rateAt(spot, motion_) - glm::cross(twist_, spot.arm);
    }
    /// What a push would add to that velocity.
    [[nodiscard]] glm::vec3 responseAt(const Spot& spot, const glm::vec3& impulse) const {
        return (impulse * spot.mobility - glm::cross(perGyration_ * glm::cross(spot.arm, impulse), spot.arm)) *
               inverseMass_;
    }
    /// 1/kg: the most that a push in any direction would add, for each unit of impulse.
    [[nodiscard]] float give(const Spot& spot) const { return spot.mobility * inverseMass_; }
    /// From 1 to 0 as some part nears being crushed flat or torn. The body then meets further load as a rigid one does.
    [[nodiscard]] float yield() const { return yield_; }
    /// m/s, of the fastest particle in the last substep.
    [[nodiscard]] float speed() const { return speed_; }

    /// Stops all vibration, as the body falls asleep.
    void still();

private:
    void weighModes(float substep);
    void updateVelocities();
    bool settleShape(const LinkResponse& response);
    void shrinkToLimits();
    void deformCells();

    const Skeleton* skeleton_ = nullptr;
    float inverseMass_ = 0;     ///< 1/kg
    float soundSpeed_ = 0;      ///< m/s, the root of Young's modulus over density
    float viscosity_ = 0;       ///< In the times that sound takes to cross the body.
    float substep_ = 0;         ///< s
    float pullPerImpulse_ = 0;  ///< 1/(m N s)
    float settledDistress_ = 0;
    float yield_ = 1;
    float pace_ = 1;  ///< The share of the links' forces that the particles feel.
    float speed_ = 0;
    bool stirred_ = false;  ///< Until something deforms it, there is nothing to compute.

    ModeMotion motion_;
    float lean_ = -1;  ///< m²: a mode's mass is about 1 + this x its stiffness
    /// rad/s. Turning belongs to the rigid motion, so what the modes are given of it is counted here and taken back.
    glm::vec3 twist_{0};
    glm::mat3 perGyration_{0};  ///< 1/m², from their angular momentum to that twist

    // For each particle, and padded to whole batches.
    std::vector<Packed> offsets_;
    std::vector<Packed> velocities_;
    std::vector<Packed> pulls_;   ///< 1/m: the force on it, over the body's mass and its speed of sound squared
    std::vector<Packed> marked_;  ///< The offsets when the cells' mileage last grew.

    std::vector<LinkHistory> histories_;
    DeformedCells cells_;
    std::vector<Vec3> lastCenters_;
};

}  // namespace sinew
