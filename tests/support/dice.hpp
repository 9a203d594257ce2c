// Seeded random values that are the same with every standard library.
#pragma once

#include <random>
#include <sinew/internal/vectors.hpp>
#include <sinew/shape.hpp>

namespace sinew::test {

class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    double between(double low, double high) { return low + (high - low) * static_cast<double>(engine_()) * 0x1p-32; }
    std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(engine_() % count); }
    bool oneIn(std::size_t count) { return below(count) == 0; }
    /// Each coordinate is between the two.
    Vec3 vector(double low, double high) { return Vec3{between(low, high), between(low, high), between(low, high)}; }
    Vec3 direction() { return glm::normalize(vector(-1, 1)); }
    Quat rotation() { return rotationBy(vector(-3, 3)); }

    /// Each kind of convex shape in turn as `kind` rises, reaching about `size` (m) from its origin.
    Shape convex(std::uint32_t kind, double size) {
        const Vec3 half = vector(0.3, 1) * size;
        if (kind % kConvexKinds == 0) return sphere(half.x);
        if (kind % kConvexKinds == 1) return capsule(half.x / 2, half.y);
        if (kind % kConvexKinds == 2) return cylinder(half.x, 2 * half.y);
        if (kind % kConvexKinds == 3) return box(half * 2.0);
        std::vector<Vec3> points(12);
        for (Vec3& point : points) point = direction() * half;
        return hull(points);
    }

    static constexpr std::uint32_t kConvexKinds = 5;

private:
    std::mt19937 engine_;
};

}  // namespace sinew::test
