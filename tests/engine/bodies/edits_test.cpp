// Changing a body while the world runs.
#include "support/lab.hpp"

using namespace sinew;
using namespace sinew::test;

TEST_CASE("A kinematic body reaches its pose in one step, and then stops") {
    Lab lab;
    const BodyId body = lab.add({.type = BodyType::Kinematic, .shape = compound({{box(Vec3{1}), {2, 0, 0}}})});
    Dice dice(6);
    for (int i = 0; i < 5; ++i) {
        const Pose target{dice.vector(-9, 9), dice.rotation()};
        lab.moveTo(body, target);
        if (i % 2 == 0) lab.change(body, lab.describe(body));
        lab.run(i % 3 == 0 ? 0.1 : 1.0 / 60);
        CHECK(glm::distance(lab.pose(body).position, target.position) < 1e-12);
        CHECK(std::abs(glm::dot(lab.pose(body).orientation, target.orientation)) == within(1e-12, 1));
        CHECK(lab.speed(body) == 0);
    }
    CHECK_THROWS_WITH(lab.moveTo(lab.add(ground()), {}), ContainsSubstring("kinematic"));
}

TEST_CASE("A tray that is moved from pose to pose carries its load") {
    Lab lab;
    const BodyId tray = lab.add({.type = BodyType::Kinematic, .shape = box({4, 0.2, 4}), .position = {0, -0.1, 0}});
    const BodyId load = lab.add({.shape = box({1, 0.4, 1}), .position = {0, 0.2, 0}});
    const auto offsetAt = [](double time) { return Vec3{1, 0.5, 0} * (1 - std::cos(time)); };
    lab.run(3, [&] { lab.moveTo(tray, {offsetAt(lab.time()) - Vec3{0, 0.1, 0}}); });
    CHECK(glm::distance(lab.center(load) - lab.center(tray), Vec3{0, 0.3, 0}) < 0.005);
}

TEST_CASE("A sleeping block slides when its friction is lowered, with no new event") {
    const double softness = GENERATE(0.0, 0.3);
    Lab lab(Settings{.threads = 1});
    const BodyId block = addOnSlope(
        lab, 0.3,
        {.type = BodyType::Skeleton, .shape = box({1, 0.5, 1}), .position = {0, 0.25, 0}, .softness = softness});
    lab.run(4);
    REQUIRE(lab.state(block).asleep);
    lab.setFriction(block, 0.1 * 0.1 / 0.6);
    lab.step();
    CHECK(lab.events().empty());
    CHECK(lab.steadyAcceleration(block) == withinPercent(2, kG * (std::sin(0.3) - 0.1 * std::cos(0.3))));
    CHECK(lab.describe(block).friction == Approx(0.01 / 0.6));
}

TEST_CASE("A ball bounces by the restitution that it was last given") {
    Lab lab;
    lab.add(ground());
    const BodyId ball = lab.add({.shape = sphere(0.2), .position = {0, 2.2, 0}});
    lab.run(0.6);
    lab.setRestitution(ball, 0.8);
    lab.run(0.2);
    CHECK(lab.peak(0.8, [&] { return lab.center(ball).y - 0.2; }) == withinPercent(2, 2 * 0.64));
    CHECK_THROWS_WITH(lab.setRestitution(ball, 2), ContainsSubstring("restitution"));
}

TEST_CASE("A sleeping body falls through the floor that it is filtered from, and lands on one that it is not") {
    const double softness = GENERATE(0.0, 0.5);
    Lab lab(Settings{.threads = 1});
    const BodyId upper = lab.add(fixedBox({9, 0.2, 9}, {0, 2.9, 0}));
    lab.add(ground());
    const BodyId body =
        lab.add({.type = BodyType::Skeleton, .shape = box(Vec3{1}), .position = {0, 3.5, 0}, .softness = softness});
    lab.run(3);
    REQUIRE(lab.state(body).asleep);
    lab.setFilter(upper, {.mask = 2});
    lab.run(3);
    CHECK(lab.center(body).y == within(0.01, 0.5));
}

TEST_CASE("Waking a body wakes its island, and waking a floor wakes what is on it") {
    Lab lab(Settings{.threads = 1});
    const BodyId floor = lab.add(ground());
    const std::vector<BodyId> stack = lab.addAll(tower(3));
    const BodyId apart = lab.add({.shape = box(Vec3{1}), .position = {5, 0.5, 0}});
    lab.run(3);
    lab.wake(stack[0]);
    lab.step();
    CHECK_FALSE(lab.state(stack[2]).asleep);
    CHECK(lab.state(apart).asleep);
    lab.wake(floor);
    lab.step();
    CHECK_FALSE(lab.state(apart).asleep);
}

TEST_CASE("A force that has been applied survives a change of the body") {
    BodyDef cord = rope(4, {0, 0.2, 0}, 0.5);
    cord.particles[0].pinned = false;
    BodyDef spray = cord;
    spray.links.clear();
    const BodyDef def = GENERATE_COPY(
        BodyDef{.shape = box(Vec3{1}), .mass = 2, .force = {0, 0, 6}},
        BodyDef{.type = BodyType::Skeleton, .shape = box(Vec3{1}), .mass = 2, .softness = 1}, cord, spray);
    const std::optional<Vec3> point = GENERATE(as<std::optional<Vec3>>(), std::nullopt, Vec3{0, 0.4, 0});
    const auto push = [&](bool changes) {
        Lab lab(kWeightless);
        const BodyId body = lab.add(def);
        lab.applyForce(body, {12, 0, 0}, point);
        if (changes) lab.change(body, lab.describe(body));
        lab.run(2.0 / 60);
        return lab.state(body);
    };
    CHECK(push(true).velocity.x == withinPercent(0.1, 0.1));
    CHECK(push(true).velocity.z == within(1e-5, def.force.z / 60));
    CHECK(glm::distance(push(true).angularVelocity, push(false).angularVelocity) < 0.005);
}

TEST_CASE("The world lists its bodies, each with its user value, and a snapshot keeps them") {
    Lab lab;
    const BodyId gone = lab.add(ground());
    const BodyId kept = lab.add({.shape = sphere(1), .userValue = ~std::uint64_t{0}});
    lab.remove(gone);
    CHECK(lab.bodies() == std::vector{kept});
    const Snapshot before = lab.snapshot();
    lab.setUserValue(kept, 7);
    CHECK(lab.describe(kept).userValue == 7);
    lab.restore(before);
    CHECK(lab.userValue(kept) == ~std::uint64_t{0});
}
