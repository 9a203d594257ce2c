// A body sleeps only in equilibrium. One that is slow because it is turning round is not at rest.
#include "laws.hpp"

using namespace sinew;
using namespace sinew::test;

TEST_CASE("A ball that rolls up a gentle slope comes back, though it may sleep", "[sleep]") {
    for (const std::uint32_t seed : seeds(12)) {
        Trial trial(seed);
        TiltedLab lab(trial.anyFrame(), kG, true);
        const double radius = trial.logUniform("radius", 0.02, 1);
        const double angle = glm::radians(trial.logUniform("degrees", 0.2, 3));
        const double turningTime = trial.uniform("seconds to the top", 0, 3);
        const double density = trial.logUniform("density", 30, 11000);
        INFO(trial.record());

        const double acceleration = 5.0 / 7 * kG * std::sin(angle);
        const double launch = acceleration * turningTime;
        const Quat tilt = rotationBy(kAlongZ * -angle);
        const Vec3 downhill = tilt * kAlongX;
        BodyDef slope = ground();
        slope.position = tilt * slope.position;
        slope.orientation = tilt;
        lab.place(slope);
        const BodyId ball = lab.place({.shape = sphere(radius),
                                       .position = tilt * kAlongY * radius,
                                       .velocity = -downhill * launch,
                                       .angularVelocity = kAlongZ * (launch / radius),
                                       .density = density});
        constexpr double kSeconds = 10;
        lab.run(kSeconds);
        CHECK(glm::dot(lab.localCenter(ball), downhill) ==
              withinPercent(5, acceleration * square(kSeconds) / 2 - launch * kSeconds));
    }
}

TEST_CASE("A slow pendulum swings on, though it may sleep", "[sleep][kTimeToSleep][kSleepSpeed]") {
    for (const std::uint32_t seed : seeds(12)) {
        Trial trial(seed);
        const Pose frame = trial.anyFrame();
        const double length = trial.logUniform("length", 0.3, 10);
        const double radius = length * trial.logUniform("radius / length", 0.01, 0.1);
        const double angle = trial.logUniform("amplitude", 0.002, 0.05);
        const double density = trial.logUniform("density", 30, 11000);
        const std::string_view pivot = trial.oneOf<std::string_view>("pivot", {"ball", "hinge"});
        INFO(trial.record());

        const auto hang = [&](TiltedLab& lab) {
            const BodyId bob = lab.place({.shape = sphere(radius),
                                          .position = Vec3{std::sin(angle), -std::cos(angle), 0} * length,
                                          .density = density});
            lab.attach({.type = pivot == "ball" ? JointType::Ball : JointType::Hinge, .a = bob, .axis = kAlongZ});
            return bob;
        };
        TiltedLab sleepy(frame, kG, true);
        TiltedLab awake(frame, kG, false);
        const BodyId bob = hang(sleepy);
        const BodyId twin = hang(awake);
        const double swing = length * std::sin(angle);
        const double period = 2 * kPi * std::sqrt(length / kG);
        const double apart = sleepy.peak(2 * period, [&] {
            awake.step();
            return glm::distance(sleepy.center(bob), awake.center(twin));
        });
        CHECK(apart / swing <= 0.05);
        CHECK(sleepy.trough(period, [&] { return sleepy.localCenter(bob).x; }) == withinPercent(10, -swing));
    }
}
