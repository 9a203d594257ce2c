// A closed loop of joints stays closed.
#include "laws.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

/// The pins of a crank-rocker in the xy plane, with its crank upright. The coupler and rocker together are longer than
/// any diagonal and differ by less than any, so the crank turns fully with no dead point (Grashof).
std::array<Vec3, 4> anyCrankRocker(Trial& trial, double crank) {
    const double base = crank * trial.uniform("base / crank", 2.5, 4);
    const double coupler = base * trial.uniform("coupler / base", 0.8, 1.1);
    const double rocker = base * trial.uniform("rocker / base", 0.8, 1.1);
    const Vec3 tip = kAlongY * crank;
    const Vec3 pivot = kAlongX * base;
    const double diagonal = glm::distance(tip, pivot);
    const double angle = std::acos((square(coupler) + square(diagonal) - square(rocker)) / (2 * coupler * diagonal));
    return {Vec3{0}, tip, tip + rotationBy(kAlongZ * angle) * (pivot - tip) * (coupler / diagonal), pivot};
}

}  // namespace

TEST_CASE("A four-bar linkage stays closed, and keeps its motor's speed", "[linkage]") {
    for (const std::uint32_t seed : seeds(10)) {
        Trial trial(seed);
        TiltedLab lab(trial.anyFrame());
        const double crank = trial.logUniform("crank", 0.02, 2);
        const double width = crank * trial.logUniform("width / crank", 0.05, 0.3);
        const double speed = trial.logUniform("speed", 3, 100);
        const std::array<Vec3, 4> pins = anyCrankRocker(trial, crank);
        std::array<BodyId, 3> bars;
        double mass = 0;
        for (std::size_t i = 0; i < bars.size(); ++i) {
            const Vec3 span = pins[i + 1] - pins[i];
            bars[i] = lab.place({.shape = box({glm::length(span), width, width}),
                                 .position = pins[i] + span / 2.0,
                                 .orientation = rotationBy(kAlongZ * std::atan2(span.y, span.x)),
                                 .density = trial.logUniform("density", 500, 8000),
                                 .filter = {.mask = 0}});
            mass += lab.state(bars[i]).mass;
        }
        INFO(trial.record());

        // Many times the torque that would shake and lift the whole mass at the crank's tip.
        const Motor motor{.speed = speed, .maxTorque = 20 * mass * (square(speed) * crank + kG) * crank};
        constexpr JointType kHinge = JointType::Hinge;
        lab.attach({.type = kHinge, .a = bars[0], .anchor = pins[0], .axis = kAlongZ, .motor = motor});
        lab.attach({.type = kHinge, .a = bars[1], .b = bars[0], .anchor = pins[1], .axis = kAlongZ});
        lab.attach({.type = kHinge, .a = bars[2], .b = bars[1], .anchor = pins[2], .axis = kAlongZ});
        lab.attach({.type = kHinge, .a = bars[2], .anchor = pins[3], .axis = kAlongZ});

        const auto widestGap = [&] {
            double gap = 0;
            Vec3 lastEnd = pins[0];
            for (std::size_t i = 0; i < bars.size(); ++i) {
                const Vec3 half = kAlongX * (glm::distance(pins[i], pins[i + 1]) / 2);
                gap = worse(gap, glm::distance(toWorld(lab.localPose(bars[i]), -half), lastEnd));
                lastEnd = toWorld(lab.localPose(bars[i]), half);
            }
            return worse(gap, glm::distance(lastEnd, pins[3]));
        };
        const auto crankAngle = [&] { return std::atan2(lab.localCenter(bars[0]).y, lab.localCenter(bars[0]).x); };

        lab.run(0.5);
        constexpr double kSeconds = 3;
        const double first = crankAngle();
        double angle = first;
        const double gap = lab.peak(kSeconds, [&] {
            angle += std::remainder(crankAngle() - angle, 2 * kPi);
            return widestGap();
        });
        CHECK(gap / crank <= 0.01);
        CHECK((angle - first) / kSeconds == withinPercent(2, speed));
    }
}
