// What is near a character's capsule, and which of it bears the character.
#pragma once

#include "world/state.hpp"

namespace sinew {

/// The plane that parts the capsule from one convex part, triangle or face near it.
struct ContactPlane {
    std::uint32_t body = 0;
    Vec3 point{0};   ///< m, on the body
    Vec3 normal{0};  ///< Toward the capsule.
    double gap = 0;  ///< m; negative is a depth
};

/// Positions are of the capsule's centre. Only the bodies that it collides with are seen.
class CharacterSensing {
public:
    /// `body` is one capsule. The limits are in m and rad.
    CharacterSensing(const WorldState& state, std::uint32_t body, double stepHeight, double maxSlope);

    [[nodiscard]] const Vec3& up() const { return up_; }
    [[nodiscard]] Vec3 level(const Vec3& v) const { return v - up_ * glm::dot(v, up_); }
    /// m, the widest gap that counts as touching.
    [[nodiscard]] double tolerance() const;
    [[nodiscard]] bool isWalkable(const Vec3& normal) const { return glm::dot(normal, up_) >= minGroundCosine_; }

    /// Those with a gap of up to `reach` (m), nearest first, and without ghost contacts at seams.
    [[nodiscard]] std::vector<ContactPlane> planesAt(const Vec3& position, double reach) const;
    /// m that the capsule can sink before it touches something, if that is within `limit`.
    [[nodiscard]] std::optional<double> dropFrom(const Vec3& position, double limit) const;
    /// If a steep contact is on the riser or edge of a step that can be climbed, the height (m) of its top over the
    /// contact.
    [[nodiscard]] std::optional<double> stepTop(const ContactPlane& plane) const;
    /// Whether there is walkable ground under the capsule's axis, no more than a step and `extra` (m) down.
    [[nodiscard]] bool isOverGround(const Vec3& position, double extra) const;
    /// m, from the lowest point of the capsule up to `point`.
    [[nodiscard]] double heightOverFeet(const Vec3& position, const Vec3& point) const;

private:
    [[nodiscard]] bool collidesWith(std::uint32_t other) const;
    [[nodiscard]] std::optional<double> depthOfGround(const Vec3& from, double limit) const;

    const WorldState& state_;
    std::uint32_t body_;
    SweptCollider capsule_;
    Vec3 up_;
    double radius_;      ///< m
    double halfLength_;  ///< m, from its centre to a cap's
    double stepHeight_;  ///< m
    double minGroundCosine_;
};

}  // namespace sinew
