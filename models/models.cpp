#include "models/models.hpp"

#include <algorithm>
#include <numbers>
#include <ranges>
#include <sinew/internal/portable_math.hpp>

#include "models/modelling.hpp"

namespace sinew::models {
namespace {

constexpr double kPi = std::numbers::pi;

std::vector<Vec2> joined(std::initializer_list<std::vector<Vec2>> pieces) {
    std::vector<Vec2> whole;
    for (const std::vector<Vec2>& piece : pieces) whole.insert(whole.end(), piece.begin(), piece.end());
    return whole;
}

/// The points (x, y), at a depth that goes evenly from the first to the last.
std::vector<Vec3> lifted(const std::vector<Vec2>& points, double firstZ = 0, double lastZ = 0) {
    std::vector<Vec3> path;
    for (const Vec2& point : points) {
        const double fraction = static_cast<double>(path.size()) / static_cast<double>(points.size() - 1);
        path.emplace_back(point, glm::mix(firstZ, lastZ, fraction));
    }
    return path;
}

/// The seat, the legs, the posts of the back and its top rail.
std::vector<Block> chairFrame() {
    std::vector<Block> frame{upright({0, 0.46, 0}, {0.48, 0.04, 0.48}),
                             {{0, 0.89, -0.262}, {0.46, 0.044}, {0, 1, -0.278}, {0.46, 0.044}}};
    for (const double side : {-1.0, 1.0}) {
        frame.push_back({{0.21 * side, 0, 0.21}, Vec2{0.036}, {0.195 * side, 0.44, 0.195}, Vec2{0.05}});
        frame.push_back({{0.21 * side, 0, -0.26}, Vec2{0.036}, {0.195 * side, 0.44, -0.2}, Vec2{0.05}});
        frame.push_back({{0.195 * side, 0.48, -0.205}, Vec2{0.046}, {0.195 * side, 0.89, -0.262}, Vec2{0.038}});
    }
    return frame;
}

/// The top and the legs.
std::vector<Block> tableFrame() {
    std::vector<Block> frame{upright({0, 0.695, 0}, {1.2, 0.05, 0.8})};
    for (const double x : {-1.0, 1.0}) {
        for (const double z : {-1.0, 1.0}) {
            frame.push_back({{0.53 * x, 0, 0.33 * z}, Vec2{0.05}, {0.5 * x, 0.67, 0.3 * z}, Vec2{0.08}});
        }
    }
    return frame;
}

Ring gearOutline(double inset, double y) {
    constexpr int kTeeth = 12;
    // Each corner of one tooth: its angle as a fraction of the pitch, and its radius.
    constexpr std::array<Vec2, 6> kTooth{
        {{-0.3, 0.41}, {-0.25, 0.46}, {-0.14, 0.5}, {0.14, 0.5}, {0.25, 0.46}, {0.3, 0.41}}};
    Ring ring;
    for (int tooth = 0; tooth < kTeeth; ++tooth) {
        for (const Vec2& corner : kTooth) {
            const double angle = 2 * kPi * (tooth + corner.x * (1 - 14 * inset)) / kTeeth;
            ring.emplace_back((corner.y - inset) * portable::sin(angle), y, (corner.y - inset) * portable::cos(angle));
        }
    }
    return ring;
}

/// An approximate signed distance, good enough for `contour`.
double ellipsoid(const Vec3& point, const Vec3& center, const Vec3& radii) {
    const Vec3 arm = (point - center) / radii;
    return glm::length(arm) * (glm::length(arm) - 1) / std::max(glm::length(arm / radii), 1e-9);
}

double taperedCapsule(const Vec3& point, const Vec3& from, const Vec3& to, double fromRadius, double toRadius) {
    const double fraction = std::clamp(glm::dot(point - from, to - from) / glm::dot(to - from, to - from), 0.0, 1.0);
    return glm::distance(point, glm::mix(from, to, fraction)) - glm::mix(fromRadius, toRadius, fraction);
}

/// Smooth minimum: the union of two solids, with a fillet about `width` across.
double smoothMin(double a, double b, double width) {
    const double shared = std::max(width - std::abs(a - b), 0.0);
    return std::min(a, b) - shared * shared / (4 * width);
}

double elephant(Vec3 point) {
    point.z = std::abs(point.z);
    double distance = ellipsoid(point, {-0.12, 0.43, 0}, {0.32, 0.23, 0.21});
    distance = smoothMin(distance, ellipsoid(point, {0.24, 0.54, 0}, {0.16, 0.17, 0.14}), 0.08);
    for (const double x : {-0.29, 0.05}) {
        distance = smoothMin(distance, taperedCapsule(point, {x, 0.38, 0.11}, {x, 0.01, 0.125}, 0.078, 0.066), 0.06);
    }
    constexpr std::array<Vec3, 7> kTrunk{{{0.33, 0.52, 0},
                                          {0.4, 0.44, 0},
                                          {0.43, 0.35, 0},
                                          {0.445, 0.27, 0},
                                          {0.48, 0.215, 0},
                                          {0.53, 0.205, 0},
                                          {0.57, 0.24, 0}}};
    double trunk = 1;
    double radius = 0.074;
    for (std::size_t i = 1; i < kTrunk.size(); ++i, radius *= 0.87) {
        trunk = std::min(trunk, taperedCapsule(point, kTrunk[i - 1], kTrunk[i], radius, radius * 0.87));
    }
    const Vec3 ear = portable::angleAxis(0.55, Vec3{0, 1, 0}) * (point - Vec3{0.16, 0.55, 0.22});
    const double pastRim = std::max(glm::length(Vec2{ear.y * 0.8, ear.z}) - 0.1, 0.0);
    distance = smoothMin(smoothMin(distance, trunk, 0.05), glm::length(Vec2{ear.x, pastRim}) - 0.028, 0.03);
    return -smoothMin(-distance, point.y, 0.02);  // flat feet
}

}  // namespace

Mesh mug() {
    Mesh mesh = lathe(joined({{{0, 0}},
                              arc({0.34, 0.06}, Vec2{0.06}, -kPi / 2, 0, 3),
                              arc({0.37, 0.87}, Vec2{0.03}, 0, kPi, 6),
                              arc({0.31, 0.11}, Vec2{0.03}, 0, -kPi / 2, 3),
                              {{0, 0.08}}}),
                      36);
    append(
        mesh,
        tube(lifted(joined({{{0.365, 0.21}}, arc({0.45, 0.47}, {0.23, 0.26}, -kPi / 2, kPi / 2, 14), {{0.365, 0.73}}})),
             0.045, 0.045, 12));
    return mesh;
}

Mesh ring() {
    std::vector<Vec2> section = arc({0.5, 0}, Vec2{0.12}, 0, 2 * kPi, 16);
    section.pop_back();
    return lathe(section, 40);
}

Mesh chair() {
    std::vector<Block> parts = chairFrame();
    for (const double x : {-0.1, 0.0, 0.1}) {
        parts.push_back({{x, 0.48, -0.205}, {0.045, 0.02}, {x, 0.89, -0.262}, {0.055, 0.02}});
    }
    return blocks(parts, 0.006);
}

Mesh chairProxy() {
    std::vector<Block> parts = chairFrame();
    parts.push_back({{0, 0.48, -0.205}, {0.245, 0.02}, {0, 0.89, -0.262}, {0.255, 0.02}});
    return blocks(parts, 0);
}

Mesh table() {
    std::vector<Block> parts = tableFrame();
    for (const double side : {-1.0, 1.0}) {
        parts.push_back(upright({0, 0.645, 0.3 * side}, {0.94, 0.06, 0.03}));
        parts.push_back(upright({0.5 * side, 0.645, 0}, {0.03, 0.06, 0.54}));
    }
    return blocks(parts, 0.008);
}

Mesh tableProxy() { return blocks(tableFrame(), 0); }

Mesh gear() {
    // The hub, the recess and the rim of one side, from the bore outward.
    const std::vector<Vec2> face{{0.12, 0.07}, {0.13, 0.08}, {0.19, 0.08}, {0.2, 0.066}, {0.32, 0.066}, {0.33, 0.08}};
    const auto sides = static_cast<int>(gearOutline(0, 0).size());
    const auto turned = [&](const Vec2& point, double sign) {
        Ring ring = circle(point.x, sign * point.y, sides);
        for (Vec3& corner : ring) corner = portable::angleAxis(-5 * kPi / sides, Vec3{0, 1, 0}) * corner;
        return ring;
    };
    std::vector<Ring> rings{gearOutline(0.008, -0.08), gearOutline(0, -0.07), gearOutline(0, 0.07),
                            gearOutline(0.008, 0.08)};
    for (const Vec2& point : std::views::reverse(face)) rings.push_back(turned(point, 1));
    for (const Vec2& point : face) rings.push_back(turned(point, -1));
    return loft(rings, true);
}

Mesh figure() {
    constexpr double kSpacing = 0.024;
    Mesh mesh = contour(elephant, {.low = {-0.525, -0.06, -17 * kSpacing}, .high = {0.68, 0.8, 0.42}}, kSpacing);
    append(mesh, tube(lifted(arc({-0.4, 0.3}, {0.09, 0.2}, kPi / 2, kPi, 6)), 0.022, 0.012, 10));
    for (const double side : {-1.0, 1.0}) {
        const std::vector<Vec2> curve = arc({0.44, 0.48}, {0.13, 0.12}, kPi, 1.65 * kPi, 6);
        append(mesh, tube(lifted(curve, 0.07 * side, 0.13 * side), 0.024, 0.006, 10));
        Mesh eye = lathe(joined({{{0, -0.018}}, arc(Vec2{0}, Vec2{0.018}, -kPi / 3, kPi / 3, 4), {{0, 0.018}}}), 12);
        for (Vec3& vertex : eye.vertices) vertex += Vec3{0.335, 0.595, 0.095 * side};
        append(mesh, eye);
    }
    return mesh;
}

Mesh bowl() {
    return lathe(joined({{{0, 0}, {0.2, 0}},
                         arc({0.1, 0.36}, {0.4, 0.345}, -1.3, 0, 8),
                         arc({0.48, 0.36}, Vec2{0.02}, kPi / 4, 3 * kPi / 4, 2),
                         arc({0.1, 0.36}, {0.36, 0.3}, 0, -kPi / 2, 9),
                         {{0, 0.06}}}),
                 36);
}

Mesh terrain() {
    constexpr std::size_t kCells = 48;
    constexpr double kSize = 20;
    const auto at = [](std::size_t i, std::size_t k) { return i * (kCells + 1) + k; };
    Mesh mesh;
    for (std::size_t i = 0; i <= kCells; ++i) {
        for (std::size_t k = 0; k <= kCells; ++k) {
            const Vec2 p = (Vec2(i, k) / static_cast<double>(kCells) - 0.5) * kSize;
            const double hills = 0.7 * portable::sin(0.62 * p.x + 0.8) * portable::cos(0.5 * p.y - 0.4) +
                                 0.3 * portable::sin(0.9 * p.x + 1.1 * p.y);
            mesh.vertices.emplace_back(p.x, (1 - portable::exp(-glm::dot(p, p) / 36)) * (2.2 + 0.8 * hills), p.y);
            if (i < kCells && k < kCells) addQuad(mesh, {at(i, k), at(i, k + 1), at(i + 1, k + 1), at(i + 1, k)});
        }
    }
    return mesh;
}

std::vector<NamedMesh> all() {
    return {{"mug", mug()},     {"ring", ring()},
            {"chair", chair()}, {"chair.proxy", chairProxy()},
            {"table", table()}, {"table.proxy", tableProxy()},
            {"gear", gear()},   {"figure", figure()},
            {"bowl", bowl()},   {"terrain", terrain()}};
}

}  // namespace sinew::models
