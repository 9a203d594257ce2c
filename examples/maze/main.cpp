// A game for a terminal. Type any of w, a, s and d, then Enter, to walk @ to every $. Doors (|) spring shut behind you,
// and crates (o) can be pushed.
#include <array>
#include <iostream>
#include <sinew/sinew.hpp>
#include <string_view>

namespace {

using enum sinew::BodyType;

// Each cell is a metre square. A body's user value is the letter that draws it.
constexpr std::array<std::string_view, 5> kLevel{
    "###########",  //
    "#@  #    $#",  //
    "#   |  ####",  //
    "#$  # o $ #",  //
    "###########",
};

void addDoor(sinew::World& world, const sinew::Vec3& cell) {
    const sinew::BodyId door = world.add(
        {.shape = sinew::box({0.05, 1.8, 0.8}), .position = cell + sinew::Vec3{0, 1, 0}, .mass = 10, .userValue = '|'});
    world.join({.type = sinew::JointType::Hinge,
                .a = door,
                .anchor = cell + sinew::Vec3{0, 1, -0.4},
                .spring = sinew::Spring{.stiffness = 30, .damping = 8}});
}

void draw(const sinew::World& world) {
    static const sinew::Shape probe = sinew::sphere(0.3);
    for (std::size_t row = 0; row < kLevel.size(); ++row) {
        for (std::size_t column = 0; column < kLevel[row].size(); ++column) {
            const auto hit = world.castShape(
                probe, sinew::kNoRotation, {.origin = {column, 5, row}, .direction = {0, -1, 0}, .hitsSensors = true});
            std::cout << (hit ? static_cast<char>(world.userValue(hit->body)) : ' ');
        }
        std::cout << '\n';
    }
}

}  // namespace

int main() {
    sinew::World world;
    world.add({.type = Static, .shape = sinew::box({40, 2, 40}), .position = {0, -1, 0}, .userValue = '.'});
    const sinew::Shape wall = sinew::box({1, 4, 1});
    const sinew::Shape coin = sinew::sphere(0.3);
    const sinew::Shape crate = sinew::box({0.7, 0.7, 0.7});
    sinew::BodyId player;
    int coins = 0;
    for (std::size_t row = 0; row < kLevel.size(); ++row) {
        for (std::size_t column = 0; column < kLevel[row].size(); ++column) {
            const sinew::Vec3 cell{column, 0, row};
            const sinew::Vec3 above = cell + sinew::Vec3{0, 0.35, 0};
            const char letter = kLevel[row][column];
            if (letter == '#') world.add({.type = Static, .shape = wall, .position = cell, .userValue = '#'});
            if (letter == 'o') world.add({.shape = crate, .position = above, .mass = 20, .userValue = 'o'});
            if (letter == '|') addDoor(world, cell);
            if (letter == '@') world.setUserValue(player = world.add(sinew::characterBody(cell)), '@');
            if (letter != '$') continue;
            world.add({.type = Static, .shape = coin, .position = above, .sensor = true, .userValue = '$'});
            ++coins;
        }
    }

    draw(world);
    for (char key = 0; coins > 0 && std::cin >> key; draw(world)) {
        const sinew::Vec3 way{(key == 'd') - (key == 'a'), 0, (key == 's') - (key == 'w')};
        const sinew::Vec3 goal = glm::round(world.pose(player).position) + way;
        for (int step = 0; step < 60; ++step) {
            world.moveCharacter(player, {.velocity = (goal - world.pose(player).position) * 5.0});
            world.step();
            for (const sinew::ContactEvent& event : std::vector(world.events())) {
                if (!event.began || (event.a != player && event.b != player)) continue;
                const sinew::BodyId other = event.a == player ? event.b : event.a;
                if (world.userValue(other) == '|') std::cout << "You hit the door at " << event.speed << " m/s\n";
                if (world.userValue(other) != '$') continue;
                world.remove(other);
                std::cout << "A coin! " << --coins << " to go\n";
            }
        }
    }
    std::cout << (coins == 0 ? "You win" : "You give up") << " after " << world.time() << " s\n";
}
