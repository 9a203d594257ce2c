// What events and a body's own contacts report.
#include "support/lab.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

ContactEvent firstEvent(Lab& lab) {
    while (lab.events().empty() && lab.time() < 5) lab.step();
    REQUIRE(lab.events().size() == 1);
    return lab.events()[0];
}

}  // namespace

TEST_CASE("A dropped ball's event has its point, its normal, √(2 g h) and m (1 + e) v") {
    const double height = GENERATE(0.5, 3.0, 40.0);
    const double restitution = GENERATE(0.0, 0.7);
    const double radius = GENERATE(0.02, 1.0);
    CAPTURE(height, restitution, radius);
    Lab lab;
    lab.add(ground());
    lab.add({.shape = sphere(radius), .position = {2, radius + height, 3}, .mass = 4, .restitution = restitution});
    const ContactEvent event = firstEvent(lab);
    const double speed = std::sqrt(2 * kG * height);
    CHECK(event.began);
    CHECK(glm::distance(event.point, Vec3{2, 0, 3}) < 0.01);
    CHECK(event.normal.y == Approx(1));
    CHECK(event.speed == withinPercent(2, speed));
    // The step's impulse also bears the weight.
    CHECK(event.impulse == within(0.02 * 4 * speed + 4 * kG / 60, 4 * (1 + restitution) * speed));
}

TEST_CASE("A glancing blow reports its speed along the normal, and the impulse of the reduced mass") {
    const double speed = GENERATE(2.0, 150.0);
    Lab lab(kWeightless);
    lab.add({.shape = sphere(0.5),
             .position = {-4, 0, 0},
             .velocity = {speed, 0, 0},
             .mass = 2,
             .friction = 0,
             .restitution = 1});
    lab.add({.shape = sphere(0.5), .position = {0, 0.6, 0}, .mass = 6});
    const ContactEvent event = firstEvent(lab);
    CHECK(glm::distance(event.normal, Vec3{0.8, 0.6, 0}) < 0.02);
    CHECK(glm::distance(event.point, Vec3{-0.4, 0.3, 0}) < 0.02);
    CHECK(event.speed == withinPercent(2, 0.8 * speed));
    CHECK(event.impulse == withinPercent(2, 2 * 1.5 * 0.8 * speed));
}

TEST_CASE("A jelly's landing is reported with its place and speed") {
    Lab lab;
    lab.add(ground());
    lab.add({.type = BodyType::Skeleton, .shape = box(Vec3{1}), .position = {2, 1.5, 3}, .softness = 1});
    const ContactEvent event = firstEvent(lab);
    CHECK(glm::distance(event.point, Vec3{2, 0, 3}) < 0.03);
    CHECK(event.normal.y == Approx(1));
    CHECK(event.speed == withinPercent(5, std::sqrt(2 * kG)));
    CHECK(event.impulse > 0);
}

TEST_CASE("Each body's own contacts are its share of the world's, and bear its weight") {
    Lab lab;
    const BodyId floor = lab.add(ground());
    Bodies defs = pyramid(4);
    defs.push_back({.type = BodyType::Skeleton, .shape = box(Vec3{1}), .position = {-0.5, 4.5, 0}, .softness = 0.5});
    defs.push_back(
        {.type = BodyType::Particles, .particles = {{.position = {5, 0.02, 0}}, {.position = {6, 0.02, 0}}}});
    const std::vector<BodyId> bodies = lab.addAll(defs);
    lab.run(3);
    std::size_t ends = lab.contactsOf(floor).size();
    for (const BodyId body : bodies) {
        double lift = 0;
        for (const Contact& contact : lab.contactsOf(body)) {
            CHECK(contact.a == body);
            lift -= contact.normal.y * contact.normalForce;
            ++ends;
        }
        CHECK(lift == withinPercent(3, lab.state(body).mass * kG));
    }
    CHECK(ends == 2 * lab.contacts().size());
    lab.remove(floor);
    CHECK(lab.contactsOf(bodies.back()).empty());
}
