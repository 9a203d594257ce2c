// Ways to build closed surfaces.
#pragma once

#include <functional>
#include <glm/vec2.hpp>
#include <sinew/shape.hpp>

namespace sinew::models {

using Vec2 = glm::dvec2;
/// A loop of points, anticlockwise as seen from the next ring. A single point is a pole.
using Ring = std::vector<Vec3>;

/// Skins the rings in turn. With `loop` the last joins the first; otherwise each end that is not a pole is covered.
Mesh loft(const std::vector<Ring>& rings, bool loop = false);

/// A horizontal circle about the y axis.
Ring circle(double radius, double y, int sides);

/// A surface of revolution of (radius, y) points about the y axis. They run anticlockwise, and loop unless they start
/// on the axis.
Mesh lathe(const std::vector<Vec2>& profile, int sides);

/// Points on an arc, from one angle to another (radians), with both ends.
std::vector<Vec2> arc(const Vec2& center, const Vec2& radii, double from, double to, int steps);

/// A tube along a path that never runs along z. Its radius goes evenly from the first to the last.
Mesh tube(const std::vector<Vec3>& path, double firstRadius, double lastRadius, int sides);

/// A box that may lean and taper, between two level rectangles given by their middles and their sizes in x and z.
struct Block {
    Vec3 bottom{0};
    Vec2 bottomSize{0};
    Vec3 top{0};
    Vec2 topSize{0};
};

Block upright(const Vec3& middle, const Vec3& size);
/// One closed piece for each block. `bevel` (m) is cut from every edge.
Mesh blocks(const std::vector<Block>& list, double bevel);

/// The surface where a signed distance is zero, by surface nets on a grid over `bounds`.
Mesh contour(const std::function<double(const Vec3&)>& distance, const Aabb& bounds, double spacing);

void append(Mesh& whole, const Mesh& part);
/// Two triangles, for corners that run anticlockwise. Either is left out if it has a corner twice.
void addQuad(Mesh& mesh, std::array<std::size_t, 4> corners);

}  // namespace sinew::models
