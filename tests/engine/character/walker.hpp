// A character in a world of its own, and things for it to walk on.
#pragma once

#include "support/lab.hpp"
#include "support/sample_meshes.hpp"

namespace sinew::test {

inline constexpr Vec3 kAlongX{1, 0, 0};

/// How the level is built.
enum class Build : std::uint8_t { Boxes, Meshes, Compounds };

/// Its lengths are in units of `scale` metres, and its speeds likewise. Gravity is scaled too, so times are not.
class Walker : public Lab {
public:
    explicit Walker(Build build = Build::Boxes, double scale = 1, double rate = 60)
        : Lab({.gravity = {0, -kG * scale, 0}, .rate = rate, .threads = 1}), build_(build), scale_(scale) {
        move.acceleration *= scale;
        move.airAcceleration *= scale;
        move.maxPushForce *= scale;
    }

    BodyId addBlock(const Vec3& size, const Vec3& at, const Quat& orientation = kNoRotation) {
        const Vec3 half = size * Vec3{0.5, 1, 1} * scale_;
        const Shape shape = build_ == Build::Boxes ? box(size * scale_)
                            : build_ == Build::Meshes
                                ? mesh(boxMesh(size * scale_))
                                : compound({{box(half), kAlongX * (half.x / 2)}, {box(half), kAlongX * (-half.x / 2)}});
        return add({.type = BodyType::Static, .shape = shape, .position = at * scale_, .orientation = orientation});
    }
    BodyId addFloor() { return addBlock({80, 2, 80}, {0, -1, 0}); }
    /// A plane through `through` that rises toward +x.
    BodyId addSlope(double angle, const Vec3& through) {
        const Quat tilt = rotationBy({0, 0, angle});
        return addBlock({60, 2, 60}, through + tilt * Vec3{0, -1, 0}, tilt);
    }
    void enter(const Vec3& at = Vec3{0}) { body = add(characterBody(at * scale_, 0.3 * scale_, 1.8 * scale_)); }

    template <class Observe>
    void walk(const Vec3& velocity, double seconds, Observe afterEachStep) {
        move.velocity = velocity * scale_;
        for (auto left = std::lround(seconds * settings().rate); left > 0; --left) {
            standing = moveCharacter(body, move);
            if (!standing) ++stepsInAir;
            move.jumpSpeed = 0;
            step();
            afterEachStep();
        }
    }
    void walk(const Vec3& velocity, double seconds) {
        walk(velocity, seconds, [] {});
    }
    void stand(double seconds) { walk(Vec3{0}, seconds); }

    /// The lowest point of the capsule.
    [[nodiscard]] Vec3 feet() const { return center(body) / scale_ - Vec3{0, 0.9, 0}; }

    BodyId body{};
    CharacterMove move{};
    std::optional<Ground> standing{};
    int stepsInAir = 0;

private:
    Build build_;
    double scale_;
};

/// Generates a `Walker` for each way of building a level, at three sizes.
#define EACH_WALKER(walker)                                                      \
    const Build build = GENERATE(Build::Boxes, Build::Meshes, Build::Compounds); \
    const double scale = GENERATE(1.0, 0.05, 20.0);                              \
    CAPTURE(build, scale);                                                       \
    Walker walker(build, scale)

}  // namespace sinew::test
