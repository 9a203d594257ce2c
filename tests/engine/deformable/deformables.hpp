// Soft solids, cloth and rope for tests, and ways to measure them.
#pragma once

#include "support/lab.hpp"

namespace sinew::test {

inline constexpr Vec3 kX{1, 0, 0}, kY{0, 1, 0}, kZ{0, 0, 1};
inline constexpr double kDensity = 1000;  ///< kg/m³, the default

/// Pa, the Young's modulus that `softness` stands for in a body whose longest side is `size` (m).
constexpr double modulusOf(double softness, double size) { return 50 * kDensity * kG * size / square(softness); }

inline BodyDef jelly(const Shape& shape, double softness, const Vec3& position = Vec3{0},
                     const Quat& orientation = kNoRotation) {
    return {.type = BodyType::Skeleton,
            .shape = shape,
            .position = position,
            .orientation = orientation,
            .softness = softness};
}

/// A static round bar along z.
inline BodyDef rail(double radius, const Vec3& position, double friction = 0.6) {
    return {.type = BodyType::Static,
            .shape = cylinder(radius, 4),
            .position = position,
            .orientation = rotationBy(kX * (kPi / 2)),
            .friction = friction};
}

/// A cloth of `columns` x `rows` particles with links along its threads, and 0.3 kg/m². Particle `row * columns +
/// column` is at `corner + across * column + along * row`.
inline BodyDef weave(std::uint32_t columns, std::uint32_t rows, const Vec3& corner, const Vec3& across,
                     const Vec3& along) {
    BodyDef def{.type = BodyType::Particles, .radius = 0.008};
    const double cellMass = 0.3 * glm::length(glm::cross(across, along));
    const auto share = [](std::uint32_t i, std::uint32_t count) { return i == 0 || i + 1 == count ? 0.5 : 1; };
    for (std::uint32_t row = 0; row < rows; ++row) {
        for (std::uint32_t column = 0; column < columns; ++column) {
            const std::uint32_t here = row * columns + column;
            def.particles.push_back({.position = corner + across * (1.0 * column) + along * (1.0 * row),
                                     .mass = cellMass * share(column, columns) * share(row, rows)});
            if (row > 0) def.links.push_back({here - columns, here});
            if (column > 0) def.links.push_back({here - 1, here});
            if (row == 0 || column == 0) continue;
            def.faces.push_back({here - columns - 1, here - columns, here});
            def.faces.push_back({here - columns - 1, here, here - 1});
        }
    }
    return def;
}

/// A level square of `side` x `side` particles, `width` (m) across.
inline BodyDef sheet(std::uint32_t side, double width, const Vec3& middle) {
    const double pitch = width / (side - 1);
    return weave(side, side, middle - (kX + kZ) * (width / 2), kX * pitch, kZ * pitch);
}

/// Pins the rim of a `sheet`.
inline BodyDef hammock(std::uint32_t side, double width, const Vec3& middle) {
    BodyDef def = sheet(side, width, middle);
    for (std::uint32_t i = 0; i < side * side; ++i)
        def.particles[i].pinned = i < side || i >= side * (side - 1) || i % side == 0 || i % side == side - 1;
    return def;
}

/// A rope through `points`.
inline BodyDef ropeThrough(const std::vector<Vec3>& points, double particleMass, double radius) {
    BodyDef def{.type = BodyType::Particles, .radius = radius};
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        def.particles.push_back({.position = points[i], .mass = particleMass});
        if (i > 0) def.links.push_back({i - 1, i});
    }
    return def;
}

/// m, along every `stride`th of the points, from `first`.
inline double lengthOf(const std::vector<Vec3>& line, std::size_t first = 0, std::size_t stride = 1) {
    double length = 0;
    for (std::size_t i = first + stride; i < line.size(); i += stride)
        length += glm::distance(line[i - stride], line[i]);
    return length;
}

inline Vec3 extentOf(const World& world, BodyId body) { return sizeOf(world.bounds(body)); }

/// m, the height of the highest surface over a point of the ground.
inline double topAt(const World& world, double x, double z) {
    return world.castRay({.origin = {x, 50, z}, .direction = -kY}).value().point.y;
}

/// N, upward, that all the contacts of `support` bear.
inline double loadOn(const World& world, BodyId support) {
    double load = 0;
    for (const Contact& contact : world.contacts()) {
        if (contact.a == support) load += contact.normalForce * contact.normal.y;
        if (contact.b == support) load -= contact.normalForce * contact.normal.y;
    }
    return load;
}

/// Runs, and returns the most by which the energy rose above its least so far, as a fraction of what it was at first.
inline double energyGain(Lab& lab, double seconds) {
    const double start = lab.energy();
    double least = start;
    return lab.peak(seconds, [&] {
        const double now = lab.energy();
        least = std::min(least, now);
        return (now - least) / start;
    });
}

/// Runs until every body sleeps, and returns whether they did within `seconds`.
inline bool fallsAsleep(Lab& lab, double seconds) {
    const double end = lab.time() + seconds;
    do {
        lab.step();
    } while (debug::totals(lab).awakeBodies > 0 && lab.time() < end);
    return debug::totals(lab).awakeBodies == 0;
}

}  // namespace sinew::test
