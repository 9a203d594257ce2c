// Small worlds, and ways to compare them.
#pragma once

#include <sinew/scene.hpp>

#include "support/catch.hpp"
#include "support/dice.hpp"

namespace sinew::test {

inline constexpr Vec3 kUp{0, 1, 0};

/// Its top is at y = 0.
inline BodyDef floorDef() { return {.type = BodyType::Static, .shape = box({40, 2, 40}), .position = {0, -1, 0}}; }
inline BodyDef cubeAt(const Vec3& position) { return {.shape = box(Vec3{1}), .position = position}; }
inline BodyDef jellyAt(const Vec3& position) {
    return {.type = BodyType::Skeleton, .shape = box(Vec3{1}), .position = position, .softness = 0.7};
}

/// Particles of radius 0.05 m along x, each linked to the next, 0.25 m away.
inline BodyDef ropeAt(const Vec3& start, std::uint32_t count = 5) {
    BodyDef rope{.type = BodyType::Particles, .radius = 0.05};
    for (std::uint32_t i = 0; i < count; ++i) {
        rope.particles.push_back({.position = start + Vec3{0.25 * i, 0, 0}});
        if (i > 0) rope.links.push_back({i - 1, i});
    }
    return rope;
}

inline void run(World& world, int steps) {
    for (int i = 0; i < steps; ++i) world.step();
}

/// Every number that the world reports about these bodies.
inline std::vector<double> readingsOf(const World& world, const std::vector<BodyId>& bodies) {
    std::vector<double> numbers{world.time(), static_cast<double>(world.events().size())};
    const auto add = [&](const Vec3& v) { numbers.insert(numbers.end(), {v.x, v.y, v.z}); };
    for (const BodyId body : bodies) {
        if (!world.contains(body)) continue;
        const BodyState state = world.state(body);
        for (const Vec3& v : {state.center, state.pose.orientation * kUp, state.velocity, state.angularVelocity})
            add(v);
        numbers.push_back(state.asleep ? 1 : 0);
        for (const Vec3& position : world.particles(body).positions) add(position);
    }
    for (const Contact& contact : world.contacts()) add(contact.point + contact.normal * contact.normalForce);
    return numbers;
}

/// Every type of body and of joint, on the move.
inline Scene busyScene() {
    Scene scene;
    const auto add = [&](const BodyDef& def) {
        scene.bodies.push_back({.def = def});
        return scene.bodies.size() - 1;
    };
    add(floorDef());
    Dice dice(1);
    for (std::uint32_t i = 0; i < 10; ++i)
        add({.shape = dice.convex(i, 0.4), .position = {0.1 * (i % 3), 0.5 + i, 0}, .orientation = dice.rotation()});
    add(jellyAt({4, 1, 0}));
    BodyDef rope = ropeAt({6, 2, 0});
    rope.particles[0].pinned = true;
    add(rope);
    add({.type = BodyType::Kinematic, .shape = box({2, 0.2, 2}), .position = {-4, 1, 0}, .angularVelocity = kUp});
    add(cubeAt({-4, 1.7, 0}));
    const auto hang = [&](JointDef joint) {
        joint.anchor = {4.0 * static_cast<double>(scene.joints.size()) - 10, 5, 6};
        joint.axis = {0, 0.2, 1};
        if (joint.type == JointType::Distance) joint.anchorB = joint.anchor + kUp;
        scene.joints.push_back({.def = joint, .a = add(cubeAt(joint.anchor + Vec3{0.7, 0, 0}))});
    };
    hang({.type = JointType::Ball, .cone = 0.5});
    hang({.type = JointType::Distance});
    hang({.type = JointType::Hinge, .limits = Limits{-0.5, 0.5}});
    hang({.type = JointType::Hinge, .motor = Motor{9, 1e5}});
    hang({.type = JointType::Slider, .limits = Limits{-0.3, 0.3}});
    hang({.type = JointType::Drag});
    hang({.type = JointType::General,
          .breakForce = 2e4,
          .linear = {.y = JointAxis{.spring = Spring{2e4, 1e3}}},
          .angular = {.x = JointAxis{}, .z = JointAxis{Limits{-0.3, 0.3}}}});
    scene.joints.push_back({.def = {.type = JointType::Fixed, .anchor = {4, 1.5, 0}},
                            .a = add({.shape = sphere(0.2), .position = {4, 1.7, 0}}),
                            .b = 11});
    return scene;
}

}  // namespace sinew::test
