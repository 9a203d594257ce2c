#include "demos/scene_helpers.hpp"

#include <algorithm>
#include <cmath>
#include <sinew/internal/portable_math.hpp>

namespace sinew::viewer {

double valueOf(const Parameters& parameters, std::string_view name) {
    const auto found = std::ranges::find(parameters, name, &Parameter::name);
    if (found == parameters.end()) throw Error("the demo needs the parameter \"" + std::string(name) + '"');
    return std::clamp(found->value, found->low, found->high);
}

int countOf(const Parameters& parameters, std::string_view name) {
    return static_cast<int>(std::lround(valueOf(parameters, name)));
}

Scene floorScene(const Vec3& eye, const Vec3& target) {
    Scene scene = floorScene();
    scene.camera = {eye, target};
    return scene;
}

std::size_t add(Scene& scene, const BodyDef& def, const Color& color, std::string name) {
    scene.bodies.push_back({.def = def, .name = std::move(name), .color = color});
    return scene.bodies.size() - 1;
}

std::size_t addStatic(Scene& scene, const Shape& shape, const Vec3& position, const Color& color,
                      const Quat& orientation) {
    return add(scene, {.type = BodyType::Static, .shape = shape, .position = position, .orientation = orientation},
               color);
}

std::size_t addBeam(Scene& scene, const Vec3& from, const Vec3& to, double radius, const Color& color) {
    BodyDef def = capsuleBetween(from, to, radius);
    def.type = BodyType::Static;
    return add(scene, def, color);
}

void addGantry(Scene& scene, const Vec3& from, const Vec3& to, double radius) {
    addBeam(scene, from, to, radius);
    for (const Vec3& top : {from, to}) addBeam(scene, {top.x, 0, top.z}, top, radius);
}

void addPen(Scene& scene, double radius, double height) {
    constexpr int kSides = 24;
    constexpr double kThickness = 0.2;
    const double half = kPi / kSides;
    std::vector<Vec3> corners;
    for (const double angle : {-half, half}) {
        for (const double distance : {radius, radius + kThickness}) {
            corners.push_back(aroundY(angle, distance));
            corners.push_back(aroundY(angle, distance, height));
        }
    }
    const Shape side = hull(corners);
    for (int i = 0; i < kSides; ++i) addStatic(scene, side, Vec3{0}, kStone, portable::angleAxis(2 * half * i, kY));
}

void join(Scene& scene, const JointDef& def, std::size_t a, std::optional<std::size_t> b) {
    scene.joints.push_back({.def = def, .a = a, .b = b});
}

Quat yAlong(const Vec3& direction) { return {kY, glm::normalize(direction)}; }

BodyDef capsuleBetween(const Vec3& from, const Vec3& to, double radius) {
    return {.shape = capsule(radius, glm::distance(from, to)),
            .position = (from + to) / 2.0,
            .orientation = yAlong(to - from)};
}

Shape gridShape(const Vec3& across, const Vec3& up, std::uint32_t columns, std::uint32_t rows) {
    Mesh grid;
    for (std::uint32_t row = 0; row <= rows; ++row) {
        for (std::uint32_t column = 0; column <= columns; ++column) {
            const auto here = static_cast<std::uint32_t>(grid.vertices.size());
            grid.vertices.push_back(across * static_cast<double>(column) + up * static_cast<double>(row));
            if (row == 0 || column == 0) continue;
            const std::uint32_t below = here - columns - 1;
            grid.triangles.push_back({below - 1, below, here});
            grid.triangles.push_back({below - 1, here, here - 1});
        }
    }
    return mesh(grid);
}

Vec3 aroundY(double angle, double radius, double height) {
    return {radius * portable::cos(angle), height, -radius * portable::sin(angle)};
}

double timeOf(const StepContext& context) { return static_cast<double>(context.step) / context.world.settings().rate; }

std::optional<BodyId> movingBody(const StepContext& context, std::size_t index) {
    const BodyId body = context.bodies[index];
    if (!context.world.contains(body) || context.world.state(body).mass <= 0) return std::nullopt;
    return body;
}

std::optional<BodyId> kinematicBody(const StepContext& context, std::size_t index) {
    const BodyId body = context.bodies[index];
    if (!context.world.contains(body) || context.world.describe(body).type != BodyType::Kinematic) return std::nullopt;
    return body;
}

void relaunch(const StepContext& context, std::size_t index, const Vec3& position, const Vec3& velocity) {
    if (const auto body = movingBody(context, index)) {
        context.world.setPose(*body, {.position = position});
        context.world.setVelocity(*body, velocity);
    }
}

StepHook throwAfter(std::uint64_t steps, std::size_t index, const Vec3& velocity) {
    return [=](const StepContext& context) {
        if (context.step != steps) return;
        if (const auto body = movingBody(context, index)) context.world.setVelocity(*body, velocity);
    };
}

}  // namespace sinew::viewer
