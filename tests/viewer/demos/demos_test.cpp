// Each demo must do what its description says.
#include <algorithm>
#include <cmath>
#include <sinew/internal/shapes.hpp>

#include "demos/scene_helpers.hpp"
#include "stage/stage.hpp"
#include "support/lab.hpp"

using namespace sinew;
using namespace sinew::viewer;

namespace {

/// Runs one scenario of a demo.
struct DemoRun {
    explicit DemoRun(std::string_view name, const Parameters& changes = {}, std::size_t scenario = 0)
        : stage(make(*findDemo(name), changes).at(scenario)) {}

    static std::vector<Scenario> make(const Demo& demo, const Parameters& changes) {
        Parameters parameters = changes;  // Lookup finds the first match, so these override the defaults.
        parameters.insert(parameters.end(), demo.parameters.begin(), demo.parameters.end());
        return demo.make(parameters);
    }

    DemoRun& run(double seconds, const std::optional<Ray>& pointer = std::nullopt) {
        for (long i = 0; i < std::lround(seconds * 60); ++i) stage.step(pointer);
        return *this;
    }

    /// The states of the non-static bodies, in the scene's order.
    [[nodiscard]] std::vector<BodyState> states() const {
        std::vector<BodyState> all;
        for (const Entity& entity : stage.entities()) {
            if (entity.type != BodyType::Static) all.push_back(stage.world().state(entity.id));
        }
        return all;
    }

    [[nodiscard]] BodyId named(std::string_view name) const {
        const auto found = std::ranges::find(stage.entities(), name, &Entity::name);
        REQUIRE(found != stage.entities().end());
        return found->id;
    }

    [[nodiscard]] Vec3 center(std::string_view name) const { return stage.world().state(named(name)).center; }

    [[nodiscard]] Aabb bounds(std::string_view name) const { return stage.world().bounds(named(name)); }

    /// How far (m) each moving body goes in that time.
    std::vector<double> travel(double seconds) {
        const std::vector<BodyState> before = states();
        std::vector<double> distances;
        for (const BodyState& after : run(seconds).states()) {
            distances.push_back(glm::distance(before[distances.size()].center, after.center));
        }
        return distances;
    }

    Stage stage;
};

Parameters with(std::string name, double value) { return {{std::move(name), value, value, value}}; }

}  // namespace

TEST_CASE("each demo has a unique name, a description and a camera, and captions only side by side") {
    CHECK(demos().size() >= 24);
    CHECK(findDemo("no-such-demo") == nullptr);
    for (const Demo& demo : demos()) {
        CAPTURE(demo.name);
        CHECK(findDemo(demo.name) == &demo);
        CHECK(demo.description.ends_with('.'));
        const std::vector<Scenario> scenarios = demo.make(demo.parameters);
        CHECK(scenarios.at(0).scene.camera);
        for (const Scenario& scenario : scenarios) CHECK(scenario.caption.empty() == (scenarios.size() == 1));
    }
}

TEST_CASE("no demo starts with bodies overlapping, at its default, lowest or highest parameters") {
    const auto end = GENERATE(&Parameter::low, &Parameter::value, &Parameter::high);
    for (const Demo& demo : demos()) {
        Parameters parameters = demo.parameters;
        for (Parameter& parameter : parameters) parameter.value = parameter.*end;
        CAPTURE(demo.name, parameters.at(0).value);
        Stage stage(demo.make(parameters).at(0));
        stage.world().step();
        double deepest = 0;
        for (const Contact& contact : stage.world().contacts()) deepest = std::max(deepest, contact.depth);
        CHECK(deepest < 0.02);
    }
}

TEST_CASE("no hook throws when the user has removed every body") {
    for (const Demo& demo : demos()) {
        const Scenario scenario = demo.make(demo.parameters).at(0);
        if (!scenario.hook) continue;
        CAPTURE(demo.name);
        Stage stage(scenario);
        while (!stage.entities().empty()) stage.remove(stage.entities().back().id);
        CHECK_NOTHROW([&stage] {
            for (int i = 0; i < 320; ++i) stage.step();
        }());
    }
}

TEST_CASE("the stacking demos move less than 8 cm in their first 2.9 s") {
    const char* name = GENERATE("tower", "pyramid", "arch", "house-of-cards", "heavy-on-light", "overhang");
    CAPTURE(name);
    CHECK(std::ranges::max(DemoRun(name).travel(2.9)) < 0.08);
}

TEST_CASE("an arch that is too thin and an overhang that is too long collapse") {
    CHECK(std::ranges::max(DemoRun("arch", with("Thickness / radius", 0.08)).travel(4)) > 2);
    CHECK(std::ranges::max(DemoRun("overhang", with("Share of the limit", 1.1)).travel(4)) > 2);
}

TEST_CASE("the jenga tower loses its six loose blocks and nothing else") {
    const std::vector<double> travel = DemoRun("jenga").travel(11);
    CHECK(std::ranges::count_if(travel, [](double distance) { return distance > 1; }) == 6);
    CHECK(std::ranges::count_if(travel, [](double distance) { return distance > 0.1; }) == 6);
}

TEST_CASE("every domino falls") {
    for (const BodyState& domino : DemoRun("dominoes", with("Dominoes", 30)).run(10).states()) {
        CHECK(domino.center.y < 0.3);
    }
}

TEST_CASE("as many balls leave the cradle as arrived") {
    const int lifted = GENERATE(1, 2);
    const std::vector<BodyState> balls = DemoRun("newtons-cradle", with("Balls lifted", lifted)).run(0.9).states();
    for (int i = 0; i < 5; ++i) CHECK((balls[static_cast<std::size_t>(i)].velocity.x > 1) == (i >= 5 - lifted));
}

TEST_CASE("a block slides when its friction is below the slope's tangent") {
    const std::vector<double> travel = DemoRun("friction-ramp", with("Slope (degrees)", 19)).travel(1.5);  // 0.344
    for (std::size_t i = 0; i < travel.size(); ++i) CHECK((travel[i] > 0.05) == (i < 3));
}

TEST_CASE("the ball and the cylinder go 5/7 and 2/3 as far as the ice") {
    const std::vector<double> travel = DemoRun("rolling-race").travel(2);
    CHECK(travel[1] / travel[0] == Approx(5.0 / 7).epsilon(0.02));
    CHECK(travel[2] / travel[0] == Approx(2.0 / 3).epsilon(0.02));
    CHECK(travel[3] < travel[2]);
}

TEST_CASE("no bullet tunnels through the back wall") {
    DemoRun demo("bullets");
    for (int shot = 0; shot < 24; ++shot) {
        for (const BodyState& body : demo.run(0.2).states()) {
            REQUIRE((body.center.x < 4 || std::abs(body.center.z) > 2 || body.center.y > 2));
        }
    }
}

TEST_CASE("only the handle that spins about its intermediate axis flips") {
    DemoRun demo("tumbling-handle");
    const std::array axes{kY, kX, kZ};
    std::array minAlignment{1.0, 1.0, 1.0};
    for (int i = 0; i < 40; ++i) {
        const std::vector<BodyState> handles = demo.run(0.1).states();
        for (std::size_t k = 0; k < 3; ++k) {
            minAlignment[k] = std::min(minAlignment[k], glm::dot(handles[k].pose.orientation * axes[k], axes[k]));
        }
    }
    CHECK(minAlignment[0] > 0.99);
    CHECK(minAlignment[1] < -0.9);
    CHECK(minAlignment[2] > 0.99);
}

TEST_CASE("the arm reaches the pointer, or points at it when it is too far") {
    DemoRun demo("arm");
    const auto handFor = [&demo](const Vec3& goal) {
        demo.run(3, Ray{.origin = goal + kZ * 5.0, .direction = -kZ});
        return demo.stage.world().particles(demo.named("arm")).positions.back();
    };
    CHECK(glm::distance(handFor({-1.5, 2, 0}), Vec3{-1.5, 2, 0}) < 0.05);
    CHECK(glm::distance(handFor({4, 3.4, 0}), Vec3{2.4, 2.2, 0}) < 0.1);
}

TEST_CASE("projection and Verlet swing alike, and the naive pendulum does not") {
    const auto centerOf = [](std::size_t scenario) {
        return DemoRun("integrators", {}, scenario).run(1.2).center("pendulum");
    };
    CHECK(glm::distance(centerOf(0), centerOf(1)) < 0.01);
    CHECK(glm::distance(centerOf(0), centerOf(2)) > 0.3);
}

TEST_CASE("the soft beam's dots end at the droop of linear theory, 1.5 rho g L^4 / (E h^2), when that is small") {
    const DemoRun demo("soft-beam", with("Softness", 0.1));
    const Shape& dots = demo.stage.entity(demo.named("theory")).shape;
    const double modulus = 50 * 1000 * 9.81 * 2 / (0.1 * 0.1);
    CHECK(-std::get<CompoundSource>(sourceOf(dots)).parts.back().position.y ==
          Approx(1.5 * 1000 * 9.81 * 16 / (modulus * 0.2 * 0.2)).epsilon(0.005));
}

TEST_CASE("the soft beam comes to rest on its dots") {
    DemoRun demo("soft-beam");
    const Entity theory = demo.run(8).stage.entity(demo.named("theory"));
    const Vec3 root = demo.stage.world().pose(theory.id).position;
    for (const ShapePart& dot : std::get<CompoundSource>(sourceOf(theory.shape)).parts) {
        const Vec3 point = root + dot.position;
        if (dot.position.x < 0.2 || dot.position.x > 1.85) continue;
        const Hit top = demo.stage.world().castRay({.origin = {point.x, 3, 0}, .direction = -kY}).value();
        // The beam is 0.2 m deep, and its tip droops by 0.37 m.
        CHECK((top.point.y - point.y) * top.normal.y == Approx(0.1).margin(0.05));
    }
}

TEST_CASE("the gelatine settles on its plate, sways when that shakes, and stays on it") {
    DemoRun demo("gelatine");
    const auto swayIn = [&demo](int steps) {
        double most = 0;
        for (int i = 0; i < steps; ++i) {
            demo.run(1.0 / 60);
            most = std::max(most, std::abs(demo.stage.world().state(demo.named("pudding")).angularVelocity.z));
        }
        return most;
    };
    demo.run(3.5);
    const double calm = swayIn(29);
    CHECK(swayIn(120) > std::max(0.2, 5 * calm));
    for (const char* name : {"pudding", "cube", "elephant"}) {
        CAPTURE(name);
        CHECK(demo.bounds(name).low.y > 0.09);
        CHECK(demo.center(name).y < 0.5);
    }
}

TEST_CASE("the dust sheet covers the ball on the table, and hangs down all round") {
    DemoRun demo("dust-sheet");
    const Vec3 ball = demo.run(2).center("ball");
    CHECK(ball.y > 0.8);
    CHECK(demo.stage.world().castRay({.origin = ball + kY, .direction = -kY}).value().body == demo.named("sheet"));
    CHECK(demo.bounds("sheet").low.y < 0.2);
    CHECK(test::strain(demo.stage.world(), demo.named("sheet")) < 0.02);
}

TEST_CASE("the flag flies and waves in the wind, and hangs without it") {
    DemoRun windy("flag");
    std::vector<double> sways;
    windy.run(1);
    for (int look = 0; look < 12; ++look) {
        CHECK(windy.run(0.1).bounds("flag").high.x > 1.5);
        CHECK(test::strain(windy.stage.world(), windy.named("flag")) < 0.02);
        sways.push_back(windy.stage.world().particles(windy.named("flag")).positions.back().z);
    }
    CHECK(std::ranges::max(sways) - std::ranges::min(sways) > 0.1);
    CHECK(DemoRun("flag", with("Wind (m/s)", 0)).run(2).center("flag").y < 2.4);
}

TEST_CASE("the rope ends as a heap of coils") {
    const Aabb heap = DemoRun("coiling-rope").run(5).bounds("rope");
    CHECK(heap.high.y > 0.15);
    CHECK(heap.high.y < 0.5);
    CHECK(std::max(heap.high.x - heap.low.x, heap.high.z - heap.low.z) < 1);
}

TEST_CASE("the cloth demo's hammock holds all that falls in it") {
    for (const BodyState& body : DemoRun("cloth").run(3).states()) CHECK(body.center.y > 0.5);
}

TEST_CASE("the wrecking ball starts swinging and brings the tower down") {
    const std::vector<double> travel = DemoRun("wrecking-ball").travel(5);
    CHECK(std::ranges::count_if(travel, [](double distance) { return distance > 1; }) > 100);
}

TEST_CASE("the piston's stroke is twice the crank's throw") {
    DemoRun demo("machine");
    std::vector<double> positions(180);
    for (double& position : positions) position = demo.run(1.0 / 60).center("piston").x;
    CHECK(std::ranges::max(positions) - std::ranges::min(positions) == Approx(1.2).epsilon(0.02));
}

TEST_CASE("the lift rises only if its motor can bear 60 kg") {
    CHECK(DemoRun("springs", with("Lift (N)", 620)).run(8).center("lift").y == Approx(2.3).margin(0.02));
    CHECK(DemoRun("springs", with("Lift (N)", 560)).run(6).center("lift").y == Approx(0.3).margin(0.02));
}

TEST_CASE("the light roller crosses the bridge, and the heavy one breaks it") {
    DemoRun demo("breaking-bridge");
    CHECK(demo.run(12).center("light").x > 6);
    CHECK(demo.center("light").y > 3);
    CHECK(demo.center("heavy").y < 2);
    CHECK(DemoRun("breaking-bridge", with("Load (kg)", 400)).run(14).center("heavy").y > 3);
}

TEST_CASE("the tumbler rights itself, the balloon rises, and the gate keeps every ball above it") {
    DemoRun demo("body-options");
    for (int look = 0; look < 60; ++look) {
        const std::vector<BodyState> states = demo.run(0.1).states();
        for (const BodyState& ball : std::span(states).last(3)) CHECK(ball.center.y > 1);
    }
    CHECK(demo.center("balloon").y > 2.6);
    CHECK(demo.center("tumbler").y < 0.7);
}

TEST_CASE("the car drives round by itself on its wheels, and obeys the keys") {
    DemoRun demo("car");
    const auto car = [&] { return demo.stage.world().state(demo.named("car")); };
    const auto hold = [&](const Controls& keys, double seconds) {
        for (long i = 0; i < std::lround(seconds * 60); ++i) demo.stage.step(std::nullopt, keys);
    };
    SECTION("by itself") {
        for (int look = 0; look < 40; ++look) {
            demo.run(0.5);
            CHECK((car().pose.orientation * kY).y > 0.7);
        }
        CHECK(std::hypot(car().center.x, car().center.z) == Approx(20).margin(3));
        CHECK(glm::length(car().velocity) == Approx(7).margin(1.5));
    }
    SECTION("by the keys") {
        hold({}, 2);
        hold({.forward = -1}, 1);
        // Four wheels give 4 T / r to the car's mass and their own I / r².
        CHECK(car().velocity.x == Approx(-4 * 450 / 0.42 / (900 + 4 * 12.5)).epsilon(0.1));
        hold({.action = true}, 2);
        CHECK(glm::length(car().velocity) < 0.1);
        hold({.forward = 1, .right = 1}, 1.5);
        CHECK((car().pose.orientation * kX).z > 0.3);
    }
}

TEST_CASE("the runner finishes the obstacle course without falling off, and obeys the keys") {
    DemoRun demo("obstacle-course");
    double farthest = 0;
    for (int look = 0; look < 300 && farthest < 45; ++look) {
        const Vec3 runner = demo.run(0.1).center("runner");
        farthest = std::max(farthest, runner.x);
        if (runner.x > 8 && runner.x < 31) REQUIRE(runner.y > 2);
    }
    CHECK(farthest >= 45);

    DemoRun played("obstacle-course");
    for (int i = 0; i < 60; ++i) played.stage.step(std::nullopt, Controls{.forward = 1});
    CHECK(glm::distance(played.center("runner"), Vec3{0, 0.9, -3.38}) < 0.05);
}

TEST_CASE("every target in the shooting gallery shatters") {
    DemoRun demo("shooting-gallery");
    std::vector<BodyId> targets;
    for (const char* name : {"pane", "mug", "globe", "elephant", "bowl"}) targets.push_back(demo.named(name));
    demo.run(0.5);
    for (const BodyId target : targets) CHECK(demo.stage.world().contains(target));
    demo.run(5.3);
    for (const BodyId target : targets) CHECK_FALSE(demo.stage.world().contains(target));
}

TEST_CASE("of the dropped figures, pottery shatters, clay is dented and rubber is unharmed") {
    DemoRun demo("clay-figure");
    const BodyId pottery = demo.named("pottery");
    const World& world = demo.run(1).stage.world();
    CHECK_FALSE(world.contains(pottery));
    CHECK_FALSE(world.describe(demo.named("clay")).dents.empty());
    CHECK(world.describe(demo.named("rubber")).dents.empty());
}

TEST_CASE("the cannonball goes through the sail, unless that is strong") {
    CHECK(DemoRun("cannonball").run(1.1).center("ball").z < -3);
    Parameters gentle = with("Strength (N)", 20000);
    gentle.push_back(with("Shot (m/s)", 8)[0]);
    CHECK(DemoRun("cannonball", gentle).run(1.6).center("ball").z > -1.5);
}

TEST_CASE("the wrecking ball breaks the slab, and swings on through it") {
    DemoRun demo("demolition");
    const BodyId wall = demo.named("wall");
    CHECK(demo.run(1.8).center("ball").x > 1);
    CHECK_FALSE(demo.stage.world().contains(wall));
}
