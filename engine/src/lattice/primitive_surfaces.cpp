#include "lattice/primitive_surfaces.hpp"

#include <map>
#include <numbers>
#include <sinew/internal/portable_math.hpp>

namespace sinew {
namespace {

/// Both keep neighbouring vertices within about 22° of each other.
constexpr int kMinRingSides = 16;
constexpr int kMinGeodesicFrequency = 3;
/// rad: a geodesic sphere's longest edge is under this over its frequency.
constexpr double kGeodesicEdgeAngle = 1.33;
/// In cells.
constexpr double kRoundEdgeLength = 1.25;

int segmentsFor(double cells) { return std::max(static_cast<int>(std::ceil(cells - 1e-6)), 1); }

/// A subdivided icosahedron of unit radius.
Mesh geodesicSphere(int frequency) {
    std::vector<Vec3> corners;
    for (const double a : {-1.0, 1.0}) {
        for (const double b : {-std::numbers::phi, std::numbers::phi})
            corners.insert(corners.end(), {{0, a, b}, {a, b, 0}, {b, 0, a}});
    }
    const Polytope icosahedron = convexHull(corners).value();
    Mesh mesh;
    std::map<std::array<int, 12>, std::uint32_t> vertexOf;  // By the weights of the corners.
    for (const Face& face : icosahedron.faces) {
        const auto ends = cornersOf(icosahedron, face);
        const auto vertex = [&](int i, int j) {
            std::array<int, 12> weights{};
            weights[ends[0]] = frequency - i - j;
            weights[ends[1]] = i;
            weights[ends[2]] = j;
            const auto [entry, added] = vertexOf.emplace(weights, static_cast<std::uint32_t>(mesh.vertices.size()));
            Vec3 sum{0};
            for (const std::uint32_t end : ends) sum += static_cast<double>(weights[end]) * icosahedron.vertices[end];
            if (added) mesh.vertices.push_back(glm::normalize(sum));
            return entry->second;
        };
        for (int i = 0; i < frequency; ++i) {
            for (int j = 0; i + j < frequency; ++j) {
                mesh.triangles.push_back({vertex(i, j), vertex(i + 1, j), vertex(i, j + 1)});
                if (j > 0) mesh.triangles.push_back({vertex(i, j), vertex(i + 1, j - 1), vertex(i + 1, j)});
            }
        }
    }
    return mesh;
}

/// A circle of vertices about the y axis. A pole has one.
struct ProfileRing {
    double radius = 0;  ///< m
    double height = 0;  ///< m
    std::uint32_t sides = 1;
};

/// The rings run from the bottom pole to the top one.
Mesh surfaceOfRevolution(std::span<const ProfileRing> rings) {
    Mesh mesh;
    for (std::size_t ring = 0; ring < rings.size(); ++ring) {
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        const auto [radius, height, sides] = rings[ring];
        for (std::uint32_t side = 0; side < sides; ++side) {
            const double angle = 2 * std::numbers::pi * side / sides;
            mesh.vertices.emplace_back(radius * portable::cos(angle), height, radius * portable::sin(angle));
        }
        if (ring == 0) continue;
        // Advances along whichever ring has the middle of its next edge at the lesser angle.
        const std::uint32_t below = rings[ring - 1].sides;
        for (std::uint32_t i = 0, j = 0; i < below || j < sides;) {
            const std::uint32_t low = first - below + i % below;
            const std::uint32_t high = first + j % sides;
            if (j == sides || (i < below && (2 * i + 1) * sides < (2 * j + 1) * below + i % 2)) {
                ++i;
                if (below > 1) mesh.triangles.push_back({low, high, first - below + i % below});
            } else {
                ++j;
                if (sides > 1) mesh.triangles.push_back({low, high, first + j % sides});
            }
        }
    }
    return mesh;
}

/// The edge lengths (m) are the longest allowed across the axis and along it.
std::vector<ProfileRing> profileOf(bool capped, double radius, double halfLength, double edgeAcross, double edgeAlong) {
    const auto multipleOfFour = [](double count) { return 4 * static_cast<std::uint32_t>(segmentsFor(count / 4)); };
    const double circumference = 2 * std::numbers::pi * radius;
    // A ring's edges and the gaps between rings add up to diagonals.
    const double edge = 0.75 * (capped ? std::min(edgeAcross, edgeAlong) : edgeAcross);
    const std::uint32_t sides = multipleOfFour(std::max<double>(kMinRingSides, circumference / edge));

    std::vector<ProfileRing> end{{.height = capped ? -halfLength - radius : -halfLength}};
    const int steps = capped ? static_cast<int>(sides / 4) : segmentsFor(radius / edge);
    for (int step = 1; step < steps; ++step) {
        const double fraction = static_cast<double>(step) / steps;
        const double angle = std::numbers::pi / 2 * fraction;
        const double across = capped ? portable::sin(angle) : fraction;
        end.push_back({.radius = radius * across,
                       .height = capped ? -halfLength - radius * portable::cos(angle) : -halfLength,
                       .sides = multipleOfFour(across * (capped ? sides : circumference / edge))});
    }
    std::vector<ProfileRing> rings = end;
    const int segments = segmentsFor(2 * halfLength / edgeAlong);
    if (capped && halfLength < 0.01 * radius) {
        rings.push_back({.radius = radius, .sides = sides});
    } else {
        for (int i = 0; i <= segments; ++i) rings.push_back({radius, halfLength * (2.0 * i / segments - 1), sides});
    }
    for (std::size_t i = end.size(); i-- > 0;) rings.push_back({end[i].radius, -end[i].height, end[i].sides});
    return rings;
}

}  // namespace

Mesh boxSurface(const Pose& pose, const Vec3& halfSize, const LatticeGrid& grid) {
    const Mat3 axes = glm::mat3_cast(pose.orientation);
    glm::ivec3 counts{0};
    for (int axis = 0; axis < 3; ++axis) counts[axis] = segmentsFor(grid.cellsAlong(2 * halfSize[axis] * axes[axis]));

    Mesh mesh;
    std::map<std::array<int, 3>, std::uint32_t> vertexOf;
    const auto vertex = [&](const glm::ivec3& at) {
        const auto [entry, added] =
            vertexOf.emplace(std::array{at.x, at.y, at.z}, static_cast<std::uint32_t>(mesh.vertices.size()));
        if (added) mesh.vertices.push_back(toWorld(pose, halfSize * (2.0 * Vec3(at) / Vec3(counts) - 1.0)));
        return entry->second;
    };
    for (int face = 0; face < 6; ++face) {
        const int normal = face / 2;
        const bool high = face % 2 == 1;
        const int u = (normal + (high ? 1 : 2)) % 3;
        const int v = 3 - normal - u;
        for (int i = 0; i < counts[u]; ++i) {
            for (int j = 0; j < counts[v]; ++j) {
                std::array<std::uint32_t, 4> quad{};
                for (int k = 0; k < 4; ++k) {
                    glm::ivec3 at = high ? counts : glm::ivec3{0};
                    at[u] = i + (k == 1 || k == 2 ? 1 : 0);
                    at[v] = j + k / 2;
                    quad[k] = vertex(at);
                }
                // The diagonals point at the middle of the face, which keeps its mirror symmetry.
                if ((2 * i < counts[u]) != (2 * j < counts[v])) std::ranges::rotate(quad, quad.begin() + 1);
                mesh.triangles.push_back({quad[0], quad[1], quad[2]});
                mesh.triangles.push_back({quad[0], quad[2], quad[3]});
            }
        }
    }
    return mesh;
}

Mesh roundSurface(const Convex& part, double depth, const LatticeGrid& grid) {
    const double radius = part.halfSize.x - depth;
    Mesh local;
    if (part.kind == ConvexKind::Sphere) {
        const double cells = kGeodesicEdgeAngle * radius / smallest(grid.cellSize);
        local = geodesicSphere(std::max(kMinGeodesicFrequency, segmentsFor(cells / kRoundEdgeLength)));
        for (Vec3& vertex : local.vertices) vertex *= radius;
    } else {
        const bool capped = part.kind == ConvexKind::Capsule;
        const Vec3 axis = part.pose.orientation * Vec3{0, 1, 0};
        const Vec3 across = glm::sqrt(glm::max(1.0 - axis * axis, 0.0));
        local = surfaceOfRevolution(profileOf(capped, radius, part.halfSize.y - (capped ? 0 : depth),
                                              kRoundEdgeLength / grid.cellsAlong(across),
                                              kRoundEdgeLength / grid.cellsAlong(axis)));
    }
    for (Vec3& vertex : local.vertices) vertex = toWorld(part.pose, vertex);
    return local;
}

}  // namespace sinew
