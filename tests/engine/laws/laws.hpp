// Scenes drawn at random, for testing a law over wide ranges.
//
// Each law takes a few fixed seeds. SINEW_ROUNDS=N takes N times as many, all fresh, and SINEW_SEED=S takes that one.
#pragma once

#include <charconv>
#include <cstdlib>
#include <numeric>
#include <sstream>

#include "support/lab.hpp"

namespace sinew::test {

inline constexpr Vec3 kAlongX{1, 0, 0}, kAlongY{0, 1, 0}, kAlongZ{0, 0, 1};

inline std::optional<std::uint32_t> numberInEnvironment(const char* name) {
    const char* value = std::getenv(name);
    if (value == nullptr) return std::nullopt;
    const std::string_view text = value;
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(value, value + text.size(), number);
    if (error != std::errc{} || *end != '\0') FAIL(name << " must be a whole number, not \"" << text << '"');
    return number;
}

/// `count` of them, unless the environment asks for others.
inline std::vector<std::uint32_t> seeds(std::size_t count) {
    if (const auto only = numberInEnvironment("SINEW_SEED")) return {*only};
    const auto rounds = numberInEnvironment("SINEW_ROUNDS");
    std::vector<std::uint32_t> all(count * std::max(rounds.value_or(1), 1U));
    std::iota(all.begin(), all.end(), rounds ? std::random_device()() : 0U);
    return all;
}

/// Dice that keep a record of the named values, to print with a failure. Draw one value to an expression, or within
/// braces: compilers evaluate operands and arguments in different orders.
class Trial : public Dice {
public:
    explicit Trial(std::uint32_t seed) : Dice(seed) { record_ << "SINEW_SEED=" << seed; }

    [[nodiscard]] std::string record() const { return record_.str(); }

    template <class T>
    T note(std::string_view name, T value) {
        record_ << ", " << name << ' ' << value;
        return value;
    }
    Vec3 note(std::string_view name, const Vec3& value) {
        record_ << ", " << name << " (" << value.x << ' ' << value.y << ' ' << value.z << ')';
        return value;
    }

    double logUniform(double low, double high) { return low * std::pow(high / low, between(0, 1)); }
    double logUniform(std::string_view name, double low, double high) { return note(name, logUniform(low, high)); }
    double uniform(std::string_view name, double low, double high) { return note(name, between(low, high)); }
    template <class T>
    T oneOf(std::string_view name, std::initializer_list<T> choices) {
        return note(name, std::data(choices)[below(choices.size())]);
    }
    /// In any direction, with a log-uniform length.
    Vec3 anyVector(double low, double high) {
        const double length = logUniform(low, high);
        return direction() * length;
    }

    /// The frame in which a scene is built with y up. One in four is the world's own.
    Pose anyFrame() {
        const Pose frame{.orientation = oneIn(4) ? kNoRotation : rotation()};
        note("up", frame.orientation * kAlongY);
        return frame;
    }

    /// A shape `length` (m) long, and at least `thinnest` times that across. It holds its centre of mass, and lies
    /// within a cube of side `length` about its origin.
    Shape anyShape(double length, double thinnest) {
        const double a = length * logUniform(thinnest, 1);
        const double b = length * logUniform(thinnest, 1);
        const auto sized = [&](std::string_view kind, const Vec3& size) { return note(kind, size); };
        switch (below(9)) {
            case 0:
                return box(sized("rod", {length, a, a}));
            case 1:
                return box(sized("plate", {length, a, length}));
            case 2:
                return box(sized("brick", {length, a, b}));
            case 3:
                return cylinder(a / 2, sized("pipe", {a, length, a}).y);
            case 4:
                return cylinder(length / 2, sized("coin", {length, a, length}).y);
            case 5:
                return capsule(a / 2, sized("capsule", {a, length, a}).y - a);
            case 6:
                return sphere(note("ball", length) / 2);
            case 7:
                return anyHull(sized("hull", {length, a, b}));
            default:
                return hammer(sized("hammer", {length, std::min(a, b), std::max(a, b)}));
        }
    }

private:
    /// Of points on an ellipsoid, among them the ends of its axes.
    Shape anyHull(const Vec3& size) {
        std::vector<Vec3> points{kAlongX, -kAlongX, kAlongY, -kAlongY, kAlongZ, -kAlongZ};
        for (int i = 0; i < 8; ++i) points.push_back(direction());
        for (Vec3& point : points) point *= size / 2.0;
        return hull(points);
    }

    static Shape hammer(const Vec3& size) {
        return compound({{.shape = box({0.8 * size.x, size.y, size.y}), .position = {-0.1 * size.x, 0, 0}},
                         {.shape = box({0.2 * size.x, size.y, size.z}), .position = {0.4 * size.x, 0, 0}}});
    }

    std::ostringstream record_;
};

/// A lab whose scene is given, and measured, in a frame of its own, with gravity along that frame's -y.
class TiltedLab : public Lab {
public:
    explicit TiltedLab(const Pose& frame, double gravity = kG, bool sleep = false)
        : Lab(Settings{.gravity = frame.orientation * Vec3{0, -gravity, 0}, .sleep = sleep, .threads = 1}),
          frame_(frame) {}

    BodyId place(BodyDef def) {
        def.position = toWorld(frame_, def.position);
        def.orientation = frame_.orientation * def.orientation;
        for (Vec3* vector : {&def.velocity, &def.angularVelocity, &def.force}) *vector = frame_.orientation * *vector;
        return add(def);
    }
    std::vector<BodyId> placeAll(const Bodies& defs) {
        std::vector<BodyId> placed;
        placed.reserve(defs.size());
        for (const BodyDef& def : defs) placed.push_back(place(def));
        return placed;
    }
    JointId attach(JointDef def) {
        def.anchor = toWorld(frame_, def.anchor);
        def.axis = frame_.orientation * def.axis;
        return join(def);
    }

    [[nodiscard]] Vec3 localCenter(BodyId body) const { return toLocal(frame_, center(body)); }
    [[nodiscard]] Pose localPose(BodyId body) const { return toLocal(frame_, pose(body)); }

private:
    Pose frame_;
};

/// m, the y of the lowest point of `shape` at `pose`.
inline double lowestPoint(const Shape& shape, const Pose& pose) {
    World gauge({.threads = 1});
    return gauge.bounds(gauge.add({.shape = shape, .position = pose.position, .orientation = pose.orientation})).low.y;
}

/// A square `side` (m) wide and `thickness` deep, whose top is at y = 0.
inline BodyDef slab(double side, double thickness, double friction = 0.6) {
    return {.type = BodyType::Static,
            .shape = box({side, thickness, side}),
            .position = {0, -thickness / 2, 0},
            .friction = friction};
}

}  // namespace sinew::test
