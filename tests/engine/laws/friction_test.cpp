// Static friction holds until the force that it must supply reaches μ N.
#include "laws.hpp"

using namespace sinew;
using namespace sinew::test;

TEST_CASE("A load stays in its place on a turntable while its acceleration is under mu g",
          "[friction][kSharedTurnFraction]") {
    const std::string_view drive = GENERATE("kinematic", "motor");
    for (const std::uint32_t seed : seeds(8)) {
        Trial trial(seed);
        TiltedLab lab(trial.anyFrame(), kG, true);
        const double radius = trial.logUniform("radius", 0.1, 5);
        const double size = radius * trial.logUniform("size / radius", 0.05, 0.4);
        const double friction = trial.logUniform("friction", 0.2, 1);
        const double spin = trial.note("spin", std::sqrt(trial.logUniform(0.03, 0.6) * friction * kG / radius));
        const double density = trial.logUniform("density", 100, 10000);
        const bool isBox = trial.oneOf<std::string_view>("load", {"box", "puck"}) == "box";
        INFO(trial.record() << ", " << drive);

        const BodyId table = lab.place({.type = drive == "motor" ? BodyType::Rigid : BodyType::Kinematic,
                                        .shape = cylinder(1.5 * radius, 0.1 * radius),
                                        .position = {0, -0.05 * radius, 0},
                                        .angularVelocity = kAlongY * spin,
                                        .friction = friction});
        if (drive == "motor") {
            const Motor motor{.speed = spin, .maxTorque = lab.state(table).mass * kG * radius};
            lab.attach({.type = JointType::Hinge, .a = table, .axis = kAlongY, .motor = motor});
        }
        // Half as tall as it is wide, so that it would slide long before it tipped.
        const BodyId load = lab.place({.shape = isBox ? box({size, size / 2, size}) : cylinder(size / 2, size / 2),
                                       .position = {radius, size / 4, 0},
                                       .velocity = {0, 0, -spin * radius},
                                       .angularVelocity = kAlongY * spin,
                                       .density = density,
                                       .friction = friction});

        const auto onTable = [&] { return toLocal(lab.pose(table), lab.center(load)); };
        lab.run(1);
        const Vec3 first = onTable();
        const double creep = lab.peak(10, [&] { return glm::distance(onTable(), first); });
        CHECK(creep / radius <= 0.01);
        CHECK(lab.speed(load) == withinPercent(2, spin * radius));
    }
}
