#include "deformable/feature_tests.hpp"

#include "collision/separation.hpp"
#include "deformable/closest_points.hpp"
#include "tuning.hpp"

namespace sinew {
namespace {

using enum FeatureKey::Kind;

/// A sine that allows for rounding.
constexpr double kLevel = 0.01;

FeatureKey keyOf(const SurfaceQuery& query, FeatureKey::Kind kind, std::uint32_t ofA, std::uint32_t ofB) {
    const std::uint64_t onB = (std::uint64_t{query.body} << 36U) + (std::uint64_t{query.part} << 20U) + ofB;
    const std::uint64_t tag = std::uint64_t{static_cast<std::uint8_t>(kind)} << 62U;
    return kind == VertexOfB ? FeatureKey{tag | onB, ofA} : FeatureKey{tag | ofA, onB};
}

FacePoint pointOnEdge(const CollisionMesh& mesh, std::uint32_t index, double along) {
    const MeshEdge& edge = mesh.edges[index];
    FacePoint point{edge.owner};
    const std::array<std::uint32_t, 3>& sides = mesh.faces[edge.owner].edges;
    const auto from = static_cast<int>(std::ranges::find(sides, index) - sides.begin());
    point.weights[from] = static_cast<float>(1 - along);
    point.weights[(from + 1) % 3] = static_cast<float>(along);
    return point;
}

/// Two features at their nearest.
struct Approach {
    /// What they are, and so how the normal changes as they slide.
    enum class Shape : std::uint8_t { VertexOnFace, Planar, Line, Point };

    FeatureKey key;
    FacePoint onA, onB;
    Vec3 pointA;
    Vec3 normal;
    double distance;     ///< m between the meshes
    glm::vec3 velocity;  ///< m/s, of B against A
    Shape shape = Shape::Planar;
    Vec3 axis{0};           ///< Of the line.
    double pivotDepth = 0;  ///< m from B's mesh to the line or point
};

/// m, the least distance between the meshes in the coming `time` (s).
double nearestApproach(const Approach& approach, double time) {
    Vec3 velocity = approach.velocity;
    if (approach.shape < Approach::Shape::Line)
        return approach.distance + std::min(glm::dot(velocity, approach.normal), 0.0) * time;
    velocity -= approach.axis * glm::dot(approach.axis, velocity);
    const Vec3 offset = approach.normal * (approach.distance + approach.pivotDepth);
    const double when = std::clamp(-glm::dot(offset, velocity) / (lengthSquared(velocity) + 1e-30), 0.0, time);
    return glm::length(offset + velocity * when) - approach.pivotDepth;
}

/// Meshes have no inside, so only the last contact can tell that the solver has let two features cross.
bool hasCrossed(const SurfaceQuery& query, const Approach& approach) {
    const auto group = [](const SurfaceContact& contact) { return contact.key.group; };
    return std::ranges::any_of(
        std::ranges::equal_range(query.previous->all(), approach.key.group, {}, group), [&](const SurfaceContact& old) {
            return old.body == query.body && old.hasCrossed() && glm::dot(Vec3(old.normal), approach.normal) < -0.7 &&
                   approach.distance < -old.gap - old.thickness / 2 &&
                   (approach.key.kind() != Edges || old.key == approach.key);
        });
}

/// m: the most thickness that two points of one rope or cloth had room for as it was built.
float builtRoomOf(const SurfaceQuery& query, const Approach& approach) {
    if (!query.isSelf() || query.a->layout()->embedding() != nullptr) return std::numeric_limits<float>::infinity();
    return query.a->layout()->builtDistance(approach.onA, approach.onB) / (1 - kSurfaceSlack);
}

/// `isMinimum()` is asked only if the pair may close. A pair that is no local minimum may become one as the surfaces
/// slide, so the search must be repeated before it could pass through.
template <class IsMinimum>
void consider(const SurfaceQuery& query, Approach approach, const IsMinimum& isMinimum, Findings& findings) {
    // The radius of a rigid ball is no skin that may be pressed into.
    const double solidRadius = query.b->rigid() != nullptr ? query.b->radius() : 0;
    approach.distance -= solidRadius;
    approach.pivotDepth += solidRadius;
    float thickness = query.thickness() - static_cast<float>(solidRadius);
    const bool crossed = query.mayHaveCrossed && approach.distance > 0 && hasCrossed(query, approach);
    if (crossed) {
        approach.normal = -approach.normal;
        approach.distance = -approach.distance;
    }
    const auto distance = static_cast<float>(approach.distance);
    const float closing = std::max(-glm::dot(approach.velocity, glm::vec3(approach.normal)), 0.0F);
    if (distance - thickness > query.margin + closing * query.time) return;
    // A solid has an inside, and a contact there would hold it in a tangle. But no vertex may enter a rigid body.
    const bool entersRigid = query.b->rigid() != nullptr && approach.key.kind() == VertexOfA;
    if (!entersRigid &&
        (query.a->facesAway(approach.onA, approach.normal) || query.b->facesAway(approach.onB, -approach.normal)))
        return;
    // Links hold the parts of a cloth that were built within its thickness, such as a seam, and a contact would fight
    // them.
    const float room = builtRoomOf(query, approach);
    if (room < thickness || (distance > 0 && !isMinimum())) {
        float core = (1 - kSurfaceSlack) * thickness;
        if (query.isSelf()) {
            const SurfaceLayout& layout = *query.a->layout();
            core = std::min({core, layout.clearanceOf(approach.onA.face), layout.clearanceOf(approach.onB.face)});
        }
        if (room < core) return;
        // A vertex that strays by the margin could be through a thin wall.
        const bool facesWall = entersRigid && approach.shape == Approach::Shape::VertexOnFace;
        if (!facesWall && nearestApproach(approach, query.time) > core + kSurfaceSlack / 2 * thickness) {
            const float travel = std::max(distance, kMinSlideFraction * query.spacing());
            if (closing * findings.lifetime > travel) findings.lifetime = travel / closing;
            return;
        }
        thickness = core;
    }
    if (closing * query.time > distance - thickness) findings.impactSpeed = std::max(findings.impactSpeed, closing);
    findings.contacts.push_back(
        {.key = approach.key,
         .body = query.body,
         .part = query.part,
         .onA = approach.onA,
         .onB = approach.onB,
         .point = approach.pointA,
         .normal = approach.normal,
         .gap = distance - thickness,
         .thickness = thickness,
         .onFlatFace = approach.shape == Approach::Shape::VertexOnFace,
         .pivotDepth = static_cast<float>(approach.pivotDepth),
         .axis = approach.axis,
         .turns = approach.shape >= Approach::Shape::Line && distance + approach.pivotDepth > thickness / 2});
}

bool isFaceNormal(const PlacedConvex& part, const Vec3& normal) {
    constexpr double kParallel = 1 - 1e-6;
    const Vec3 local = normal * part.rotation;
    if (part.kind == ConvexKind::Cylinder) return std::abs(local.y) > kParallel;
    return part.topology != nullptr && std::ranges::any_of(part.topology->faces, [&](const Face& face) {
               return glm::dot(face.plane.normal, local) > kParallel;
           });
}

/// Says what a vertex meets of a convex part, where the part's normal is `outward`.
void classify(const PlacedConvex& part, const Vec3& outward, Approach& approach) {
    using enum Approach::Shape;
    const Vec3 local = outward * part.rotation;
    const bool alongSide = std::abs(local.y) < 1e-3;
    if (isFaceNormal(part, outward)) {
        approach.shape = VertexOnFace;
    } else if (part.kind == ConvexKind::Sphere || (part.kind == ConvexKind::Capsule && !alongSide)) {
        approach.shape = Point;
    } else if (part.topology == nullptr && alongSide) {
        approach.shape = Line;
        approach.axis = part.rotation[1];
        approach.pivotDepth = part.halfSize.x - part.radius;
    } else if (part.kind == ConvexKind::Box && smallest(magnitudes(local)) < 1e-9) {
        approach.shape = Line;
        approach.axis = part.rotation * Vec3(glm::lessThan(magnitudes(local), Vec3{1e-9}));
    }
}

}  // namespace

// A contact keeps its points and normal for a whole step, so its force follows the shapes half a step late. Under a
// load that is negative damping, and a heap would shake for ever. A contact that never changes does no such work.
void keepRestingContacts(const SurfaceQuery& query, Findings& findings) {
    for (const SurfaceContact& old : query.previous->all()) {
        if (old.force == 0 || old.rolls || old.body != query.body || old.part != query.part) continue;
        // B may be a new body in the place of an old one.
        if (old.onB.face >= query.b->mesh().faces.size() || old.thickness > query.thickness()) continue;
        // The normal of a rigid face or ball is never late.
        if (query.b->rigid() != nullptr && (old.onFlatFace || query.b->radius() > 0)) continue;
        const glm::vec3 point = query.a->pointAt(old.onA);
        const glm::vec3 offset = query.b->pointAt(old.onB) - point;
        const float distance = glm::dot(offset, old.normal);
        if (glm::length(offset - old.normal * distance) > kMaxRestingDrift * old.thickness ||
            std::max(query.a->tiltAt(old.onA, old.normal), query.b->tiltAt(old.onB, old.normal)) > kMaxRestingDrift)
            continue;
        const SurfaceContact contact{.key = old.key,
                                     .body = old.body,
                                     .part = old.part,
                                     .onA = old.onA,
                                     .onB = old.onB,
                                     .point = point,
                                     .normal = old.normal,
                                     .gap = distance - old.thickness,
                                     .thickness = old.thickness,
                                     .onFlatFace = old.onFlatFace,
                                     .rests = true};
        if (!contact.hasCrossed()) findings.contacts.push_back(contact);
    }
}

void testVertexAndFace(const SurfaceQuery& query, bool vertexOfA, FeaturePair pair, Findings& findings) {
    const SurfaceView& ofVertex = vertexOfA ? *query.a : *query.b;
    const SurfaceView& ofFace = vertexOfA ? *query.b : *query.a;
    const std::uint32_t vertex = pair.first;
    const std::uint32_t face = pair.second;
    if (query.isSelf() && ofFace.layout()->areJoined(ofVertex.mesh().vertexOwners[vertex], face)) return;
    const Vec3 point = ofVertex.vertex(vertex);
    const std::array<Vec3, 3> corners = ofFace.corners(face);
    const Vec3 weights = closestOnTriangle(point, corners);

    // An edge or a vertex counts only for the face that owns it, and two vertices count once.
    const MeshFace& sides = ofFace.mesh().faces[face];
    const int used = int{weights.x > 0} + int{weights.y > 0} + int{weights.z > 0};
    std::uint32_t feature = kNoIndex;
    if (used == 2) {
        feature = sides.edges[weights.z == 0 ? 0 : (weights.x == 0 ? 1 : 2)];
        if (ofFace.mesh().edges[feature].owner != face) return;
    } else if (used == 1) {
        feature = sides.vertices[weights.x > 0 ? 0 : (weights.y > 0 ? 1 : 2)];
        if (ofFace.mesh().vertexOwners[feature] != face || !vertexOfA || (query.isSelf() && feature < vertex)) return;
    }

    const Vec3 nearest = corners[0] * weights.x + corners[1] * weights.y + corners[2] * weights.z;
    const double distance = glm::distance(point, nearest);
    if (distance == 0) return;
    const Vec3 toFace = (nearest - point) / distance;
    const FacePoint onVertex = pointAtVertex(ofVertex.mesh(), vertex);
    const FacePoint onFace{face, weights};
    const glm::vec3 velocity = ofFace.velocityAt(onFace, nearest) - ofVertex.velocityAt(onVertex, point);
    const auto isMinimum = [&] {
        if (used == 2 && ofFace.riseFromEdge(feature, -toFace) > kLevel) return false;
        if (used == 1 && ofFace.riseFromVertex(feature, -toFace) > kLevel) return false;
        return ofVertex.riseFromVertex(vertex, toFace) <= kMaxRise;
    };
    Approach approach =
        vertexOfA
            ? Approach{keyOf(query, VertexOfA, vertex, face), onVertex, onFace, point, toFace, distance, velocity}
            : Approach{keyOf(query, VertexOfB, face, vertex), onFace, onVertex, nearest, -toFace, distance, -velocity};
    if (used == 1) approach.shape = Approach::Shape::Point;
    if (used == 3 && vertexOfA) approach.shape = Approach::Shape::VertexOnFace;
    if (used == 2) {
        const auto [from, to] = ofFace.mesh().edges[feature].vertices;
        approach.shape = Approach::Shape::Line;
        approach.axis = glm::normalize(ofFace.vertex(to) - ofFace.vertex(from));
    }
    consider(query, approach, isMinimum, findings);
}

void testCorners(const SurfaceQuery& query, std::uint32_t face, float reach, Findings& findings) {
    const SurfaceView& cloth = *query.a;
    const std::array<Vec3, 3> corners = cloth.corners(face);
    for (int i = 0; i < 3; ++i) {
        const int from = (i + 1) % 3;
        const int to = (i + 2) % 3;
        const Vec3 side = corners[to] - corners[from];
        const double along = std::clamp(glm::dot(corners[i] - corners[from], side) / lengthSquared(side), 0.0, 1.0);
        const Vec3 nearest = corners[from] + side * along;
        const double distance = glm::distance(nearest, corners[i]);
        if (!(distance > 0) || distance > reach) continue;
        FacePoint onCorner{face};
        FacePoint onSide{face};
        onCorner.weights[i] = 1;
        onSide.weights[from] = static_cast<float>(1 - along);
        onSide.weights[to] = static_cast<float>(along);
        consider(
            query,
            {keyOf(query, VertexOfA, cloth.mesh().faces[face].vertices[i], face), onCorner, onSide, corners[i],
             (nearest - corners[i]) / distance, distance,
             cloth.velocityAt(onSide, nearest) - cloth.velocityAt(onCorner, corners[i])},
            [] { return false; }, findings);
    }
}

void testEdges(const SurfaceQuery& query, FeaturePair pair, Findings& findings) {
    const SurfaceView& a = *query.a;
    const SurfaceView& b = *query.b;
    if (b.rigid() != nullptr && !b.rigid()->sharpEdges[pair.second]) return;
    const MeshEdge& edgeA = a.mesh().edges[pair.first];
    const MeshEdge& edgeB = b.mesh().edges[pair.second];
    if (query.isSelf() && a.layout()->areJoined(edgeA.owner, edgeB.owner)) return;
    const Vec3 startA = a.vertex(edgeA.vertices[0]);
    const Vec3 startB = b.vertex(edgeB.vertices[0]);
    const Vec3 spanA = a.vertex(edgeA.vertices[1]) - startA;
    const Vec3 spanB = b.vertex(edgeB.vertices[1]) - startB;
    const std::optional<glm::dvec2> along = closestInsideSegments(startA, spanA, startB, spanB);
    if (!along) return;
    const Vec3 pointA = startA + spanA * along->x;
    const Vec3 pointB = startB + spanB * along->y;
    const double distance = glm::distance(pointA, pointB);
    if (distance == 0) return;
    const Vec3 normal = (pointB - pointA) / distance;
    const FacePoint onA = pointOnEdge(a.mesh(), pair.first, along->x);
    const FacePoint onB = pointOnEdge(b.mesh(), pair.second, along->y);
    const auto isMinimum = [&] {
        return a.riseFromEdge(pair.first, normal) <= kMaxRise &&
               b.riseFromEdge(pair.second, -normal) <= (b.rigid() != nullptr ? kLevel : kMaxRise);
    };
    Approach approach{keyOf(query, Edges, pair.first, pair.second),         onA, onB, pointA, normal, distance,
                      b.velocityAt(onB, pointB) - a.velocityAt(onA, pointA)};
    if (b.rigid() != nullptr && b.radius() > a.layout()->spacing()) {
        approach.shape = Approach::Shape::Line;
        approach.axis = glm::normalize(spanB);
    }
    consider(query, approach, isMinimum, findings);
}

void testEdgeAndCylinder(const SurfaceQuery& query, std::uint32_t edge, const PlacedConvex& cylinder,
                         Findings& findings) {
    const SurfaceView& a = *query.a;
    const Vec3 start = a.vertex(a.mesh().edges[edge].vertices[0]);
    const Vec3 span = a.vertex(a.mesh().edges[edge].vertices[1]) - start;
    const Vec3 half = cylinder.rotation[1] * cylinder.halfSize.y;
    const std::optional<glm::dvec2> along = closestInsideSegments(start, span, cylinder.position - half, 2.0 * half);
    if (!along) return;
    const Vec3 point = start + span * along->x;
    const Vec3 offset = cylinder.position + half * (2 * along->y - 1) - point;
    const double distance = glm::length(offset) - cylinder.halfSize.x;
    // An edge that is well inside lies across an end.
    if (distance < -std::min(a.radius(), cylinder.size / 2)) return;
    const Vec3 normal = glm::normalize(offset);
    const FacePoint onA = pointOnEdge(a.mesh(), edge, along->x);
    const auto side = static_cast<std::uint32_t>(query.b->mesh().edges.size());
    consider(
        query,
        {keyOf(query, Edges, edge, side),
         onA,
         {},
         point,
         normal,
         distance,
         query.b->velocityAt(point) - a.velocityAt(onA, point),
         Approach::Shape::Line,
         cylinder.rotation[1],
         cylinder.halfSize.x},
        [&] { return a.riseFromEdge(edge, normal) <= kMaxRise; }, findings);
}

void testVertexAndPart(const SurfaceQuery& query, std::uint32_t vertex, const PlacedConvex& part, Findings& findings) {
    const SurfaceView& a = *query.a;
    const Vec3 point = a.vertex(vertex);
    const glm::vec3 velocity = query.b->velocityAt(point) - a.deformed()->velocities[vertex].xyz;
    const float speed = glm::length(velocity);
    const double range = a.radius() + query.margin + speed * query.time;
    SimplexCache cache;
    Separation found = separation(part, {.size = a.radius(), .position = point}, range, cache);
    if (found.distance > range) return;
    // A vertex that was driven in through a face comes out by it, even if the far side of a thin part is now nearer.
    const FeatureKey key = keyOf(query, VertexOfA, vertex, 0);
    if (const SurfaceContact* old = query.previous->find(key); old != nullptr && old->onFlatFace &&
                                                               (old->force > 0 || old->gap < 0) &&
                                                               glm::dot(Vec3(old->normal), found.normal) > 0.95) {
        found.normal = -found.normal;
        found.distance = glm::dot(point - support(part, found.normal).point, found.normal) - part.radius;
    }

    Approach approach{key,           pointAtVertex(a.mesh(), vertex), {},      point,
                      -found.normal, found.distance + part.radius,    velocity};
    classify(part, found.normal, approach);
    const bool flat = approach.shape == Approach::Shape::VertexOnFace;
    SurfaceQuery solid = query;
    solid.mayHaveCrossed = false;
    const std::size_t before = findings.contacts.size();
    consider(solid, approach, [&] { return a.riseFromVertex(vertex, -found.normal) <= kMaxRise; }, findings);
    // An edge or a corner is the nearest feature only nearby.
    const auto travel =
        static_cast<float>(std::max(found.distance - a.radius(), 0.0)) + kMaxSlideFraction * query.spacing();
    if (!flat && findings.contacts.size() > before && speed * findings.lifetime > travel)
        findings.lifetime = travel / speed;
}

}  // namespace sinew
