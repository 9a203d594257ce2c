// A handle names what it was made for, or nothing.
#include <set>
#include <sinew/internal/shared_handles.hpp>
#include <thread>

#include "worlds.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

struct HungCube {
    explicit HungCube(World& world) : body(world.add(cubeAt(kUp))), joint(world.join({.a = body})) {}

    void checkNamed(const World& world) const {
        CHECK(world.contains(body));
        CHECK(world.describe(joint).a == body);
    }
    void checkRefused(World& world) const {
        CHECK_FALSE(world.contains(body));
        CHECK_FALSE(world.contains(joint));
        CHECK_THROWS_WITH(world.remove(body), ContainsSubstring("body is a stale handle"));
        CHECK_THROWS_WITH(world.remove(joint), ContainsSubstring("joint is a stale handle"));
        CHECK_THROWS_WITH(world.join({.a = body}), ContainsSubstring("a is a stale handle"));
    }

    BodyId body;
    JointId joint;
};

}  // namespace

TEST_CASE("A handle of another world is refused, though both were built alike") {
    World first;
    World second;
    const HungCube ofFirst(first);
    const HungCube ofSecond(second);
    REQUIRE(ofFirst.body.index == ofSecond.body.index);
    ofFirst.checkRefused(second);
    ofSecond.checkRefused(first);
    ofFirst.checkNamed(first);
    ofSecond.checkNamed(second);

    const SceneWorld one = start(busyScene());
    const SceneWorld other = start(busyScene());
    CHECK(std::ranges::none_of(one.bodies, [&](BodyId body) { return other.world.contains(body); }));
    CHECK(std::ranges::none_of(one.joints, [&](JointId joint) { return other.world.contains(joint); }));
}

TEST_CASE("A handle made after a snapshot is refused once that is restored, even when its slot is filled again") {
    World world;
    const HungCube before(world);
    const Snapshot early = world.snapshot();
    const HungCube after(world);
    const Snapshot late = world.snapshot();

    world.restore(early);
    const HungCube again(world);
    REQUIRE(again.body.index == after.body.index);
    after.checkRefused(world);
    before.checkNamed(world);
    again.checkNamed(world);

    world.restore(late);
    again.checkRefused(world);
    before.checkNamed(world);
    after.checkNamed(world);
}

TEST_CASE("Worlds restored from one snapshot share its handles and no others") {
    World original;
    const HungCube common(original);
    World copy;
    const HungCube replaced(copy);
    copy.restore(original.snapshot());
    const HungCube ofOriginal(original);
    const HungCube ofCopy(copy);
    common.checkNamed(copy);
    replaced.checkRefused(copy);
    ofOriginal.checkRefused(copy);
    ofCopy.checkRefused(original);
}

TEST_CASE("Worlds that are filled on several threads at once have no handle in common", "[threads]") {
    std::array<std::vector<BodyId>, 4> made;
    std::vector<std::thread> threads;
    threads.reserve(made.size());
    for (std::vector<BodyId>& bodies : made) {
        threads.emplace_back([&bodies] {
            World world({.threads = 1});
            for (int i = 0; i < 500; ++i) bodies.push_back(world.add(cubeAt({2 * i, 0, 0})));
        });
    }
    for (std::thread& thread : threads) thread.join();
    std::set<BodyId> distinct;
    for (const std::vector<BodyId>& bodies : made) distinct.insert(bodies.begin(), bodies.end());
    CHECK(distinct.size() == 2000);
}

TEST_CASE("Handles are shared only while that is asked for, even if the edit fails") {
    World first;
    World second;
    const SharedHandles handles;
    BodyId body;
    handles.apply(first, [&] { body = first.add(cubeAt(kUp)); });
    const auto failingEdit = [&] {
        second.add(cubeAt(kUp));
        second.add({});
    };
    CHECK_THROWS_AS(handles.apply(second, failingEdit), Error);
    CHECK(second.contains(body));
    const std::array later{first.add(cubeAt(kUp)), second.add(cubeAt(kUp))};
    for (const BodyId each : later) CHECK(each.generation != body.generation);
}
