// tests/same_bits/compare.sh compares builds with each other. This compares the kernels within one.
#include <bit>

#include "demos/demo.hpp"
#include "stage/stage.hpp"
#include "support/instruction_sets.hpp"

using namespace sinew;
using namespace sinew::viewer;

namespace {

/// Of every body's motion, every particle and every contact's force.
std::uint64_t hashOf(const Stage& stage) {
    std::uint64_t hash = 0;
    const auto add = [&](const auto& vector) {
        for (int i = 0; i < vector.length(); ++i)
            hash = (std::rotl(hash, 29) ^ std::bit_cast<std::uint64_t>(vector[i])) * 0x9E3779B97F4A7C15U;
    };
    for (const Entity& entity : stage.entities()) {
        const BodyState state = stage.world().state(entity.id);
        add(state.pose.orientation);
        for (const Vec3& vector : {state.center, state.velocity, state.angularVelocity}) add(vector);
        for (const Vec3& particle : stage.world().particles(entity.id).positions) add(particle);
    }
    for (const Contact& contact : stage.world().contacts()) add(contact.normal * contact.normalForce);
    return hash;
}

}  // namespace

TEST_CASE("each demo gives the same bits on every instruction set") {
    // Time for most things to land. A large scene adds time and no new code, so it gets fewer.
    constexpr std::size_t kSteps = 45;
    constexpr std::size_t kMaxBodySteps = 10'000;
    for (const Demo& demo : demos()) {
        CAPTURE(demo.name);
        const Scenario scenario = demo.make(demo.parameters).at(0);
        std::optional<std::uint64_t> first;
        test::onEachInstructionSet([&] {
            Stage stage(scenario);
            while (stage.steps() < kSteps && stage.steps() * stage.entities().size() < kMaxBodySteps) stage.step();
            const std::uint64_t hash = hashOf(stage);
            if (first) CHECK(hash == *first);
            first = first.value_or(hash);
        });
    }
}
