// A character: a rigid capsule that `World::moveCharacter` steers. It is an ordinary body in every other way, so it
// trips sensors, weighs on what it stands on, is knocked about, and is in every snapshot.
#pragma once

#include <sinew/body.hpp>

namespace sinew {

/// An upright capsule with no friction that cannot turn, standing on `feet`. Its `height` (m) is from end to end, and
/// must be more than twice its `radius` (m). Its mass is in kg. Up, for a character, is the y axis of its own frame.
BodyDef characterBody(const Vec3& feet, double radius = 0.3, double height = 1.8, double mass = 80);

/// What a character tries to do in one step, and what it is able to.
struct CharacterMove {
    Vec3 velocity{0};      ///< m/s, over the ground that it stands on or last stood on. The upward part is ignored.
    double jumpSpeed = 0;  ///< m/s, upward; ignored in the air
    /// m, the tallest step that it climbs or keeps to on the way down; by default a fifth of its height. Its round
    /// foot rides over an edge that is lower than radius x (1 - cos `maxSlope`) in any case.
    std::optional<double> stepHeight{};
    double maxSlope = 0.8;        ///< rad, up to 1.5. It cannot walk up what is steeper, and slides down it.
    double maxPushForce = 500;    ///< N, on each dynamic body that it walks into
    double acceleration = 40;     ///< m/s², toward `velocity`, on the ground
    double airAcceleration = 10;  ///< m/s², likewise, in the air
};

/// What a character stands on.
struct Ground {
    BodyId body{};
    Vec3 point{0};     ///< m
    Vec3 normal{0};    ///< Toward the character. On the edge of a step it may be steeper than `maxSlope`.
    Vec3 velocity{0};  ///< m/s, of the ground at that point
};

}  // namespace sinew
