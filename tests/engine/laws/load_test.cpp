// A rigid body carries any load, whatever else it touches.
#include "laws.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

/// Square blocks of one `width` (m), from foam to lead in any order, of which the lowest is a cube on the origin. None
/// is over 2% off the axis, so the weight above each contact falls well inside it.
Bodies anyStack(Trial& trial, double width) {
    Bodies blocks;
    double top = 0;
    for (std::uint32_t left = trial.note("blocks", 5 + trial.below(21)); left > 0; --left) {
        const double height = blocks.empty() ? width : width * trial.logUniform(0.02, 1);
        const Vec3 miss = blocks.empty() ? Vec3{0} : trial.vector(-0.02, 0.02) * width;
        blocks.push_back({.shape = box({width, trial.note("height", height), width}),
                          .position = {miss.x, top + height / 2, miss.z},
                          .density = trial.logUniform("density", 30, 11000)});
        top += height;
    }
    return blocks;
}

/// Runs, and returns the farthest that a block moves, as a fraction of the height of the top one.
double displacement(TiltedLab& lab, const Bodies& blocks, double seconds) {
    const std::vector<BodyId> bodies = lab.placeAll(blocks);
    return lab.peak(seconds, [&] {
        double farthest = 0;
        for (std::size_t i = 0; i < bodies.size(); ++i)
            farthest = worse(farthest, glm::distance(lab.localCenter(bodies[i]), blocks[i].position));
        return farthest / blocks.back().position.y;
    });
}

}  // namespace

TEST_CASE("A stack stands whatever it is made of", "[load]") {
    for (const std::uint32_t seed : seeds(5)) {
        Trial trial(seed);
        Pose frame = trial.anyFrame();
        frame.position = trial.note("origin", trial.anyVector(1, 1e5));
        TiltedLab lab(frame);
        const Bodies blocks = anyStack(trial, trial.logUniform("width", 0.02, 5));
        INFO(trial.record());
        lab.place(ground());
        CHECK(displacement(lab, blocks, 6) <= 0.02);
    }
}

TEST_CASE("A stack stands when it touches a large resting pile", "[load]") {
    for (const std::uint32_t seed : seeds(1)) {
        Trial trial(seed);
        TiltedLab lab(trial.anyFrame());
        const double width = trial.logUniform("width", 0.1, 2);
        Bodies pile = pyramid(static_cast<int>(trial.note("rows of the pile", 45 + trial.below(22))));
        const Bodies blocks = anyStack(trial, width);
        INFO(trial.record());
        lab.place(slab(200 * width, 2 * width));
        // Its corner cube is flush with the side of the stack's lowest block, and puts no load on it.
        const double shift = -1 - greatest(pile, [](const BodyDef& cube) { return cube.position.x; });
        const Shape cube = box(Vec3{width});
        for (BodyDef& def : pile) def = {.shape = cube, .position = (def.position + kAlongX * shift) * width};
        lab.placeAll(pile);
        CHECK(displacement(lab, blocks, 4 * std::sqrt(width)) <= 0.02);
    }
}

TEST_CASE("Balls of very different densities rest in a bin without overlapping", "[load]") {
    for (const std::uint32_t seed : seeds(2)) {
        Trial trial(seed);
        TiltedLab lab(trial.anyFrame());
        const double diameter = trial.logUniform("diameter", 0.02, 2);
        const double ratio = trial.logUniform("density ratio", 30, 1000);
        const double friction = trial.uniform("friction", 0, 1);
        const int count = static_cast<int>(trial.note("balls", 36 + trial.below(55)));
        INFO(trial.record());
        lab.place(slab(10 * diameter, 2 * diameter));
        for (const Vec3& out : {kAlongX, -kAlongX, kAlongZ, -kAlongZ}) {
            const Vec3 size = glm::mix(Vec3{8, 40, 8}, Vec3{2}, magnitudes(out));
            lab.place(fixedBox(size * diameter, (out * 2.85 + kAlongY * 20.0) * diameter));
        }
        const Shape ball = sphere(diameter / 2);
        std::vector<BodyId> balls;
        for (int i = 0; i < count; ++i) {
            const Vec3 cell = Vec3(glm::ivec3{i % 3, i / 9, i / 3 % 3}) + Vec3{-1, 0.6, -1};
            balls.push_back(lab.place({.shape = ball,
                                       .position = (cell * 1.2 + trial.vector(-0.08, 0.08)) * diameter,
                                       .density = trial.oneIn(2) ? 15 : 15 * ratio,
                                       .friction = friction}));
        }
        // Four times as long as a fall from the top takes.
        lab.run(0.5 + 20 * std::sqrt(diameter / kG));
        const double overlap = greatest(balls, [&](BodyId a) {
            return greatest(balls, [&](BodyId b) {
                return a == b ? 0 : 1 - glm::distance(lab.center(a), lab.center(b)) / diameter;
            });
        });
        CHECK(overlap <= 0.03);
        CHECK(greatest(balls, [&](BodyId body) { return 0.5 - lab.localCenter(body).y / diameter; }) <= 0.03);
    }
}

TEST_CASE("Bodies that take different substeps keep their momentum as they collide", "[load]") {
    for (const std::uint32_t seed : seeds(5)) {
        Trial trial(seed);
        Lab lab(kWeightless);
        for (int i = 0; i < 27; ++i) {
            const Vec3 place = Vec3(glm::ivec3{i % 3, i / 3 % 3, i / 9}) - 1.0;
            lab.add({.shape = box(Vec3{0.1}), .position = place * 0.1, .mass = trial.logUniform(0.01, 10)});
        }
        const Vec3 way = trial.direction();
        const double speed = trial.logUniform("speed", 3, 60);
        lab.add({.shape = sphere(0.05), .position = -way * 0.5, .velocity = way * speed, .mass = 5});
        INFO(trial.record());
        lab.run(0.3);
        CHECK(glm::distance(debug::totals(lab).momentum, way * (5 * speed)) <= 1e-3 * 5 * speed);
    }
}
