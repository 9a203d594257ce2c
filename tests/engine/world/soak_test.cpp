// A world that is meddled with at random keeps its laws.
#include <set>

#include "world/simulation.hpp"
#include "worlds.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

using BodyPairs = std::set<std::pair<BodyId, BodyId>>;

class RandomEditor {
public:
    /// With `options`, bodies may also be sensors, and have locks, and gravity and mass properties of their own.
    RandomEditor(std::uint32_t seed, Solver solver, bool options = false)
        : world({.threads = 1, .solver = solver}), dice_(seed), options_(options) {
        world.add(floorDef());
        for (const Vec3& side : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}})
            world.add({.type = BodyType::Static, .shape = box(Vec3{20}), .position = side * 13.0 + kUp * 9.0});
        for (std::uint32_t kind = 0; kind < Dice::kConvexKinds; ++kind) shapes_.push_back(dice_.convex(kind, 0.5));
        shapes_.push_back(compound({{shapes_[3]}, {shapes_[0], {0.5, 0, 0}}}));
        const Mesh ramp{{{-1, 0, -1}, {1, 0, -1}, {1, 0.5, 1}, {-1, 0, 1}, {0, -0.5, 0}},
                        {{0, 2, 1}, {0, 3, 2}, {0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}}};
        shapes_.push_back(mesh(ramp));
        saved_ = {world.snapshot(), known};
    }

    void edit() {
        if (known.bodies.size() < 6 || (known.bodies.size() < 24 && dice_.oneIn(4))) {
            known.bodies.push_back(world.add(anyBody()));
        } else if (dice_.oneIn(30)) {
            saved_ = {world.snapshot(), known};
        } else if (dice_.oneIn(80)) {
            world.restore(saved_.first);
            known = saved_.second;
        } else if (dice_.oneIn(4)) {
            editJoints();
        } else if (options_ && dice_.oneIn(4)) {
            editProperty(pick(known.bodies));
        } else {
            editBody(pick(known.bodies));
        }
        std::erase_if(known.bodies, [&](BodyId body) { return !world.contains(body); });
        std::erase_if(known.joints, [&](JointId joint) { return !world.contains(joint); });
    }

    /// Also checks that each pair's events alternate.
    void step() {
        world.step();
        for (const ContactEvent& event : world.events()) {
            const std::pair<BodyId, BodyId> pair = std::minmax(event.a, event.b);
            REQUIRE((event.began ? known.touching.insert(pair).second : known.touching.erase(pair) == 1));
        }
    }

    /// Takes away whatever can do work, and the joints, which may have been set against each other.
    void removeDrivers() {
        for (const JointId joint : std::exchange(known.joints, {})) world.remove(joint);
        for (const BodyId body : known.bodies) {
            BodyDef def = world.describe(body);
            if (def.type == BodyType::Kinematic) world.setVelocity(body, Vec3{0});
            for (std::size_t i = 0; i < def.particles.size(); ++i) {
                def.particles[i].target.reset();
                def.particles[i].pinned = false;
                world.setParticle(body, i, def.particles[i]);
            }
        }
    }

    struct Known {
        std::vector<BodyId> bodies;
        std::vector<JointId> joints;
        BodyPairs touching;
    };
    World world;
    Known known;

private:
    template <class T>
    T pick(const std::vector<T>& items) {
        return items[dice_.below(items.size())];
    }
    Vec3 anyPlace() { return dice_.vector(-2, 2) + kUp * 2.5; }

    BodyDef anyBody() {
        if (dice_.oneIn(5)) return ropeAt(anyPlace(), 1 + dice_.below(4));
        using enum BodyType;
        BodyDef def{pick<BodyType>({Static, Kinematic, Rigid, Rigid, Rigid, Rigid, Skeleton, Skeleton}), pick(shapes_),
                    anyPlace(), dice_.rotation()};
        def.softness = dice_.between(0, 1);
        def.restitution = dice_.oneIn(4) ? 0.5 : 0;
        def.filter = {1 + dice_.below(3), dice_.oneIn(4) ? 1U : ~0U};
        if (!options_ || def.type == Skeleton) return def;
        const auto anyAxes = [&] { return Axes{dice_.oneIn(3), dice_.oneIn(3), dice_.oneIn(3)}; };
        def.sensor = dice_.oneIn(4);
        if (dice_.oneIn(3)) def.lockedTranslation = anyAxes();
        if (dice_.oneIn(3)) def.lockedRotation = anyAxes();
        if (dice_.oneIn(3)) def.centerOfMass = dice_.vector(-0.5, 0.5);
        if (dice_.oneIn(3)) def.gravityScale = dice_.between(0, 3);
        return def;
    }

    void editBody(BodyId body) {
        const BodyDef def = world.describe(body);
        const std::uint32_t choice = dice_.below(8);
        if (choice == 0) {
            world.remove(body);
        } else if (choice == 1) {
            world.change(body, dice_.oneIn(2) ? def : anyBody());
        } else if (choice == 2) {
            world.setPose(body, {anyPlace(), dice_.rotation()});
        } else if (choice == 3 && def.type != BodyType::Static) {
            world.setVelocity(body, dice_.oneIn(2) ? Vec3{0} : dice_.direction());
        } else if (choice == 4) {
            world.applyImpulse(body, dice_.direction() * world.state(body).mass * 3.0);
        } else if (def.type == BodyType::Skeleton) {
            world.setSoftness(body, std::max(dice_.between(-0.5, 1), 0.0));
        } else if (def.type == BodyType::Particles) {
            const std::size_t index = dice_.below(def.particles.size());
            Particle particle = def.particles[index];
            particle.pinned = dice_.oneIn(2);
            particle.target = dice_.oneIn(3) ? std::optional(anyPlace()) : std::nullopt;
            world.setParticle(body, index, particle);
        } else {
            world.applyForce(body, dice_.direction() * world.state(body).mass * 50.0);
        }
    }

    void editProperty(BodyId body) {
        if (world.describe(body).type == BodyType::Kinematic) {
            world.moveTo(body, {world.pose(body).position + dice_.vector(-0.2, 0.2), dice_.rotation()});
            step();  // It stops by an edit, which waits for the next step.
        } else if (dice_.oneIn(2)) {
            world.setFilter(body, {1 + dice_.below(3), 1 + dice_.below(3)});
        } else if (dice_.oneIn(2)) {
            world.setFriction(body, dice_.between(0, 1));
        } else {
            world.wake(body);
        }
    }

    void editJoints() {
        if (known.joints.size() > dice_.below(10)) {
            const JointId joint = pick(known.joints);
            if (world.describe(joint).type == JointType::Drag && dice_.oneIn(2)) {
                world.setTarget(joint, anyPlace());
            } else if (dice_.oneIn(2)) {
                world.change(joint, anyJoint());
            } else {
                world.remove(joint);
            }
            return;
        }
        known.joints.push_back(world.join(anyJoint()));
    }

    std::optional<JointAxis> anyAxis() {
        return pick<std::optional<JointAxis>>({std::nullopt, JointAxis{}, JointAxis{Limits{-0.3, 0.5}},
                                               JointAxis{.spring = Spring{dice_.between(0, 1000), 10}}});
    }

    JointDef anyJoint() {
        JointDef def{.type = static_cast<JointType>(dice_.below(7)), .a = pick(known.bodies), .b = pick(known.bodies)};
        if (world.settings().solver == Solver::Classic) def.type = JointType::Drag;
        if (def.b == def.a || def.type == JointType::Drag) def.b.reset();
        def.anchor = world.state(def.a).center + dice_.direction() * 0.3;
        def.axis = dice_.direction();
        def.collide = dice_.oneIn(2);
        if (def.type == JointType::Distance) def.anchorB = def.b ? world.state(*def.b).center : anyPlace();
        if (def.type == JointType::General) {
            def.linear = {anyAxis(), anyAxis(), anyAxis()};
            def.angular = {anyAxis(), anyAxis(), anyAxis()};
        }
        if (dice_.oneIn(3)) def.breakForce = dice_.between(0, 1e4);
        return def;
    }

    Dice dice_;
    bool options_;
    std::vector<Shape> shapes_;
    std::pair<Snapshot, Known> saved_;
};

/// A body's box in the broad phase holds all of it that collides.
void checkBox(const WorldState& state, std::uint32_t body) {
    const Aabb box = grown(toAabb(state.broadPhase.fatAabb(body)), 1e-5);
    if (const Deformable* deformable = state.bodies.deformableOf(state.bodies[body])) {
        REQUIRE(encloses(box, deformable->bounds()));
    } else if (!state.bodies[body].isAnchor()) {
        const SweptCollider swept = state.bodies.colliderOf(body);
        TriangleCorners corners;
        for (std::uint32_t subShape = 0; subShape < swept.subShapeCount(); ++subShape)
            REQUIRE(encloses(box, boundsOf(swept.subShape(subShape, corners))));
    }
}

/// There is one pair for each two bodies whose boxes overlapped when pairs were last found, and no other.
void checkPairs(const WorldState& state) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> found;
    found.reserve(state.contacts.pairs().size());
    for (const ContactPair& pair : state.contacts.pairs()) found.emplace_back(std::minmax(pair.a, pair.b));
    std::ranges::sort(found);
    decltype(found) expected;
    const std::span<const Body> bodies = state.bodies.all();
    for (std::uint32_t a = 0; a < bodies.size(); ++a) {
        if (bodies[a].collider == nullptr) continue;
        checkBox(state, a);
        for (std::uint32_t b = a + 1; b < bodies.size(); ++b) {
            if (bodies[b].collider != nullptr && state.broadPhase.arePaired(a, b) && state.mayCollide(a, b)) {
                expected.emplace_back(a, b);
            }
        }
    }
    REQUIRE(found == expected);
}

void checkLaws(const RandomEditor& editor) {
    const World& world = editor.world;
    REQUIRE(std::ranges::all_of(readingsOf(world, editor.known.bodies), [](double x) { return std::isfinite(x); }));
    const WorldState& state = world.internals().state;
    checkPairs(state);
    REQUIRE(state.bodies.isValid());
    REQUIRE(state.joints.isValid());
    REQUIRE(state.broadPhase.isValid(state.bodies));
    REQUIRE(state.contacts.isValid(state.islands, state.broadPhase));
    REQUIRE(state.islands.isValid(state.bodies, state.joints));
    BodyPairs touching;
    for (const debug::BroadPair& pair : debug::broadPairs(world)) {
        if (pair.touching) touching.insert(std::minmax(pair.a, pair.b));
    }
    for (const SensorOverlap& overlap : state.sensors.overlaps()) touching.insert(overlap.entities);
    REQUIRE((touching == editor.known.touching));
}

double energyOf(const World& world) {
    const debug::Totals totals = debug::totals(world);
    return totals.kineticEnergy + totals.potentialEnergy;
}

}  // namespace

TEST_CASE("Random changes keep a world finite, its pairs exact and its events paired") {
    for (std::uint32_t seed = 0; seed < 8; ++seed) {
        RandomEditor editor(seed, seed % 4 == 3 ? Solver::Classic : Solver::Default, seed >= 3);
        for (int step = 0; step < 600; ++step) {
            CAPTURE(seed, step);
            // Bursts of changes, with lulls in which bodies can fall asleep.
            for (int i = 0; step % 200 < 100 && i < step % 4; ++i) editor.edit();
            editor.step();
            checkLaws(editor);
        }
    }
}

TEST_CASE("No random change leaves a body asleep that would move if it were woken") {
    int sleepers = 0;
    for (std::uint32_t seed = 0; seed < 4; ++seed) {
        RandomEditor editor(seed, Solver::Default);
        for (int i = 0; i < 60; ++i) editor.edit();
        World woken({.threads = 1});
        for (int round = 0; round < 25; ++round) {
            run(editor.world, 90);
            editor.edit();
            editor.world.step();
            woken.restore(editor.world.snapshot());
            for (const BodyId body : editor.known.bodies) woken.applyForce(body, Vec3{0});
            woken.step();
            editor.world.step();
            for (const BodyId body : editor.known.bodies) {
                if (!editor.world.state(body).asleep) continue;
                CAPTURE(seed, round, body.index);
                ++sleepers;
                // A third of what a step's fall would give.
                CHECK(glm::length(woken.state(body).velocity) < 9.81 / 60 / 3);
            }
        }
    }
    CHECK(sleepers > 100);
}

TEST_CASE("A world that is left alone gains no energy") {
    for (std::uint32_t seed = 0; seed < 6; ++seed) {
        CAPTURE(seed);
        RandomEditor editor(seed, Solver::Default);
        for (int step = 0; step < 200; ++step) {
            editor.edit();
            editor.step();
        }
        editor.removeDrivers();
        // Parting the bodies that were put inside each other does work.
        run(editor.world, 60);
        double mass = 0;
        for (const BodyId body : editor.known.bodies) mass += editor.world.state(body).mass;
        const double first = energyOf(editor.world);
        double most = first;
        for (int step = 0; step < 240; ++step) {
            editor.world.step();
            most = std::max(most, energyOf(editor.world));
        }
        // Less than would lift everything by a centimetre.
        CHECK(most - first < mass * 9.81 * 0.01);
    }
}

TEST_CASE("Memory stays flat as bodies and joints come and go") {
    RandomEditor editor(1, Solver::Default);
    std::array<std::size_t, 2> peaks{};
    for (std::size_t& peak : peaks) {
        for (int step = 0; step < 500; ++step) {
            for (int i = 0; i < 20; ++i) editor.edit();
            editor.step();
            // What the living bodies need is a matter of chance, so measure what stays when they are gone.
            World emptied({.threads = 1});
            emptied.restore(editor.world.snapshot());
            for (const BodyId body : editor.known.bodies) emptied.remove(body);
            emptied.step();
            peak = std::max(peak, emptied.snapshot().bytes());
        }
    }
    CHECK(peaks[1] < peaks[0] + peaks[0] / 3);
}
