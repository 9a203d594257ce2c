#include "geometry/soles.hpp"

#include <numbers>
#include <sinew/internal/portable_sort.hpp>
#include <sinew/internal/yield.hpp>
#include <unordered_map>
#include <utility>

namespace sinew {
namespace {

constexpr std::size_t kMaxSoles = 6;
constexpr std::size_t kMaxSolesTried = 200;
constexpr int kSoleCorners = 8;
constexpr double kMinSoleArea = 0.002;
/// A narrower face is a facet of something round.
constexpr double kMinSoleWidth = 0.08;
constexpr double kSoleFlatness = 2e-4;

/// Triangles whose planes agree to about 1/500.
struct FlatRegion {
    Vec3 area{0};
    Vec3 point{0};
    std::uint64_t key = 0;
};

/// The largest first.
std::vector<FlatRegion> flatRegionsOf(const Mesh& mesh) {
    std::unordered_map<std::uint64_t, FlatRegion> byPlane;
    std::uint64_t last = 0;
    for (const TriangleIndices& corners : mesh.triangles) {
        yieldToHostSometimes();
        const Triangle triangle = triangleOf(mesh, corners);
        const Vec3 area = areaVector(triangle);
        const Vec3 normal = unitOr(area, Vec3{0});
        std::uint64_t key = 0;
        for (const double number : {normal.x, normal.y, normal.z, glm::dot(normal, triangle[0])})
            key = key << 16U | static_cast<std::uint64_t>(std::lround(500 * number) + 1000);
        // On a fine curved mesh no two triangles agree, and there is no use in keeping each.
        const bool counts = std::exchange(last, key) == key || glm::length(area) > kMinSoleArea / 100;
        if (counts) byPlane.try_emplace(key, FlatRegion{Vec3{0}, triangle[0], key}).first->second.area += area;
    }
    std::vector<FlatRegion> regions;
    for (const auto& [key, region] : byPlane) {
        if (glm::length(region.area) >= kMinSoleArea) regions.push_back(region);
    }
    portable::sort(regions, {},
                   [](const FlatRegion& region) { return std::pair(-glm::length(region.area), region.key); });
    regions.resize(std::min(regions.size(), kMaxSolesTried));
    return regions;
}

/// Empty if the mesh reaches beyond the region's plane, or that is narrow.
std::vector<Vec3> outlineOf(const Mesh& mesh, const FlatRegion& region) {
    const Vec3 normal = glm::normalize(region.area);
    std::vector<Vec3> points;
    for (const Vec3& vertex : mesh.vertices) {
        yieldToHostSometimes();
        const double height = glm::dot(vertex - region.point, normal);
        if (height > kSoleFlatness) return {};
        if (height > -kSoleFlatness) points.push_back(vertex);
    }
    std::vector<Vec3> outline;
    for (int i = 0; i < kSoleCorners; ++i) {
        const Vec3 way = rotationBy(normal * (0.1 + 2 * std::numbers::pi * i / kSoleCorners)) * perpendicular(normal);
        outline.push_back(std::ranges::max(points, {}, [&](const Vec3& point) { return glm::dot(point, way); }));
    }
    Vec3 area{0};
    for (std::size_t i = 2; i < outline.size(); ++i) area += areaVector({outline[0], outline[i - 1], outline[i]});
    return glm::length(area) > kMinSoleWidth * glm::length(sizeOf(boxAround(outline))) ? outline : std::vector<Vec3>();
}

}  // namespace

std::vector<Vec3> soleCornersOf(const Mesh& mesh) {
    std::vector<Vec3> corners;
    for (const FlatRegion& region : flatRegionsOf(mesh)) {
        if (corners.size() < kMaxSoles * kSoleCorners)
            std::ranges::copy(outlineOf(mesh, region), std::back_inserter(corners));
    }
    return corners;
}

}  // namespace sinew
