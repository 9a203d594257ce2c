// Bodies that shatter in a world.
#include <bit>

#include "breaking.hpp"

using namespace sinew;
using namespace sinew::test;

TEST_CASE("a shot that shatters any shape keeps its mass, volume and momenta, and makes no energy") {
    for (std::uint32_t seed = 0; seed < 27; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const double size = std::pow(10, dice.between(-1.5, 1));
        const double mass = std::pow(10, dice.between(-3, 5));
        Lab lab(kWeightless);
        const BodyId target = lab.add({.type = dice.oneIn(3) ? BodyType::Skeleton : BodyType::Rigid,
                                       .shape = anyShape(dice, seed, size),
                                       .orientation = dice.rotation(),
                                       .angularVelocity = dice.vector(-1, 1),
                                       .mass = mass,
                                       .restitution = dice.between(0, 0.5),
                                       .breakSpeed = 0.5});
        const Mesh whole = lab.triangles(target);
        const Vec3 aim = glm::mix(whole.vertices[dice.below(whole.vertices.size())], lab.center(target), 0.1);
        const Vec3 way = glm::normalize(lab.center(target) - aim);
        const double speed = dice.between(15, 40) * std::max(size, 1.0);
        const BodyId ball = lab.add(
            {.shape = sphere(0.2 * size), .position = aim - way * size, .velocity = way * speed, .mass = mass / 2});
        const debug::Totals before = debug::totals(lab);

        const std::optional<Fracture> fracture = firstFracture(lab, 0.5);
        REQUIRE(fracture);
        lab.run(0.1);
        std::vector<BodyId> pieces = lab.bodies();
        std::erase(pieces, ball);
        const debug::Totals after = debug::totals(lab);
        const double momentum = mass / 2 * speed;
        CHECK(pieces.size() >= 4);
        CHECK(massOf(lab, pieces) / mass == within(1e-9, 1));
        CHECK(drawnVolumeOf(lab, pieces) / enclosedVolume(whole) == within(1e-4, 1));
        CHECK(glm::distance(after.momentum, before.momentum) < 1e-3 * momentum);
        CHECK(glm::distance(after.angularMomentum, before.angularMomentum) < 0.01 * momentum * size);
        CHECK(after.kineticEnergy < before.kineticEnergy);
    }
}

TEST_CASE("a body that lands flat shatters at its break speed, whatever its size, mass and bounce") {
    EACH_STIFF_TYPE(type);
    for (const double size : {0.02, 1.0, 20.0}) {
        for (const double restitution : {0.0, 0.8}) {
            for (const double speed : {9.0, 11.0}) {
                CAPTURE(size, restitution, speed);
                const BodyDef slab{
                    .type = type, .shape = box(Vec3{1, 0.3, 0.6} * size), .restitution = restitution, .breakSpeed = 10};
                Lab lab;
                lab.addAll({ground(), landing(slab, speed)});
                CHECK(firstFracture(lab, 0.1).has_value() == (speed > 10));
            }
        }
    }
}

TEST_CASE("a soft body shatters when its squashing has taken the energy") {
    for (const double speed : {3.0, 6.0}) {
        BodyDef def = jelly(box(Vec3{0.5}), 0.5);
        def.breakSpeed = 4;
        Lab lab;
        lab.addAll({ground(), landing(def, speed)});
        CHECK(firstFracture(lab, 0.3).has_value() == (speed > 4));
        CHECK(massOf(lab, movingBodies(lab)) == Approx(125));
    }
}

TEST_CASE("neither a great weight nor a fast slide is an impact") {
    Lab lab;
    lab.addAll({ground(0),
                {.shape = box(Vec3{1}), .position = kY * 0.5, .mass = 10, .breakSpeed = 1},
                {.shape = box(Vec3{1}), .position = kY * 1.5, .mass = 1000},
                {.shape = box(Vec3{1}), .position = {-30, 0.5, 5}, .velocity = kX * 30.0, .breakSpeed = 1}});
    CHECK_FALSE(firstFracture(lab, 2));
}

TEST_CASE("a shot goes on through one pane after another in a single step") {
    Lab lab(kWeightless);
    BodyDef second = pane();
    second.position.x = 0.5;
    lab.addAll({pane(), second});
    const BodyId ball = lab.add(shot({-0.2, 0.2, 0.3}, kX * 200.0));
    lab.step();
    CHECK(lab.fractures().size() == 2);
    // One whole pane would have carried it along at this speed.
    CHECK(lab.velocity(ball).x > 3 * (200 * 0.5 / 20.5));
}

TEST_CASE("a harder blow makes more pieces", "[kMinPieceCount][kMaxPieceCount]") {
    const auto countAt = [](double speed) {
        Lab lab;
        lab.addAll({ground(), landing({.shape = box(Vec3{1}), .breakSpeed = 2}, speed)});
        return firstFracture(lab, 0.1).value().pieces.size();
    };
    CHECK(countAt(2.1) == 7);
    CHECK(countAt(6.1) == 21);
    CHECK(countAt(100) == 40);
}

TEST_CASE("the pieces of a flat landing spread", "[kBurstFraction]") {
    Lab lab(kWeightless);
    BodyDef wall = ground(0);
    wall.filter.category = 2;
    // The pieces do not meet each other, and the ground has no friction, so only the burst moves them sideways.
    lab.addAll({wall, landing({.shape = box({1, 0.1, 1}), .filter = {.mask = 2}, .breakSpeed = 4}, 8)});
    const Fracture fracture = firstFracture(lab, 0.1).value();
    double twiceEnergy = 0;
    for (const BodyId piece : fracture.pieces)
        twiceEnergy += lab.state(piece).mass * lengthSquared(lab.velocity(piece) * Vec3{1, 0, 1});
    CHECK(twiceEnergy == withinPercent(10, 0.1 * 100 * square(4)));
}

TEST_CASE("pieces break again, down to the least size", "[kMinPieceVolume][kMinBreakableVolume][kMaxImpactTime]") {
    Lab lab(kWeightless);
    // They bounce between a floor and a ceiling.
    lab.addAll({ground(0), fixedBox({160, 2, 160}, kY * 4.0),
                landing({.shape = box(Vec3{1}), .friction = 0, .restitution = 1, .breakSpeed = 0.2}, 12)});
    std::vector<Fracture> fractures;
    lab.run(0.1, [&] { std::ranges::copy(lab.fractures(), std::back_inserter(fractures)); });
    CHECK(fractures.size() == 1);
    lab.run(0.4, [&] { std::ranges::copy(lab.fractures(), std::back_inserter(fractures)); });
    CHECK(fractures.size() > 5);
    for (const Fracture& fracture : fractures) CHECK(fracture.state.mass >= 10);
    for (const BodyId piece : movingBodies(lab)) CHECK(lab.state(piece).mass >= 0.25);
    CHECK(massOf(lab, movingBodies(lab)) == Approx(1000));
}

TEST_CASE("nothing shatters past the limit on pieces") {
    const int limit = GENERATE(0, 1, 5, 50);
    Lab lab{Settings{.threads = 1, .maxPieces = limit}};
    lab.add(ground());
    for (const double x : {-3.0, 0.0, 3.0})
        lab.add(landing({.shape = box(Vec3{1}), .position = kX * x, .breakSpeed = 1}, 10));
    lab.run(0.5);
    const auto pieces =
        std::ranges::count_if(movingBodies(lab), [&](BodyId body) { return lab.state(body).mass < 999; });
    CHECK(pieces == (limit < 2 ? 0 : limit));
}

TEST_CASE("the shards of a cup settle on the ground and sleep") {
    Lab lab{Settings{.threads = 1}};
    lab.addAll(
        {ground(), {.shape = mesh(cupMesh(0.1)), .position = kY, .orientation = rotationBy(kX), .breakSpeed = 2}});
    REQUIRE(firstFracture(lab, 1));
    CHECK(fallsAsleep(lab, 10));
    for (const BodyId piece : movingBodies(lab)) CHECK(lab.bounds(piece).low.y > -0.0005);
}

TEST_CASE("a fracture names the body, its striker and its pieces, which have its values") {
    Lab lab(kWeightless);
    BodyDef def = pane();
    def.userValue = 77;
    def.friction = 0.25;
    def.filter.category = 6;
    const BodyId target = lab.add(def);
    const BodyId ball = lab.add(shot({-1, 0.4, -0.2}, kX * 60.0));
    const Fracture fracture = firstFracture(lab, 0.1).value();
    CHECK((fracture.body == target && fracture.striker == ball));
    CHECK(fracture.userValue == 77);
    CHECK(fracture.state.mass == 20);
    CHECK(glm::distance(fracture.point, Vec3{-0.05, 0.4, -0.2}) < 0.01);
    CHECK_FALSE(lab.contains(target));
    CHECK(fracture.pieces.size() + 1 == lab.bodies().size());
    for (const BodyId piece : fracture.pieces) {
        const BodyDef made = lab.describe(piece);
        CHECK((made.userValue == 77 && made.friction == 0.25 && made.filter.category == 6 && made.breakSpeed == 2));
        CHECK(openness(lab.triangles(piece)) < 1e-5);
    }
    lab.step();
    CHECK(lab.fractures().empty());
}

TEST_CASE("a joint goes with the piece that holds its anchor") {
    EACH_STIFF_TYPE(type);
    Lab lab;
    BodyDef def = pane();
    def.type = type;
    const BodyId target = lab.add(def);
    const std::array anchors{Vec3{0, 0.9, -0.9}, Vec3{0, 0.9, 0.9}};
    const std::array joints{lab.join({.a = target, .anchor = anchors[0]}),
                            lab.join({.type = JointType::Fixed, .a = target, .anchor = anchors[1]})};
    lab.add(shot({-1, 0.1, 0}, kX * 60.0));
    REQUIRE(firstFracture(lab, 0.1));
    lab.run(1.5);
    CHECK(lab.describe(joints[0]).a != lab.describe(joints[1]).a);
    for (std::size_t i = 0; i < 2; ++i) {
        const std::vector<BodyId> there = lab.overlaps(sphere(0.01), {anchors[i]});
        CHECK(there == std::vector{lab.describe(joints[i]).a});
    }
}

TEST_CASE("shattering runs, and continues from a snapshot, bit for bit on any threads", "[threads]") {
    const auto addTargets = [](Lab& lab) {
        lab.add(ground());
        const Shape ring = mesh(torusMesh(0.4, 0.12, 16, 8));
        for (int i = 0; i < 6; ++i)
            lab.add({.shape = i % 2 == 0 ? ring : box(Vec3{0.6}),
                     .position = {0.3 * i, 0.7 + 0.9 * i, 0},
                     .orientation = rotationBy(kZ * (0.1 * i)),
                     .velocity = -kY * 12.0,
                     .breakSpeed = 3});
    };
    const auto bitsAfter = [](Lab& lab, double seconds) {
        lab.run(seconds);
        std::vector<std::uint64_t> bits;
        for (const BodyId body : lab.bodies()) {
            for (int i = 0; i < 3; ++i) bits.push_back(std::bit_cast<std::uint64_t>(lab.center(body)[i]));
        }
        return bits;
    };
    Lab first{Settings{.threads = 1}};
    addTargets(first);
    const std::vector<std::uint64_t> midway = bitsAfter(first, 0.15);
    const Snapshot snapshot = first.snapshot();
    const std::vector<std::uint64_t> end = bitsAfter(first, 0.2);
    REQUIRE((midway.size() > 60 && end.size() > midway.size()));
    for (const int threads : {2, 4}) {
        Lab lab{Settings{.threads = threads}};
        addTargets(lab);
        CHECK(std::ranges::equal(bitsAfter(lab, 0.15), midway));
        lab.run(0.1);
        lab.restore(snapshot);
        CHECK(std::ranges::equal(bitsAfter(lab, 0.2), end));
    }
}
