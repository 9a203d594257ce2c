#include "render/debug_geometry.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sinew::viewer {

void DebugGeometry::box(const Aabb& bounds, const Rgba& color, float width) {
    for (int axis = 0; axis < 3; ++axis) {
        for (int edge = 0; edge < 4; ++edge) {
            Vec3 side{0};
            side[(axis + 1) % 3] = edge & 1;
            side[(axis + 2) % 3] = edge >> 1;
            const Vec3 from = glm::mix(bounds.low, bounds.high, side);
            side[axis] = 1;
            line(from, glm::mix(bounds.low, bounds.high, side), color, width);
        }
    }
}

void DebugGeometry::arc(const Vec3& center, const Vec3& axis, const Vec3& radial, double from, double to,
                        const Rgba& color, float width) {
    constexpr double kStep = std::numbers::pi / 24;  // rad
    const double sweep = std::clamp(to - from, -2 * std::numbers::pi, 2 * std::numbers::pi);
    const int steps = std::max(1, static_cast<int>(std::ceil(std::abs(sweep) / kStep)));
    const auto at = [&](int step) {
        return center + glm::angleAxis(from + sweep * step / steps, glm::normalize(axis)) * radial;
    };
    for (int step = 0; step < steps; ++step) line(at(step), at(step + 1), color, width);
}

void DebugGeometry::circle(const Vec3& center, const Vec3& axis, double radius, const Rgba& color, float width) {
    const Vec3 radial = Quat{Vec3{0, 1, 0}, glm::normalize(axis)} * Vec3{radius, 0, 0};
    arc(center, axis, radial, 0, 2 * std::numbers::pi, color, width);
}

}  // namespace sinew::viewer
