#include "geometry/distance_field.hpp"

#include "geometry/columns.hpp"

namespace sinew {
namespace {

/// The grid has about this many nodes, and for a slender mesh no more than the next along its length.
constexpr double kNodes = 300'000;
constexpr double kMostAlong = 200;
/// Nodes beyond the mesh on each side. The fraction keeps flat faces off the grid's planes.
constexpr double kBorder = 2.37;
/// Nodes within this many spacings of a face measure their distance to it; the rest learn from their neighbours.
constexpr double kReach = 0.9;
/// A face whose box holds more nodes than this is cut up before it is stamped.
constexpr double kLargestStamp = 500;

/// Turns the corners so that the longest edge comes first, and returns its squared length.
double leadWithLongestEdge(Triangle& t) {
    const std::array lengths{lengthSquared(t[1] - t[0]), lengthSquared(t[2] - t[1]), lengthSquared(t[0] - t[2])};
    const auto longest = std::ranges::max_element(lengths);
    std::ranges::rotate(t, t.begin() + (longest - lengths.begin()));
    return *longest;
}

std::array<Triangle, 2> halvesOf(const Triangle& t) {
    const Vec3 middle = (t[0] + t[1]) / 2.0;
    return {Triangle{t[0], middle, t[2]}, Triangle{middle, t[1], t[2]}};
}

}  // namespace

DistanceField::DistanceField(const Mesh& mesh, std::span<const Shell> shells) {
    const Aabb bounds = boxAround(mesh.vertices);
    const Vec3 size = sizeOf(bounds);
    spacing_ = std::max(std::cbrt(size.x * size.y * size.z / kNodes), largest(size) / kMostAlong);
    origin_ = bounds.low - kBorder * spacing_;
    count_ = glm::ivec3(size / spacing_ + 2 * kBorder) + 2;

    std::vector<Nearest> nearest(indexOf(count_ - 1) + 1);
    for (const Shell& shell : shells) {
        forEachFace(mesh, shell, [&](Triangle face) {
            for (Vec3& corner : face) corner = (corner - origin_) / spacing_;
            stamp(face, nearest);
        });
    }
    sweep(1, nearest);
    sweep(-1, nearest);
    sweep(1, nearest);
    distances_.reserve(nearest.size());
    for (const Nearest& node : nearest) distances_.push_back(std::sqrt(node.squared));
    markInside(mesh, shells);
}

void DistanceField::stamp(Triangle face, std::vector<Nearest>& nearest) const {
    const Aabb box = boxAround(face);
    if (const Vec3 size = sizeOf(box); (size.x + 2) * (size.y + 2) * (size.z + 2) > kLargestStamp) {
        // Cutting across the longest side of the box keeps the number of pieces low, even for a sliver.
        const int axis = size.x == largest(size) ? 0 : size.y == largest(size) ? 1 : 2;
        Plane plane{.offset = middleOf(box)[axis]};
        plane.normal[axis] = 1;
        cutTriangle(face, plane, 0, [&](const Triangle& piece, bool /*behind*/) { stamp(piece, nearest); });
        return;
    }
    const Vec3 normal = unitOr(areaVector(face), Vec3{0});
    const glm::ivec3 low = glm::ceil(box.low - kReach);
    const glm::ivec3 high = glm::floor(box.high + kReach);
    for (int x = low.x; x <= high.x; ++x) {
        for (int y = low.y; y <= high.y; ++y) {
            for (int z = low.z; z <= high.z; ++z) {
                const Vec3 node(x, y, z);
                Nearest& best = nearest[indexOf({x, y, z})];
                const double height = glm::dot(normal, node - face[0]);
                const double atLeast =
                    std::max(height * height, lengthSquared(node - glm::clamp(node, box.low, box.high)));
                if (atLeast >= std::min<double>(best.squared, kReach * kReach)) continue;
                const Vec3 point = closestPointOnTriangle(face, node);
                const auto squared = static_cast<float>(lengthSquared(point - node));
                if (squared < best.squared) best = {.point = point, .squared = squared};
            }
        }
    }
}

/// Passes each node's nearest surface point on along every axis, in one direction.
void DistanceField::sweep(int direction, std::vector<Nearest>& nearest) const {
    const auto ordered = [&](int i, int count) { return direction > 0 ? i : count - 1 - i; };
    for (int i = 0; i < count_.x; ++i) {
        for (int j = 0; j < count_.y; ++j) {
            for (int k = 0; k < count_.z; ++k) {
                const glm::ivec3 node{ordered(i, count_.x), ordered(j, count_.y), ordered(k, count_.z)};
                Nearest& best = nearest[indexOf(node)];
                const auto learnFrom = [&](const glm::ivec3& step) {
                    const Nearest& other = nearest[indexOf(node - direction * step)];
                    const glm::vec3 gap = other.point - glm::vec3(node);
                    if (std::isinf(other.squared) || glm::dot(gap, gap) >= best.squared) return;
                    best = {.point = other.point, .squared = glm::dot(gap, gap)};
                };
                if (i > 0) learnFrom({1, 0, 0});
                if (j > 0) learnFrom({0, 1, 0});
                if (k > 0) learnFrom({0, 0, 1});
            }
        }
    }
}

void DistanceField::markInside(const Mesh& mesh, std::span<const Shell> shells) {
    const ColumnGrid grid{.origin = origin_, .spacing = glm::dvec2{spacing_}, .count = count_};
    forEachSpan(mesh, shells, grid, [&](const ColumnSpan& span) {
        if (span.winding < 0) return;
        const auto nodeAbove = [&](double z) { return static_cast<int>(std::ceil((z - origin_.z) / spacing_)); };
        for (int z = nodeAbove(span.low); z < nodeAbove(span.high); ++z) distances_[indexOf({span.ray, z})] *= -1;
    });
}

double DistanceField::at(const Vec3& point) const {
    const Vec3 place = (point - origin_) / spacing_;
    const Vec3 within = glm::clamp(place, Vec3{0}, Vec3(count_) - 1.001);
    const glm::ivec3 node(within);
    const Vec3 share = within - Vec3(node);
    const auto alongZ = [&](int x, int y) {
        const std::size_t index = indexOf(node + glm::ivec3{x, y, 0});
        return glm::mix<double>(distances_[index], distances_[index + 1], share.z);
    };
    const auto alongY = [&](int x) { return glm::mix(alongZ(x, 0), alongZ(x, 1), share.y); };
    const double beyond = within == place ? 0 : glm::distance(place, within);
    return (glm::mix(alongY(0), alongY(1), share.x) + beyond) * spacing_;
}

Vec3 DistanceField::outward(const Vec3& point) const {
    Vec3 slope{0};
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 step{0};
        step[axis] = spacing_ / 2;
        slope[axis] = (at(point + step) - at(point - step)) / spacing_;
    }
    return unitOr(slope, {0, 1, 0});
}

void raisePeak(const DistanceField& field, const Triangle& face, Peak& peak) {
    const Vec3 center = centroidOf(face);
    const double distance = field.at(center);
    if (distance > peak.distance) peak = {.distance = distance, .point = center};
    Triangle turned = face;
    const double longest = std::sqrt(leadWithLongestEdge(turned));
    // Distance grows no faster than one moves, and no corner is further from the centroid than 2/3 of an edge.
    if (longest < 2 * field.spacing() || distance + longest * 2 / 3 <= peak.distance) return;
    for (const Triangle& half : halvesOf(turned)) raisePeak(field, half, peak);
}

}  // namespace sinew
