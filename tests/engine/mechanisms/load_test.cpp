// What joints carry, and how they break.
#include "mechanisms.hpp"

using namespace sinew;
using namespace sinew::test;

TEST_CASE("a weld carries its beam's weight and moment, awake or asleep") {
    const double mass = GENERATE(1e-3, 3.0, 1e5);
    Lab lab{Settings{}};
    const BodyId body = lab.add(beam(mass));
    const JointId weld = lab.join({.type = JointType::Fixed, .a = body});
    for (const bool asleep : {false, true}) {
        lab.run(asleep ? 3 : 0.4);
        CHECK(lab.state(body).asleep == asleep);
        CHECK(errorOf(lab.jointState(weld).force, kY * (mass * kG)) < 0.005);
        CHECK(errorOf(lab.jointState(weld).torque, kZ * (mass * kG)) < 0.005);
    }
}

TEST_CASE("the load is the one on a, and b gets its opposite") {
    Lab lab;
    const BodyId post = lab.add(fixedBox(Vec3{0.2}, -kX * 0.1));
    const JointId weld = lab.join({.type = JointType::Fixed, .a = post, .b = lab.add(beam())});
    lab.run(1);
    CHECK(errorOf(lab.jointState(weld).force, -kY * (3 * kG)) < 0.005);
    CHECK(errorOf(lab.jointState(weld).torque, -kZ * (3 * kG)) < 0.005);
}

TEST_CASE("any joint's load accounts for its body's change of momentum in each step") {
    const JointDef def = GENERATE(
        JointDef{}, JointDef{.cone = 0.4, .twist = Limits{-0.1, 0.1}},
        JointDef{.type = JointType::Distance, .anchorB = kY, .spring = Spring{80, 2}},
        JointDef{.type = JointType::Hinge, .limits = Limits{-0.5, 0.5}, .motor = Motor{-1, 5}},
        JointDef{.type = JointType::Slider, .limits = Limits{-0.5, 0.5}, .spring = Spring{20}},
        JointDef{
            .type = JointType::General, .linear = {.y = JointAxis{Limits{-0.2, 0}}}, .angular = {.z = JointAxis{}}});
    CAPTURE(def.type);
    Lab lab = labAt(480);
    JointDef placed = def;
    placed.a = lab.add({.shape = box({0.6, 0.3, 0.2}), .position = {0.4, 0, 0.1}, .mass = 3});
    placed.axis = {0.3, 0.5, 1};
    const JointId joint = lab.join(placed);
    Vec3 impulse{0};
    Vec3 angularImpulse{0};
    lab.run(1, [&] {
        const JointState state = lab.jointState(joint);
        const Vec3 weight = -kY * (3 * kG);
        impulse += (state.force + weight) / 480.0;
        angularImpulse += (state.torque + glm::cross(lab.describe(joint).anchor, state.force) +
                           glm::cross(lab.center(placed.a), weight)) /
                          480.0;
    });
    CHECK(glm::distance(impulse, debug::totals(lab).momentum) < 0.001 * 3 * kG);
    CHECK(glm::distance(angularImpulse, debug::totals(lab).angularMomentum) < 0.01 * 3 * kG * 0.4);
}

TEST_CASE("a whirling mass pulls with m v² / r") {
    Lab lab{kWeightless};
    const BodyId body = lab.add(bob(2, kX * 1.5));
    const JointId rod = lab.join({.type = JointType::Distance, .a = body, .anchor = kX * 1.5, .anchorB = Vec3{0}});
    lab.setVelocity(body, kZ * 6.0);
    lab.run(1);
    CHECK(glm::length(lab.jointState(rod).force) == withinPercent(1, 2 * 36 / 1.5));
}

TEST_CASE("a joint holds just under its strength, and breaks just over it, at any step rate") {
    const bool byTorque = GENERATE(false, true);
    const double margin = GENERATE(0.95, 1.05);
    const double rate = GENERATE(30.0, 240.0);
    CAPTURE(byTorque, margin, rate);
    Lab lab = labAt(rate);
    const BodyId body = lab.add(beam());
    JointDef def{.type = JointType::Fixed, .a = body};
    (byTorque ? def.breakTorque : def.breakForce) = margin * 3 * kG;
    const JointId weld = lab.join(def);
    std::vector<JointId> breaks;
    lab.run(1, [&] { breaks.insert(breaks.end(), lab.jointBreaks().begin(), lab.jointBreaks().end()); });
    const bool gives = margin < 1;
    CHECK(lab.jointState(weld).broken == gives);
    CHECK(lab.describe(weld).broken == gives);
    CHECK(breaks == std::vector<JointId>(gives ? 1 : 0, weld));
    CHECK(-lab.velocity(body).y == within(0.1 * kG, gives ? kG : 0));
    CHECK((lab.jointState(weld).force == Vec3{0}) == gives);
}

TEST_CASE("a joint takes no more from a blow than its strength over 10 ms", "[kBreakTime]") {
    const double rate = GENERATE(30.0, 1000.0);
    const double blow = GENERATE(5.0, 25.0, 500.0);
    CAPTURE(rate, blow);
    Lab lab = labAt(rate, kWeightless);
    const BodyId body = lab.add(bob(10));
    const JointId joint = lab.join({.a = body, .breakForce = 1000});
    lab.applyImpulse(body, kX * blow);
    lab.run(0.5);
    CHECK(lab.jointState(joint).broken == (blow > 10));
    // The time of the blow's own substep adds to the 10 ms.
    CHECK(10 * lab.velocity(body).x == within(1000.0 / 240 + 0.01, std::max(blow - 10, 0.0)));
}

TEST_CASE("a hanging chain parts at the top, where it carries most") {
    Lab lab;
    std::vector<JointId> joints;
    std::optional<BodyId> above;
    for (int i = 0; i < 12; ++i) {
        const BodyId link = lab.add(bob(1, -kY * (0.5 * i + 0.25)));
        joints.push_back(lab.join({.a = link, .b = above, .anchor = -kY * (0.5 * i), .breakForce = 11.5 * kG}));
        above = link;
    }
    int steps = 0;
    lab.run(12, [&] { lab.setGravity(-kY * (kG * std::min(++steps / 600.0, 1.0))); });
    for (const JointId joint : joints) CHECK(lab.jointState(joint).broken == (joint == joints[0]));
}

TEST_CASE("bodies collide once their joint has broken, and sleep apart") {
    Lab lab{Settings{}};
    const BodyId base = lab.add({.shape = box({3, 1, 3}), .position = kY * 0.5});
    lab.add(ground());
    const BodyId top = lab.add({.shape = box(Vec3{0.5}), .position = kY * 2.0, .mass = 10});
    const JointId joint =
        lab.join({.type = JointType::Fixed, .a = top, .b = base, .anchor = kY * 2.0, .breakForce = 50});
    lab.run(3);
    CHECK(lab.center(top).y == within(0.01, 1.25));
    lab.setPose(top, {{5, 0.25, 0}});
    lab.run(3, [&] { lab.applyForce(top, kX); });
    CHECK(lab.state(base).asleep);
    lab.remove(base);
    CHECK_FALSE(lab.contains(joint));
}

TEST_CASE("a joint on a soft solid breaks by the same load") {
    const double margin = GENERATE(0.9, 1.1);
    Lab lab{kWeightless};
    const BodyId body = lab.add(
        {.type = BodyType::Skeleton, .shape = box(Vec3{0.4}), .position = -kY * 0.2, .mass = 6, .softness = 0.7});
    const JointId joint = lab.join({.a = body, .breakForce = margin * 6 * kG});
    int steps = 0;
    lab.run(4, [&] { lab.setGravity(-kY * (kG * std::min(++steps / 180.0, 1.0))); });
    CHECK(lab.jointState(joint).broken == (margin < 1));
    CHECK((lab.center(body).y < -1) == (margin < 1));
}

TEST_CASE("a snapshot brings a broken joint back, and the break is replayed exactly") {
    Lab lab;
    const BodyId body = lab.add(beam());
    const JointId hinge = lab.join({.type = JointType::Hinge, .a = body, .axis = kZ, .breakForce = 2 * 3 * kG});
    lab.run(0.2);
    const Snapshot whole = lab.snapshot();
    lab.run(1);
    REQUIRE(lab.jointState(hinge).broken);
    const Vec3 end = lab.center(body);
    lab.restore(whole);
    CHECK_FALSE(lab.jointState(hinge).broken);
    lab.run(1);
    CHECK(lab.center(body) == end);
}
