#include <iostream>
#include <sinew/sinew.hpp>

int main() {
    using enum sinew::BodyType;
    sinew::World world;
    world.add({.type = Static, .shape = sinew::box({20, 2, 20}), .position = {0, -1, 0}});
    const sinew::BodyId jelly =
        world.add({.type = Skeleton, .shape = sinew::box({1, 1, 1}), .position = {0, 2, 0}, .softness = 0.5});
    for (int i = 0; i < 600; ++i) world.step();
    std::cout << world.pose(jelly).position.y << '\n';
}
