// The scalar contact solver against mechanics, and the wide kernels against the scalar solver.
#include "solver/scalar_contact.hpp"

#include "solver/contact_kernels.hpp"
#include "support/instruction_sets.hpp"
#include "support/lab.hpp"
#include "tuning.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

constexpr float kSubstep = 1.0F / 240;

/// Bodies in slots, and a manifold for each lane. Slot 0 is static.
struct ContactRig {
    static constexpr std::size_t kSlots = 1 + 2 * kBlockSize;

    std::array<SpatialVector, kSlots> velocities{};
    std::array<SpatialVector, kSlots> displacements{};
    std::array<InverseMass, kSlots> inverseMasses{};
    std::array<Manifold, kBlockSize> manifolds{};
    std::array<SlotPair, kBlockSize> slots{};
    std::array<float, kBlockSize> massFraction{}, elasticDepth{};

    Substep substep() {
        return {.velocities = velocities.data(),
                .displacements = displacements.data(),
                .inverseMasses = inverseMasses.data(),
                .time = kSubstep,
                .rate = 1 / kSubstep,
                .contactSoftness = makeSoftness(kContactFrequency, kContactDampingRatio, kSubstep)};
    }
    /// A whole substep would close each speculative gap exactly, and rounding would then decide whether it is closed.
    void move() {
        for (std::size_t slot = 0; slot < kSlots; ++slot) {
            displacements[slot].linear += velocities[slot].linear * (0.7F * kSubstep);
            displacements[slot].angular += velocities[slot].angular * (0.7F * kSubstep);
        }
    }
};

InverseMass randomInverseMass(Dice& dice, double mass) {
    const Mat3 axes = glm::mat3_cast(dice.rotation());
    const Vec3 principal = dice.vector(1.4, 3.5);
    const Mat3 inverse =
        Mat3{axes[0] * principal.x, axes[1] * principal.y, axes[2] * principal.z} * glm::transpose(axes);
    return {.diagonal = Vec3{inverse[0][0], inverse[1][1], inverse[2][2]},
            .linear = static_cast<float>(1 / mass),
            .offDiagonal = Vec3{inverse[0][1], inverse[1][2], inverse[2][0]}};
}

/// One to four points that overlap or are speculative, with or without friction, rolling resistance and a warm start.
Manifold randomManifold(Dice& dice, double mass) {
    const Vec3 normal = dice.direction();
    Manifold manifold{.normal = normal,
                      .friction = dice.oneIn(4) ? 0 : static_cast<float>(dice.between(0.05, 2)),
                      .offset = normal + dice.vector(-0.2, 0.2),
                      .rollingArm = dice.oneIn(2) ? 0 : static_cast<float>(dice.between(0.01, 0.2)),
                      .count = 1 + dice.below(4)};
    for (std::size_t i = 0; i < manifold.count; ++i) {
        manifold.points[i] = {glm::cross(normal, dice.vector(-0.5, 0.5)) - normal / 2.0,
                              static_cast<float>(dice.oneIn(10) ? -0.3 : dice.between(-0.01, 0.004))};
    }
    if (dice.oneIn(3)) return manifold;
    for (std::size_t i = 0; i < manifold.count; ++i)
        manifold.normalForces[i] = static_cast<float>(mass * dice.between(0, 20));
    manifold.frictionForce = glm::cross(normal, dice.vector(-3, 3)) * mass;
    if (manifold.count > 1) manifold.twistTorque = static_cast<float>(mass * dice.between(-1, 1));
    if (manifold.rollingArm > 0) manifold.rollingTorque = dice.vector(-1, 1) * mass;
    return manifold;
}

ContactRig randomRig(Dice& dice, double mass) {
    ContactRig rig;
    for (std::size_t slot = 1; slot < ContactRig::kSlots; ++slot) {
        rig.inverseMasses[slot] = randomInverseMass(dice, mass * dice.between(0.3, 3));
        rig.velocities[slot] = {dice.vector(-1, 1), dice.vector(-2, 2)};
    }
    for (std::uint32_t lane = 0; lane < kBlockSize; ++lane) {
        rig.manifolds[lane] = randomManifold(dice, mass);
        rig.massFraction[lane] = static_cast<float>(dice.between(0.1, 1));
        rig.elasticDepth[lane] = static_cast<float>(dice.between(0, 0.25));
        rig.slots[lane] = {dice.oneIn(3) ? kStaticSlot : 1 + 2 * lane, 2 + 2 * lane};
    }
    return rig;
}

void runScalar(ContactRig& rig, int substeps) {
    const Substep substep = rig.substep();
    std::vector<ScalarContact> contacts;
    contacts.reserve(kBlockSize);
    for (std::size_t lane = 0; lane < kBlockSize; ++lane)
        contacts
            .emplace_back(substep, rig.slots[lane],
                          ContactConstraint{.manifold = &rig.manifolds[lane],
                                            .massFraction = rig.massFraction[lane],
                                            .elasticDepth = rig.elasticDepth[lane]})
            .warmStart(substep);
    for (int i = 0; i < substeps; ++i) {
        for (ScalarContact& contact : contacts) contact.solve(substep);
        rig.move();
        for (ScalarContact& contact : contacts) contact.relax(substep);
    }
    for (const ScalarContact& contact : contacts) contact.store(substep, 60);
}

void runWide(ContactRig& rig, int substeps) {
    const Substep substep = rig.substep();
    Colouring colouring;
    std::vector<ContactConstraint> contacts;
    for (std::uint32_t lane = 0; lane < kBlockSize; ++lane) {
        Manifold& manifold = rig.manifolds[lane];
        colouring.add({rig.slots[lane].a, rig.slots[lane].b, lane, static_cast<std::uint8_t>(manifold.count)});
        contacts.push_back({.manifold = &manifold,
                            .massFraction = rig.massFraction[lane],
                            .elasticDepth = rig.elasticDepth[lane],
                            .resistsRolling = manifold.rollingArm > 0});
    }
    colouring.colour(ContactRig::kSlots, false);
    REQUIRE(colouring.blockCount() == 1);
    const IndexRange blocks{0, 1};
    const auto kernels = ContactKernels::make();
    kernels->reserve(1);
    kernels->prepare(substep, blocks, colouring, contacts);
    for (int i = 0; i < substeps; ++i) {
        kernels->solve(substep, blocks);
        rig.move();
        kernels->relax(substep, blocks);
    }
    kernels->store(substep, blocks, 60);
}

/// The greatest difference in any velocity, or in the velocity that any stored force would give `mass` in a substep.
double differenceOf(const ContactRig& a, const ContactRig& b, double mass) {
    double velocity = 0;
    for (std::size_t slot = 0; slot < ContactRig::kSlots; ++slot) {
        velocity = worse(velocity, glm::distance(a.velocities[slot].linear, b.velocities[slot].linear));
        velocity = worse(velocity, glm::distance(a.velocities[slot].angular, b.velocities[slot].angular));
    }
    double force = 0;
    for (std::size_t lane = 0; lane < kBlockSize; ++lane) {
        const Manifold& x = a.manifolds[lane];
        const Manifold& y = b.manifolds[lane];
        for (std::size_t i = 0; i < Manifold::kMaxPoints; ++i) {
            force = worse(force, std::abs(x.normalForces[i] - y.normalForces[i]));
            force = worse(force, std::abs(x.meanNormalForces[i] - y.meanNormalForces[i]));
        }
        force = worse(force, glm::distance(x.frictionForce, y.frictionForce));
        force = worse(force, std::abs(x.twistTorque - y.twistTorque));
        force = worse(force, glm::distance(x.rollingTorque, y.rollingTorque));
    }
    return worse(velocity, force * kSubstep / mass);
}

}  // namespace

TEST_CASE("the wide kernels give the scalar solver's velocities and forces, on every instruction set") {
    onEachInstructionSet([] {
        Dice dice(1);
        for (int trial = 0; trial < 300; ++trial) {
            CAPTURE(trial);
            const double mass = std::pow(10, dice.between(-6, 8));
            ContactRig scalar = randomRig(dice, mass);
            ContactRig wide = scalar;
            const ContactRig before = scalar;
            runScalar(scalar, 4);
            runWide(wide, 4);
            REQUIRE(differenceOf(scalar, before, mass) > 0.1);
            CHECK(differenceOf(scalar, wide, mass) < 1e-4);
        }
    });
}

TEST_CASE("a contact between two free bodies keeps their momentum") {
    Dice dice(2);
    for (int trial = 0; trial < 100; ++trial) {
        ContactRig rig = randomRig(dice, 1);
        const auto momentum = [&](const SlotPair& slots) {
            return rig.velocities[slots.a].linear / rig.inverseMasses[slots.a].linear +
                   rig.velocities[slots.b].linear / rig.inverseMasses[slots.b].linear;
        };
        rig.slots[0] = {1, 2};
        const glm::vec3 before = momentum(rig.slots[0]);
        runScalar(rig, 4);
        CHECK(glm::distance(momentum(rig.slots[0]), before) < 1e-4);
    }
}

TEST_CASE("friction stops the sliding within its cone, and otherwise converges to oppose it at the cone's edge") {
    Dice dice(3);
    for (int trial = 0; trial < 200; ++trial) {
        const glm::vec2 lever(dice.vector(-2, 2));
        const glm::mat2 response = glm::mat2{1} + glm::outerProduct(lever, lever);
        const glm::vec2 initial(dice.direction());
        const float needed = glm::length(glm::inverse(response) * initial);

        const glm::vec2 stick = solveCoulombFriction({0, 0}, initial, response, 1.01F * needed);
        CHECK(glm::length(initial + response * stick) < 1e-5);

        glm::vec2 slip{0};
        for (int pass = 0; pass < 300; ++pass)
            slip = solveCoulombFriction(slip, initial + response * slip, response, needed / 2);
        CHECK(glm::length(slip) == withinPercent(0.01, needed / 2));
        CHECK(glm::dot(glm::normalize(slip), glm::normalize(initial + response * slip)) == within(1e-4, -1));
    }
}

TEST_CASE("rolling resistance opposes the rolling, up to its limit, and never reverses it") {
    const InverseMass ball{.diagonal = glm::vec3{2}, .linear = 1};
    const glm::vec3 omega{3, 0, -4};
    const SpatialVector rolling{.angular = omega / 2.0F};
    CHECK(glm::distance(solveRollingResistance({}, {}, rolling, {}, ball, 0.1F), omega * (-0.1F / 5)) < 1e-6);
    const glm::vec3 after =
        omega + ball.overGyration(ball.angularResponse(solveRollingResistance({}, {}, rolling, {}, ball, 1e6F)));
    CHECK(glm::dot(after, omega) >= 0);
    CHECK(glm::length(after) < glm::length(omega));
}

TEST_CASE("a tray with more contacts than the graph has colours carries the weight of them all") {
    Lab lab;
    const BodyId floor = lab.add(ground());
    lab.add({.shape = box({7, 0.2, 7}), .position = {0, 0.1, 0}, .mass = 50});
    std::vector<BodyId> cubes;
    for (int i = 0; i < 12; ++i) {
        for (int k = 0; k < 12; ++k)
            cubes.push_back(
                lab.add({.shape = box(Vec3{0.4}), .position = {0.5 * i - 2.75, 0.4, 0.5 * k - 2.75}, .mass = 2}));
    }
    lab.run(2);
    double onFloor = 0;
    double onTray = 0;
    for (const Contact& contact : lab.contacts()) (contact.a == floor ? onFloor : onTray) += contact.normalForce;
    CHECK(onTray == withinPercent(0.5, 144 * 2 * kG));
    CHECK(onFloor == withinPercent(0.5, (144 * 2 + 50) * kG));
    CHECK(greatest(cubes, [&](BodyId cube) { return std::abs(lab.center(cube).y - 0.4); }) < 0.002);
}
