// A character among things that stand still.
#include "walker.hpp"

using namespace sinew;
using namespace sinew::test;

TEST_CASE("A character covers v t - v² / 2a from rest, and stops in v² / 2a") {
    EACH_WALKER(walker);
    const BodyId floor = walker.addFloor();
    walker.enter({-3, 0, 0});
    walker.walk({3, 0, 4}, 2);
    // Its speed changes at the start of each step, which gains half a step.
    const double covered = 5 * 2 - 25.0 / 80 + 5.0 / 120;
    CHECK(glm::distance(walker.feet(), Vec3{-3, 0, 0} + Vec3{0.6, 0, 0.8} * covered) < 0.01);
    walker.stand(1);
    CHECK(glm::distance(walker.feet(), Vec3{3, 0, 8}) < 0.01);
    CHECK(walker.stepsInAir == 0);
    CHECK(walker.standing.value().body == floor);
}

TEST_CASE("A character slides along a wall, stops in a corner, and walks out of it") {
    EACH_WALKER(walker);
    const double angle = GENERATE(kPi / 2, 0.5);
    walker.addFloor();
    // Two walls meet at the origin. One lies along -x, and the other at `angle` to it.
    walker.addBlock({40, 3, 1}, {0, 1.5, -0.5});
    const Quat turn = rotationBy({0, angle, 0});
    walker.addBlock({40, 3, 1}, turn * Vec3{0, 1.5, 0.5}, turn);
    walker.enter({-8, 0, 0.5});
    walker.walk({2, 0, -2}, 1);
    CHECK(glm::distance(walker.velocity(walker.body) / scale, Vec3{2, 0, 0}) < 0.01);
    CHECK(walker.feet().z == within(0.004, 0.3));
    walker.walk({4, 0, -1}, 3);
    const Vec3 corner{-0.3 / std::tan(angle / 2), 0, 0.3};
    CHECK(glm::distance(walker.feet(), corner) < 0.015);
    CHECK(walker.speed(walker.body) < 0.01 * scale);
    walker.walk({-2, 0, 0}, 1);
    CHECK(walker.feet().x == within(0.06, corner.x - 2));
    CHECK(walker.stepsInAir == 0);
}

TEST_CASE("A thin wall stops a character at any speed") {
    EACH_WALKER(walker);
    walker.addFloor();
    walker.addBlock({0.02, 4, 40}, {20.01, 2, 0});
    walker.enter();
    walker.move.acceleration = kInfinity;
    walker.walk(kAlongX * GENERATE(30.0, 500.0), 1);
    CHECK(glm::distance(walker.feet(), Vec3{19.7, 0, 0}) < 0.01);
}

TEST_CASE("A character climbs a step up to its limit, and no higher") {
    EACH_WALKER(walker);
    const double limit = GENERATE(0.2, 0.36, 0.6);
    const bool low = GENERATE(true, false);
    const Vec3 velocity = GENERATE(Vec3{0.4, 0, 0}, Vec3{6, 0, 0}, Vec3{1, 0, 3});
    CAPTURE(limit, low, velocity.x);
    const double height = limit * (low ? 0.97 : 1.05);
    walker.addFloor();
    walker.addBlock({30, height, 30}, {15.6, height / 2, 0});
    walker.enter();
    walker.move.stepHeight = limit * scale;
    walker.walk(velocity, 2.5);
    CHECK(walker.feet().y == within(0.004, low ? height : 0));
    CHECK(walker.stepsInAir == 0);
    if (low) CHECK(walker.feet().x == withinPercent(8, 2.5 * velocity.x));
    if (!low) CHECK(walker.feet().x < 0.35);
}

TEST_CASE("A character keeps its feet up and down a flight of stairs, and can stand on them") {
    EACH_WALKER(walker);
    const double speed = GENERATE(1.0, 5.0);
    CAPTURE(speed);
    walker.addFloor();
    for (int i = 0; i < 10; ++i) walker.addBlock({20, 0.18, 4}, {11 + 0.26 * i, 0.18 * i + 0.09, 0});
    walker.enter();
    walker.walk(kAlongX * speed, 2 / speed);
    walker.stand(0.5);
    const Vec3 midway = walker.feet();
    CHECK(midway.y > 0.5);
    walker.stand(2);
    CHECK(glm::distance(walker.feet(), midway) < 0.005);
    walker.walk(kAlongX * speed, 4 / speed);
    walker.stand(0.5);
    CHECK(walker.feet().y == within(0.004, 1.8));
    CHECK(walker.feet().x == withinPercent(10, 6));
    walker.walk(-kAlongX * speed, 7 / speed);
    CHECK(walker.feet().y == within(0.004, 0));
    CHECK(walker.stepsInAir == 0);
}

TEST_CASE("A character does not climb a step under a low ceiling") {
    EACH_WALKER(walker);
    const double headroom = GENERATE(1.7, 1.85);
    walker.addFloor();
    walker.addBlock({10, 0.3, 4}, {6, 0.15, 0});
    walker.addBlock({20, 0.5, 4}, {0, 0.3 + headroom + 0.25, 0});
    walker.enter();
    double highest = 0;
    walker.walk(kAlongX * 2.0, 2, [&] { highest = worse(highest, walker.feet().y); });
    CHECK((walker.feet().x > 1) == (headroom > 1.8));
    CHECK(highest + 1.8 < 0.3 + headroom + 0.005);
}

TEST_CASE("A character walks up and down a slope within its limit, and stands still on it") {
    EACH_WALKER(walker);
    const double angle = GENERATE(0.2, 0.78);
    CAPTURE(angle);
    walker.addFloor();
    walker.addSlope(angle, {1, 0, 0});
    walker.enter();
    walker.walk(kAlongX * 3.0, 2);
    walker.stand(0.5);
    const Vec3 stop = walker.feet();
    CHECK(stop.x == within(0.05, 6));
    CHECK(stop.y == within(0.005, (stop.x - 1) * std::tan(angle) + 0.3 / std::cos(angle) - 0.3));
    walker.stand(5);
    CHECK(glm::distance(walker.feet(), stop) < 0.005);
    walker.walk(kAlongX * -6.0, 1.5);
    CHECK(walker.feet().y == within(0.004, 0));
    CHECK(walker.stepsInAir == 0);
}

TEST_CASE("A character cannot walk up a slope beyond its limit") {
    EACH_WALKER(walker);
    const double angle = GENERATE(0.55, 0.83, 1.3);
    CAPTURE(angle);
    walker.move.maxSlope = angle - 0.03;
    walker.addFloor();
    walker.addSlope(angle, {2, 0, 0});
    walker.enter();
    double highest = 0;
    walker.walk({6, 0, 1}, 2, [&] { highest = worse(highest, walker.feet().y); });
    CHECK(highest < 0.01);
    CHECK(walker.feet().x == within(0.01, 2 - 0.3 * std::tan(angle / 2)));
}

TEST_CASE("A character slides down a steep slope at g sin(angle), whatever it tries") {
    EACH_WALKER(walker);
    constexpr double kAngle = 1;
    walker.addSlope(kAngle, Vec3{0});
    walker.enter({0, 0.3 / std::cos(kAngle) - 0.3, 0});
    walker.move.jumpSpeed = 5 * scale;
    walker.walk(kAlongX * GENERATE(0.0, 4.0), 1);
    CHECK(walker.speed(walker.body) / scale == withinPercent(1, kG * std::sin(kAngle)));
    CHECK(walker.stepsInAir == 60);
}

TEST_CASE("A character stands in a gully between two steep slopes") {
    EACH_WALKER(walker);
    walker.addSlope(1.1, Vec3{0});
    walker.addSlope(-1.2, Vec3{0});
    walker.enter({0, 1, 0});
    walker.stand(1.5);
    CHECK(walker.standing.value().normal.y == Approx(1));
}

TEST_CASE("A jump rises by v² / 2g and lasts 2v / g, at any rate") {
    const double rate = GENERATE(30.0, 60.0, 1000.0);
    const double speed = GENERATE(1.5, 5.0);
    CAPTURE(rate, speed);
    Walker walker(Build::Boxes, 1, rate);
    walker.addFloor();
    walker.enter();
    walker.walk(kAlongX * 3.0, 0.5);
    walker.move.jumpSpeed = speed;
    double highest = 0;
    walker.walk(kAlongX * 3.0, 1.5, [&] { highest = worse(highest, walker.feet().y); });
    // Any flight is low by v h / 2, and the peak may fall between two steps.
    CHECK(highest == within(speed / 480 + kG / (8 * rate * rate) + 0.001, square(speed) / (2 * kG)));
    CHECK(walker.stepsInAir / rate == within(0.005 + 2 / rate, 2 * speed / kG));
    CHECK(walker.standing);
}

TEST_CASE("A character that runs off a cliff falls freely from its brink") {
    EACH_WALKER(walker);
    walker.addBlock({8, 2, 8}, {0, -1, 0});
    walker.enter();
    walker.walk(kAlongX * 5.0, 1.8);
    const double flight = (walker.feet().x - 4) / 5;
    CHECK(flight > 0.9);
    CHECK(walker.feet().y == withinPercent(4, -kG * square(flight) / 2));
}

TEST_CASE("A character lands on a slope where it falls") {
    EACH_WALKER(walker);
    walker.addSlope(0.7, Vec3{0});
    walker.enter({0, GENERATE(0.5, 3.0, 10.0), 0});
    walker.stand(2.5);
    CHECK(std::abs(walker.feet().x) < 0.02);
    CHECK(walker.standing);
}

TEST_CASE("A character keeps to rolling ground made of small triangles, at its full speed") {
    const auto heightAt = [](double x, double z) { return 0.5 * std::sin(x) * std::cos(0.7 * z); };
    Mesh hills;
    constexpr std::uint32_t kCells = 100;
    for (std::uint32_t i = 0; i <= kCells; ++i) {
        for (std::uint32_t k = 0; k <= kCells; ++k) {
            const std::uint32_t at = i * (kCells + 1) + k;
            hills.vertices.emplace_back(0.2 * i - 1, heightAt(0.2 * i - 1, 0.2 * k - 1), 0.2 * k - 1);
            if (i == kCells || k == kCells) continue;
            hills.triangles.push_back({at, at + 1, at + kCells + 2});
            hills.triangles.push_back({at, at + kCells + 2, at + kCells + 1});
        }
    }
    Walker walker;
    walker.add({.type = BodyType::Static, .shape = mesh(hills)});
    walker.enter({0, 0.1, 0});
    walker.stand(0.5);
    walker.stepsInAir = 0;
    const double speed = GENERATE(1.0, 8.0);
    walker.walk(Vec3{0.8, 0, 0.6} * speed, 16 / speed);
    walker.stand(0.5);
    const Vec3 feet = walker.feet();
    CHECK(std::hypot(feet.x - 12.8, feet.z - 9.6) < 0.16);
    CHECK(feet.y == within(0.05, heightAt(feet.x, feet.z)));
    CHECK(walker.stepsInAir == 0);
}

TEST_CASE("A character's up is its own y axis") {
    const Quat turn = Dice(4).rotation();
    Lab lab(turn * Vec3{0, -kG, 0});
    BodyId body;
    for (BodyDef def : {ground(), fixedBox({9, 0.3, 9}, {6, 0.15, 0}), characterBody(Vec3{0})}) {
        def.position = turn * def.position;
        def.orientation = turn;
        body = lab.add(def);
    }
    lab.run(2, [&] { CHECK(lab.moveCharacter(body, {.velocity = turn * Vec3{2, 0, 0}})); });
    CHECK(glm::distance(glm::conjugate(turn) * lab.center(body), Vec3{3.93, 1.2, 0}) < 0.1);
}

TEST_CASE("A bad character or move is refused by name") {
    Walker walker;
    walker.enter();
    const BodyId plain = walker.add({.shape = capsule(0.3, 1), .position = {5, 0, 0}});
    CHECK_THROWS_WITH(walker.moveCharacter(plain, {}), ContainsSubstring("characterBody"));
    CHECK_THROWS_WITH(walker.moveCharacter({}, {}), ContainsSubstring("character"));
    CHECK_THROWS_WITH(walker.moveCharacter(walker.body, {.velocity = Vec3{NAN}}), ContainsSubstring("velocity"));
    CHECK_THROWS_WITH(walker.moveCharacter(walker.body, {.stepHeight = -1}), ContainsSubstring("step height"));
    CHECK_THROWS_WITH(walker.moveCharacter(walker.body, {.maxSlope = 45}), ContainsSubstring("max slope"));
    CHECK_THROWS_WITH(characterBody(Vec3{0}, 1, 2), ContainsSubstring("height"));
    CHECK(walker.speed(walker.body) == 0);
}
