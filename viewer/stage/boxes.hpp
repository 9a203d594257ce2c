// Small operations on boxes.
#pragma once

#include <sinew/math.hpp>

namespace sinew::viewer {

inline Vec3 middle(const Aabb& box) { return (box.low + box.high) / 2.0; }

inline Aabb merged(const Aabb& a, const Aabb& b) { return {glm::min(a.low, b.low), glm::max(a.high, b.high)}; }

}  // namespace sinew::viewer
