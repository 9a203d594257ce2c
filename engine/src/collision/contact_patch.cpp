#include "collision/contact_patch.hpp"

#include <glm/vec2.hpp>
#include <numbers>
#include <sinew/internal/portable_math.hpp>

namespace sinew {
namespace {

/// A face with more corners than this is sampled evenly, and a cylinder's cap gets the next number.
constexpr std::size_t kMaxCorners = 32;
constexpr std::size_t kCapCorners = 16;
/// A face tilted further than this cosine from the normal cannot measure distances along it well.
constexpr double kMinReferenceCosine = 0.3;
/// A face within this cosine of the normal is the one that gave it.
constexpr double kFaceNormalCosine = 0.999;
/// Two segments within this sine of parallel touch along a line.
constexpr double kParallelSine = 0.1;

/// On the unit circle.
const std::array<glm::dvec2, kCapCorners>& capCorners() {
    static const auto corners = [] {
        std::array<glm::dvec2, kCapCorners> circle{};
        for (std::size_t i = 0; i < kCapCorners; ++i) {
            const double angle = 2 * std::numbers::pi * static_cast<double>(i) / kCapCorners;
            circle[i] = {portable::cos(angle), portable::sin(angle)};
        }
        return circle;
    }();
    return corners;
}

/// Clipping by each edge of another polygon adds at most one corner.
struct Polygon {
    std::array<Vec3, 2 * kMaxCorners> corners;
    std::size_t count = 0;

    void add(const Vec3& corner) {
        if (count < corners.size()) corners[count++] = corner;
    }
};

/// The face or segment that a core turns toward a direction.
struct Feature {
    std::uint32_t face = 0;
    Vec3 normal{0};
    double alignment = 0;  ///< Of a face's normal with the direction; 0 for a segment.
};

Feature featureToward(const PlacedConvex& shape, const Vec3& direction) {
    if (shape.kind == ConvexKind::Capsule) return {};
    const Vec3 local = direction * shape.rotation;
    if (shape.kind == ConvexKind::Cylinder) {
        if (std::abs(local.y) < std::numbers::sqrt2 / 2) return {};
        return {.normal = shape.rotation[1] * std::copysign(1.0, local.y), .alignment = std::abs(local.y)};
    }
    if (shape.isTriangle()) {
        const Vec3 front = triangleNormal(shape.vertices, Vec3{0});
        const double alignment = glm::dot(front, direction);
        return alignment >= 0 ? Feature{0, front, alignment} : Feature{1, -front, -alignment};
    }
    const HullTopology& topology = *shape.topology;
    const std::uint32_t vertex = support(shape, direction).vertex;
    Feature best{.alignment = -kInfinity};
    for (std::uint32_t i = topology.firstFaceAt[vertex]; i < topology.firstFaceAt[vertex + 1]; ++i) {
        const Vec3 normal = topology.faces[topology.facesAt[i]].plane.normal;
        const double alignment = glm::dot(normal, local);
        if (alignment > best.alignment) best = {.face = topology.facesAt[i], .normal = normal, .alignment = alignment};
    }
    best.normal = shape.rotation * best.normal;
    return best;
}

/// Anticlockwise about the feature's normal.
void outline(const PlacedConvex& shape, const Feature& feature, const Vec3& direction, Polygon& polygon) {
    const Vec3& axis = shape.rotation[1];
    if (shape.topology != nullptr) {
        const Face& face = shape.topology->faces[feature.face];
        const std::size_t count = std::min<std::size_t>(face.count, kMaxCorners);
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t corner = count == face.count ? i : i * face.count / count;
            polygon.add(vertexOf(shape, shape.topology->corners[face.first + corner]));
        }
    } else if (feature.alignment > 0) {
        const Vec3 center = shape.position + feature.normal * shape.halfSize.y;
        const Vec3 u = shape.rotation[0] * shape.halfSize.x;
        const Vec3 v = glm::cross(feature.normal, u);
        for (const glm::dvec2& corner : capCorners()) polygon.add(center + u * corner.x + v * corner.y);
    } else {
        Vec3 middle = shape.position;
        if (shape.kind == ConvexKind::Cylinder) {
            middle += glm::normalize(direction - axis * glm::dot(direction, axis)) * shape.halfSize.x;
        }
        polygon.add(middle - axis * shape.halfSize.y);
        polygon.add(middle + axis * shape.halfSize.y);
    }
}

/// Keeps what lies behind the plane through `point` (Sutherland and Hodgman). Two corners are a segment, not a loop.
void clip(const Polygon& in, const Vec3& point, const Vec3& outward, Polygon& out) {
    out.count = 0;
    const Vec3* from = &in.corners[in.count - 1];
    double fromSide = glm::dot(*from - point, outward);
    for (std::size_t i = 0; i < in.count; ++i) {
        const Vec3& to = in.corners[i];
        const double toSide = glm::dot(to - point, outward);
        if ((fromSide > 0) != (toSide > 0) && (in.count > 2 || i == 1)) {
            out.add(*from + (to - *from) * (fromSide / (fromSide - toSide)));
        }
        if (toSide <= 0) out.add(to);
        from = &to;
        fromSide = toSide;
    }
}

/// The incident feature is clipped against this one's side planes, and separations are measured from its plane.
struct ReferenceFace {
    const Polygon& polygon;
    Vec3 planeNormal;
    Vec3 direction;  ///< Toward the other shape.
};

const Polygon& clipTo(const ReferenceFace& reference, Polygon& incident, Polygon& spare) {
    const Polygon& frame = reference.polygon;
    Polygon* in = &incident;
    Polygon* out = &spare;
    for (std::size_t i = 0, previous = frame.count - 1; i < frame.count && in->count > 0; previous = i++) {
        const Vec3 edge = frame.corners[i] - frame.corners[previous];
        clip(*in, frame.corners[i], frame.count == 2 ? edge : glm::cross(edge, reference.direction), *out);
        std::swap(in, out);
    }
    return *in;
}

}  // namespace

void clipFacingFeatures(const PlacedConvex& a, const PlacedConvex& b, const Vec3& normal, double range,
                        std::vector<PatchPoint>& points) {
    if (a.kind == ConvexKind::Sphere || b.kind == ConvexKind::Sphere) return;
    const Feature featureA = featureToward(a, normal);
    const Feature featureB = featureToward(b, -normal);
    Polygon polygonA;
    Polygon polygonB;
    outline(a, featureA, normal, polygonA);
    outline(b, featureB, -normal, polygonB);

    const bool onA = featureA.alignment + 1e-6 >= featureB.alignment;
    ReferenceFace reference{onA ? polygonA : polygonB, onA ? featureA.normal : featureB.normal, onA ? normal : -normal};
    if (polygonA.count == 2 && polygonB.count == 2) {
        const Vec3& axis = a.rotation[1];
        if (lengthSquared(glm::cross(axis, b.rotation[1])) > kParallelSine * kParallelSine) return;
        reference.planeNormal = normal - axis * glm::dot(normal, axis);
    }
    const double alignment = glm::dot(reference.planeNormal, reference.direction);
    if (alignment < kMinReferenceCosine) return;

    Polygon spare;
    const Polygon& clipped = clipTo(reference, onA ? polygonB : polygonA, spare);
    Vec3 planePoint{0};
    for (const Vec3& corner : std::span(reference.polygon.corners).first(reference.polygon.count)) planePoint += corner;
    planePoint *= 1 / static_cast<double>(reference.polygon.count);
    const Vec3 gapPerHeight = reference.planeNormal * (1 / alignment);
    for (const Vec3& corner : std::span(clipped.corners).first(clipped.count)) {
        const double gap = glm::dot(corner - planePoint, gapPerHeight);
        const double distance = gap - a.radius - b.radius;
        if (distance <= range) points.push_back({onA ? corner : corner + normal * gap, distance});
    }
}

void findPatch(const PlacedConvex& a, const PlacedConvex& b, const Separation& nearest, double range,
               std::vector<PatchPoint>& points) {
    const std::size_t first = points.size();
    clipFacingFeatures(a, b, nearest.normal, range, points);
    // Nothing is nearer than the nearest point. A warped face, taken as a plane, can seem so.
    for (PatchPoint& point : std::span(points).subspan(first))
        point.distance = std::max(point.distance, nearest.distance);
    const double tolerance = 1e-4 * std::min(a.size, b.size);
    const auto reachesDepth = [&](const PatchPoint& point) { return point.distance <= nearest.distance + tolerance; };
    if (std::ranges::none_of(std::span(points).subspan(first), reachesDepth)) {
        points.push_back({nearest.coreB, nearest.distance});
    }
}

void addCornersOver(const PlacedConvex& base, const PlacedConvex& hull, const Vec3& normal, double range,
                    const Vec3& travel, std::vector<PatchPoint>& points) {
    if (base.radius > 0 || hull.vertices.empty()) return;
    const Feature feature = featureToward(base, normal);
    if (feature.alignment < kFaceNormalCosine) return;
    Polygon face;
    outline(base, feature, normal, face);
    for (std::uint32_t vertex = 0; vertex < hull.vertices.size(); ++vertex) {
        const Vec3 corner = vertexOf(hull, vertex);
        const double height = glm::dot(corner - face.corners[0], feature.normal) / feature.alignment;
        bool over = height <= range;
        for (std::size_t i = 0, previous = face.count - 1; over && i < face.count; previous = i++) {
            const Vec3 outward = glm::cross(face.corners[i] - face.corners[previous], normal);
            over = glm::dot(corner - face.corners[i], outward) + std::max(glm::dot(travel, outward), 0.0) <= 0;
        }
        if (over) points.push_back({corner, height});
    }
}

std::size_t reduceToFour(std::span<PatchPoint> points, const Vec3& normal, double tolerance) {
    if (points.size() == 1) return 1;
    const double touching =
        std::max(std::ranges::min(points, {}, &PatchPoint::distance).distance, 0.0) + 0.1 * tolerance;
    // Moves the best of the remaining points into `slot`, if it scores above `minScore`. One that touches beats any
    // speculative one, or a body on several feet would rock as they took turns.
    const auto choose = [&](std::size_t slot, double minScore, auto score) {
        std::size_t best = points.size();
        std::pair bestRank{false, minScore};
        for (std::size_t i = slot; i < points.size(); ++i) {
            const std::pair rank{points[i].distance <= touching, score(points[i])};
            if (rank.second > minScore && rank > bestRank) {
                bestRank = rank;
                best = i;
            }
        }
        if (best < points.size()) std::swap(points[slot], points[best]);
        return best < points.size();
    };
    const auto area = [&](std::size_t from, std::size_t to, const PatchPoint& point) {
        return glm::dot(glm::cross(points[to].coreB - points[from].coreB, point.coreB - points[from].coreB), normal);
    };

    // The deepest; of points that are about as deep, the one farthest from the middle. Then the farthest from that,
    // the one that makes the largest triangle, and the one farthest outside that triangle.
    Vec3 middle{0};
    for (const PatchPoint& point : points) middle += point.coreB;
    middle *= 1 / static_cast<double>(points.size());
    choose(0, -kInfinity, [&](const PatchPoint& p) { return 2e-3 * glm::length(p.coreB - middle) - p.distance; });
    if (!choose(1, tolerance * tolerance,
                [&](const PatchPoint& p) { return lengthSquared(p.coreB - points[0].coreB); })) {
        return 1;
    }
    if (points.size() == 2) return 2;
    const double sliver = tolerance * glm::length(points[1].coreB - points[0].coreB);
    if (!choose(2, sliver, [&](const PatchPoint& p) { return std::abs(area(0, 1, p)); })) return 2;
    const double winding = std::copysign(1.0, area(0, 1, points[2]));
    const auto outside = [&](const PatchPoint& p) {
        return -std::min({winding * area(0, 1, p), winding * area(1, 2, p), winding * area(2, 0, p)});
    };
    if (!choose(3, sliver, outside)) return 3;
    // They are solved in this order. A Gauss-Seidel pass favours its first points, so a load that arrives tilts the
    // face a little, and sets a tall wall swaying. Round the rim, along the longer side first, tilts it least.
    if (lengthSquared(points[2].coreB - points[0].coreB) < lengthSquared(points[3].coreB - points[0].coreB))
        std::swap(points[2], points[3]);
    std::swap(points[1], points[2]);
    return 4;
}

}  // namespace sinew
