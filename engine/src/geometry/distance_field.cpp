#include "geometry/distance_field.hpp"

#include <sinew/internal/portable_math.hpp>
#include <sinew/internal/yield.hpp>

#include "geometry/ray_grid.hpp"

namespace sinew {
namespace {

/// The grid has about `kTargetNodeCount` nodes, and at most `kMaxCellsPerSide` cells along the mesh's longest side.
constexpr double kTargetNodeCount = 300'000;
constexpr double kMaxCellsPerSide = 200;
/// Nodes beyond the mesh on each side. The fraction keeps flat faces off the grid's planes.
constexpr double kGridPadding = 2.37;
/// The narrow band, in grid spacings. Nodes in it get exact distances, and sweeps carry those to the rest.
constexpr double kNarrowBand = 0.9;
/// A face whose AABB holds more nodes than this is subdivided before it is rasterized.
constexpr double kMaxNodesPerFace = 500;

/// Rotates the corners so that the longest edge comes first, and returns its squared length.
double leadWithLongestEdge(Triangle& t) {
    const std::array lengths{lengthSquared(t[1] - t[0]), lengthSquared(t[2] - t[1]), lengthSquared(t[0] - t[2])};
    const auto longest = std::ranges::max_element(lengths);
    std::ranges::rotate(t, t.begin() + (longest - lengths.begin()));
    return *longest;
}

std::array<Triangle, 2> bisected(const Triangle& t) {
    const Vec3 middle = (t[0] + t[1]) / 2.0;
    return {Triangle{t[0], middle, t[2]}, Triangle{middle, t[1], t[2]}};
}

}  // namespace

DistanceField::DistanceField(const Mesh& mesh, std::span<const Component> components, double refinement) {
    const Aabb bounds = boxAround(mesh.vertices);
    const Vec3 size = sizeOf(bounds);
    searchSpacing_ =
        std::max(portable::cbrt(size.x * size.y * size.z / kTargetNodeCount), largest(size) / kMaxCellsPerSide);
    spacing_ = searchSpacing_ / refinement;
    origin_ = bounds.low - kGridPadding * spacing_;
    count_ = glm::ivec3(size / spacing_ + 2 * kGridPadding) + 2;

    std::vector<ClosestPoint> closest(indexOf(count_ - 1) + 1);
    for (const Component& component : components) {
        forEachFace(mesh, component, [&](Triangle face) {
            for (Vec3& corner : face) corner = (corner - origin_) / spacing_;
            rasterize(face, closest);
        });
    }
    sweep(1, closest);
    sweep(-1, closest);
    sweep(1, closest);
    distances_.reserve(closest.size());
    for (const ClosestPoint& node : closest) distances_.push_back(std::sqrt(node.distanceSquared));
    markInside(mesh, components);
}

void DistanceField::rasterize(Triangle face, std::vector<ClosestPoint>& closest) const {
    const Aabb box = boxAround(face);
    if (const Vec3 size = sizeOf(box); (size.x + 2) * (size.y + 2) * (size.z + 2) > kMaxNodesPerFace) {
        // Cutting across the longest side of the box keeps the number of fragments low, even for a sliver.
        const int axis = size.x == largest(size) ? 0 : size.y == largest(size) ? 1 : 2;
        Plane plane{.offset = middleOf(box)[axis]};
        plane.normal[axis] = 1;
        splitTriangle(face, plane, 0, [&](const Triangle& fragment, bool /*behind*/) { rasterize(fragment, closest); });
        return;
    }
    const Vec3 normal = unitOr(areaVector(face), Vec3{0});
    const glm::ivec3 low = glm::ceil(box.low - kNarrowBand);
    const glm::ivec3 high = glm::floor(box.high + kNarrowBand);
    for (int x = low.x; x <= high.x; ++x) {
        for (int y = low.y; y <= high.y; ++y) {
            for (int z = low.z; z <= high.z; ++z) {
                const Vec3 node(x, y, z);
                ClosestPoint& best = closest[indexOf({x, y, z})];
                const double height = glm::dot(normal, node - face[0]);
                const double lowerBound =
                    std::max(height * height, lengthSquared(node - glm::clamp(node, box.low, box.high)));
                if (lowerBound >= std::min<double>(best.distanceSquared, kNarrowBand * kNarrowBand)) continue;
                const Vec3 point = closestPointOnTriangle(face, node);
                const auto distanceSquared = static_cast<float>(lengthSquared(point - node));
                if (distanceSquared < best.distanceSquared) best = {.point = point, .distanceSquared = distanceSquared};
            }
        }
    }
}

/// One pass of fast sweeping: each node tries the closest points of its three upwind neighbours.
void DistanceField::sweep(int direction, std::vector<ClosestPoint>& closest) const {
    const auto ordered = [&](int i, int count) { return direction > 0 ? i : count - 1 - i; };
    for (int i = 0; i < count_.x; ++i) {
        yieldToHost();
        for (int j = 0; j < count_.y; ++j) {
            for (int k = 0; k < count_.z; ++k) {
                const glm::ivec3 node{ordered(i, count_.x), ordered(j, count_.y), ordered(k, count_.z)};
                ClosestPoint& best = closest[indexOf(node)];
                const auto propagateFrom = [&](const glm::ivec3& step) {
                    const ClosestPoint& other = closest[indexOf(node - direction * step)];
                    const glm::vec3 gap = other.point - glm::vec3(node);
                    if (std::isinf(other.distanceSquared) || glm::dot(gap, gap) >= best.distanceSquared) return;
                    best = {.point = other.point, .distanceSquared = glm::dot(gap, gap)};
                };
                if (i > 0) propagateFrom({1, 0, 0});
                if (j > 0) propagateFrom({0, 1, 0});
                if (k > 0) propagateFrom({0, 0, 1});
            }
        }
    }
}

void DistanceField::markInside(const Mesh& mesh, std::span<const Component> components) {
    const RayGrid grid{.origin = origin_, .spacing = glm::dvec2{spacing_}, .count = count_};
    forEachInterval(mesh, components, grid, [&](const RayInterval& interval) {
        if (interval.windingNumber < 0) return;
        const auto nodeAbove = [&](double z) { return static_cast<int>(std::ceil((z - origin_.z) / spacing_)); };
        for (int z = nodeAbove(interval.low); z < nodeAbove(interval.high); ++z)
            distances_[indexOf({interval.ray, z})] *= -1;
    });
}

double DistanceField::at(const Vec3& point) const {
    const Vec3 inGrid = (point - origin_) / spacing_;
    const Vec3 clamped = glm::clamp(inGrid, Vec3{0}, Vec3(count_) - 1.001);
    const glm::ivec3 node(clamped);
    const Vec3 fraction = clamped - Vec3(node);
    const auto alongZ = [&](int x, int y) {
        const std::size_t index = indexOf(node + glm::ivec3{x, y, 0});
        return glm::mix<double>(distances_[index], distances_[index + 1], fraction.z);
    };
    const auto alongY = [&](int x) { return glm::mix(alongZ(x, 0), alongZ(x, 1), fraction.y); };
    const double beyond = clamped == inGrid ? 0 : glm::distance(inGrid, clamped);
    return (glm::mix(alongY(0), alongY(1), fraction.x) + beyond) * spacing_;
}

Vec3 DistanceField::gradientDirection(const Vec3& point) const {
    Vec3 gradient{0};
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 step{0};
        step[axis] = spacing_ / 2;
        gradient[axis] = (at(point + step) - at(point - step)) / spacing_;
    }
    return unitOr(gradient, {0, 1, 0});
}

void updateMaximum(const DistanceField& field, const Triangle& face, FieldMaximum& maximum) {
    yieldToHostSometimes();
    const Vec3 center = centroidOf(face);
    const double distance = field.at(center);
    if (distance > maximum.distance) maximum = {.distance = distance, .point = center};
    Triangle rotated = face;
    const double longest = std::sqrt(leadWithLongestEdge(rotated));
    // Distance is 1-Lipschitz, and no corner is further from the centroid than 2/3 of the longest edge.
    if (longest < 2 * field.searchSpacing() || distance + longest * 2 / 3 <= maximum.distance) return;
    for (const Triangle& half : bisected(rotated)) updateMaximum(field, half, maximum);
}

}  // namespace sinew
