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
    [[nodiscard]] float accurateSubstep() const;

    // A step: `begin`; in each substep `load`s, `accelerate`, `applyImpulse`s, `advance` and more of those; then `end`.
    // Impulses (N s) are in the body's frame, and the rigid motion must be given all of each as well.
    void begin(float substep);
    /// An impulse that waits for `accelerate`, and so costs less than a push.
    void load(const Weights& point, const glm::vec3& impulse) {
        deformed_ = true;
        const Float4 pull{impulse * (forcePerImpulse_ / forceScale_)};
        for (std::size_t i = 0; i < kSkinParticles; ++i)
            forces_[point.particles[i]] = forces_[point.particles[i]] + pull * point.weights[i];
    }
    void accelerate();
    void applyImpulse(const ModalPoint& modalPoint, const glm::vec3& impulse) {
        deformed_ = true;
        const glm::vec3 kick = impulse * inverseMass_;
        kickAt(modalPoint, kick, motion_);
        modalSpin_ += inverseUnitInertia_ * glm::cross(modalPoint.arm, kick);
    }
    void advance();
    void end();

    /// A modal point serves for one step.
    void locate(const Weights& point, ModalPoint& modalPoint) const {
        findModalPoint(skeleton_->modes, motion_, point, modalPoint);
    }
    [[nodiscard]] glm::vec3 velocityAt(const ModalPoint& modalPoint) const {
        return rateAt(modalPoint, motion_) - glm::cross(modalSpin_, modalPoint.arm);
    }
    /// What a push would add to that velocity.
    [[nodiscard]] glm::vec3 responseAt(const ModalPoint& modalPoint, const glm::vec3& impulse) const {
        return (impulse * modalPoint.mobility -
                glm::cross(inverseUnitInertia_ * glm::cross(modalPoint.arm, impulse), modalPoint.arm)) *
               inverseMass_;
    }
    /// 1/kg: the most that a push in any direction would add, for each unit of impulse.
    [[nodiscard]] float inverseMassAt(const ModalPoint& modalPoint) const { return modalPoint.mobility * inverseMass_; }
    /// From 1 to 0 as some part nears being crushed flat or torn. The body then meets further load as a rigid one does.
    [[nodiscard]] float compliance() const { return compliance_; }
    /// m/s, of the fastest particle in the last substep.
    [[nodiscard]] float speed() const { return speed_; }

    /// Stops all vibration, as the body falls asleep.
    void stop();

private:
    void setModeMasses(float substep);
    void updateVelocities();
    bool updateForces(const LinkResponse& response);
    void shrinkToLimits();
    void deformCells();

    const Skeleton* skeleton_ = nullptr;
    float inverseMass_ = 0;      ///< 1/kg
    float soundSpeed_ = 0;       ///< m/s, the root of Young's modulus over density
    float viscosity_ = 0;        ///< In the times that sound takes to cross the body.
    float substep_ = 0;          ///< s
    float forcePerImpulse_ = 0;  ///< 1/(m N s)
    float meanStrainRatio_ = 0;
    float compliance_ = 1;
    float forceScale_ = 1;  ///< The fraction of the links' forces that the particles feel.
    float speed_ = 0;
    bool deformed_ = false;  ///< Until something deforms it, there is nothing to compute.

    ModeMotion motion_;
    float massCoefficient_ = -1;  ///< m²: a mode's mass is about 1 + this x its stiffness
    /// rad/s. Turning belongs to the rigid motion, so what the modes are given of it is counted here and taken back.
    glm::vec3 modalSpin_{0};
    glm::mat3 inverseUnitInertia_{0};  ///< 1/m², from their angular momentum to that twist

    // For each particle, and padded to whole batches.
    std::vector<Float4> offsets_;
    std::vector<Float4> velocities_;
    std::vector<Float4> forces_;       ///< 1/m: the force on it, over the body's mass and its speed of sound squared
    std::vector<Float4> pathOffsets_;  ///< The offsets when the cells' path length last grew.

    std::vector<LinkHistory> histories_;
    DeformedCells cells_;
    std::vector<Vec3> lastCenters_;
};

}  // namespace sinew
