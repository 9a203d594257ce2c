#include "deformable/contact_search.hpp"

#include <sinew/internal/portable_sort.hpp>

#include "tuning.hpp"

namespace sinew {
namespace {

constexpr std::size_t kPatchPairsPerBlock = 64;
/// Two joined patches cannot meet while their normals, and the axes of their cones, agree to this cosine.
constexpr float kFlatPatchCosine = 0.75F;
/// A ghost is looked for among this many contacts of a vertex. A large ball is one vertex, and may have thousands.
constexpr std::ptrdiff_t kMaxCarriers = 6;

/// Whether two boxes come within `range` (m) in `time` (s).
bool mayMeet(const MovingBox& a, const MovingBox& b, float range, float time) {
    const Float4 above = b.low - a.high - max(a.highVelocity - b.lowVelocity, {}) * time;
    const Float4 below = a.low - b.high - max(b.highVelocity - a.lowVelocity, {}) * time;
    const glm::vec3 gap = max(above, below).xyz;
    return std::max(std::max(gap.x, gap.y), gap.z) <= range;
}

float widthOf(const MovingBox& box) {
    const glm::vec3 size = (box.high - box.low).xyz;
    return size.x + size.y + size.z;
}

bool areFlat(const SurfaceView& surface, std::uint32_t a, std::uint32_t b) {
    const std::vector<NormalCone>& cones = surface.deformed()->cones;
    if (std::min({cones[a].cosine, cones[b].cosine, glm::dot(cones[a].axis, cones[b].axis)}) < kFlatPatchCosine)
        return false;
    const CollisionMesh& mesh = surface.mesh();
    return a == b || std::ranges::binary_search(mesh.patches[a].neighbours.of(mesh.patchNeighbours), b);
}

/// Whether the patches under two nodes of a solid's tree move too little against each other to meet.
bool areClear(const SurfaceQuery& query, std::uint32_t nodeA, std::uint32_t nodeB) {
    if (query.a->layout()->embedding() == nullptr) return false;
    const MovingBox& a = query.a->deformed()->offsetBoxes[nodeA];
    const MovingBox& b = query.a->deformed()->offsetBoxes[nodeB];
    const Float4 most = max(a.high - b.low + max(a.highVelocity - b.lowVelocity, {}) * query.time,
                            b.high - a.low + max(b.highVelocity - a.lowVelocity, {}) * query.time);
    const float room = query.a->layout()->patchClearances().between(nodeA, nodeB) - query.thickness() - query.margin;
    return room > 0 && room * room > dot(most, most);
}

/// Whether a corner or an edge of a convex part could reach A. Those of a floor are mostly far away.
bool hasNearEdges(const SurfaceQuery& query, const MovingBox& whole, float range) {
    const SurfaceView& b = *query.b;
    if (b.mesh().edges.empty()) return true;
    const MovingBox a = query.a->box(query.a->mesh().root());
    const Aabb reach = grown({a.low.xyz + glm::min(a.lowVelocity.xyz - whole.highVelocity.xyz, 0.0F) * query.time,
                              a.high.xyz + glm::max(a.highVelocity.xyz - whole.lowVelocity.xyz, 0.0F) * query.time},
                             range);
    for (std::size_t i = 0; i < b.mesh().edges.size(); ++i) {
        if (!b.rigid()->sharpEdges[i]) continue;
        const Vec3 from = b.vertex(b.mesh().edges[i].vertices[0]);
        if (AabbTree::sweepHits({from, from}, b.vertex(b.mesh().edges[i].vertices[1]) - from, 1, reach)) return true;
    }
    return false;
}

/// m, on the mesh of B.
glm::vec3 pointOnB(const SurfaceContact& contact) {
    return contact.point + contact.normal * (contact.gap + contact.thickness);
}

}  // namespace

void ContactSearch::search(SurfaceQuery query, ParallelFor loops, Findings& findings) {
    float deepest = 0;
    // Two deformables that have crossed are let go. Forcing them back can knot them, and then drives them for ever.
    for (const SurfaceContact& old :
         query.b->rigid() != nullptr ? query.previous->all() : std::span<const SurfaceContact>()) {
        if (old.body != query.body) continue;
        deepest = std::max(deepest, -old.gap - 2 * old.thickness);
        query.mayHaveCrossed = query.mayHaveCrossed || old.hasCrossed();
    }
    range_ = query.thickness() + query.margin + static_cast<float>(query.b->rounding()) +
             (query.convex != nullptr
                  ? 0
                  : std::min(deepest, std::max(kMaxSlideFraction * query.spacing() - 2 * query.thickness(), 0.0F)));
    keepRestingContacts(query, findings);
    patchPairs_.clear();
    const std::uint32_t rootA = query.a->mesh().root();
    const std::uint32_t rootB = query.b->mesh().root();
    const MovingBox whole = query.b->box(rootB);
    if (query.isSelf()) {
        descendSelf(query, findings.lifetime);
    } else if (query.convex == nullptr) {
        descend(query, rootA, rootB, whole, findings.lifetime);
    } else {
        descendToPart(query, rootA, query.b->boxAround(query.convex->box));
        if (!patchPairs_.empty() && hasNearEdges(query, whole, range_))
            descend(query, rootA, rootB, whole, findings.lifetime);
    }

    const std::size_t blockCount = (patchPairs_.size() + kPatchPairsPerBlock - 1) / kPatchPairsPerBlock;
    growTo(blocks_, blockCount);
    const PlacedConvex part = query.convex != nullptr ? query.b->placed(*query.convex) : PlacedConvex{};
    loops.blocks(patchPairs_.size(), kPatchPairsPerBlock, [&](std::size_t first, std::size_t last) {
        Findings& block = blocks_[first / kPatchPairsPerBlock];
        block.contacts.clear();
        block.lifetime = findings.lifetime;
        block.impactSpeed = 0;
        const CollisionMesh& mesh = query.a->mesh();
        for (const PatchPair& patches : std::span(patchPairs_).subspan(first, last - first)) {
            const std::uint32_t a = patches.a;
            if (patches.b != kNoIndex) {
                testPatches(query, patches, block);
                continue;
            }
            if (query.isSelf()) {
                const IndexRange faces = mesh.patches[a].faces;
                for (std::uint32_t face = faces.first; face < faces.first + faces.count; ++face) {
                    if (mesh.faces[face].isTriangle()) testCorners(query, face, patches.reach, block);
                }
                continue;
            }
            for (const std::uint32_t vertex : mesh.patches[a].vertices.of(mesh.ownedVertices))
                testVertexAndPart(query, vertex, part, block);
            const IndexRange edges = mesh.patches[a].edges;
            for (std::uint32_t i = 0; i < edges.count && part.kind == ConvexKind::Cylinder; ++i)
                testEdgeAndCylinder(query, edges.first + i, part, block);
        }
    });
    for (const Findings& block : std::span(blocks_).first(blockCount)) {
        findings.contacts.insert(findings.contacts.end(), block.contacts.begin(), block.contacts.end());
        findings.lifetime = std::min(findings.lifetime, block.lifetime);
        findings.impactSpeed = std::max(findings.impactSpeed, block.impactSpeed);
    }
}

void ContactSearch::testPatches(const SurfaceQuery& query, const PatchPair& patches, Findings& findings) {
    const float reach = patches.reach;
    PlacedPatch a = query.a->patch(patches.a);
    PlacedPatch b = query.b->patch(patches.b);
    a.faces = patches.facesA;
    b.faces = patches.facesB;
    const bool self = query.isSelf();
    const Lookahead ahead{query.thickness() + query.margin, query.time};
    FeaturePairs pairs;
    if (query.convex == nullptr) {
        for (const FeaturePair pair : std::span(pairs).first(findNearFaces(a, b, reach, ahead, self, pairs)))
            testVertexAndFace(query, true, pair, findings);
    }
    if (!self || patches.a != patches.b) {
        for (const FeaturePair pair : std::span(pairs).first(findNearFaces(b, a, reach, ahead, self, pairs)))
            testVertexAndFace(query, self, pair, findings);
    }
    for (const FeaturePair pair : std::span(pairs).first(findNearEdges(a, b, reach, self, pairs)))
        testEdges(query, pair, findings);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the two trees
void ContactSearch::descend(const SurfaceQuery& query, std::uint32_t nodeA, std::uint32_t nodeB, const MovingBox& boxB,
                            float& lifetime) {
    const MovingBox& boxA = query.a->deformed()->boxes[nodeA];
    if (!mayMeet(boxA, boxB, range_, query.time) || (query.isSelf() && areClear(query, nodeA, nodeB))) return;
    const CollisionMesh::TreeNode a = query.a->mesh().tree[nodeA];
    const CollisionMesh::TreeNode b = query.b->mesh().tree[nodeB];
    if (a.right == kNoIndex && b.right == kNoIndex) {
        addPatches(query, {a.left, b.left}, boxA, boxB, lifetime);
    } else if (b.right == kNoIndex || (a.right != kNoIndex && widthOf(boxA) > widthOf(boxB))) {
        for (const std::uint32_t child : {a.left, a.right}) descend(query, child, nodeB, boxB, lifetime);
    } else {
        for (const std::uint32_t child : {b.left, b.right}) descend(query, nodeA, child, query.b->box(child), lifetime);
    }
}

void ContactSearch::descendSelf(const SurfaceQuery& query, float& lifetime) {
    const std::vector<MovingBox>& boxes = query.a->deformed()->boxes;
    for (std::uint32_t i = 0; i < boxes.size(); ++i) {
        if (areClear(query, i, i)) continue;
        const auto [left, right] = query.a->mesh().tree[i];
        if (right == kNoIndex) {
            addPatches(query, {left, left}, boxes[i], boxes[i], lifetime);
            const float closing = glm::distance(boxes[i].highVelocity.xyz, boxes[i].lowVelocity.xyz) * query.time;
            const float reach = query.a->layout()->maxClearance() + kSurfaceSlack * query.thickness() + closing;
            if (query.a->layout()->embedding() == nullptr && query.a->deformed()->cones[left].height < reach)
                patchPairs_.push_back({left, kNoIndex, reach});
        } else {
            descend(query, left, right, boxes[right], lifetime);
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the tree
void ContactSearch::descendToPart(const SurfaceQuery& query, std::uint32_t node, const MovingBox& part) {
    if (!mayMeet(query.a->deformed()->boxes[node], part, range_, query.time)) return;
    const auto [left, right] = query.a->mesh().tree[node];
    if (right == kNoIndex) {
        patchPairs_.push_back({left, kNoIndex});
        return;
    }
    descendToPart(query, left, part);
    descendToPart(query, right, part);
}

/// Features are sought only a little way ahead. Patches that move further against each other end the contacts' life.
// NOLINTNEXTLINE(misc-no-recursion): once, to put a pair in order
void ContactSearch::addPatches(const SurfaceQuery& query, PatchPair patches, const MovingBox& a, const MovingBox& b,
                               float& lifetime) {
    if (query.isSelf() && patches.a > patches.b) {
        addPatches(query, {patches.b, patches.a}, b, a, lifetime);
        return;
    }
    if (query.isSelf() && areFlat(*query.a, patches.a, patches.b)) return;
    const float speed = glm::length(max(a.highVelocity - b.lowVelocity, b.highVelocity - a.lowVelocity).xyz);
    const float gap = glm::length(max(max(b.low - a.high, a.low - b.high), {}).xyz);
    const float ahead = kMaxSlideFraction * query.spacing();
    const float travel = std::max(gap - range_, ahead);
    if (speed * lifetime > travel) lifetime = travel / speed;
    patches.reach = range_ + std::min(speed * query.time, ahead);
    if (gap > patches.reach) return;
    PlacedPatch placedB = query.b->patch(patches.b);
    cullFaces(placedB, a, query.a->slab(patches.a), patches.reach);
    if (placedB.faces == 0) return;
    PlacedPatch placedA = query.a->patch(patches.a);
    cullFaces(placedA, b, query.b->slab(patches.b), patches.reach);
    if (placedA.faces != 0) patchPairs_.push_back({patches.a, patches.b, patches.reach, placedA.faces, placedB.faces});
}

/// The keys are sorted by themselves, and each contact is then moved once.
void ContactSearch::sort(std::vector<SurfaceContact>& contacts) {
    order_.clear();
    for (const SurfaceContact& contact : contacts)
        order_.emplace_back(contact.key, static_cast<std::uint32_t>(order_.size()));
    portable::sort(order_);
    sorted_.clear();
    for (const auto& [key, index] : order_) {
        if (sorted_.empty() || sorted_.back().key != key) sorted_.push_back(contacts[index]);
    }
    std::swap(contacts, sorted_);
}

void dropGhosts(const SurfaceLayout& layout, bool areRigid, std::vector<SurfaceContact>& contacts) {
    const float tolerance = kFlushFraction * layout.spacing();
    const auto groupOf = [](const SurfaceContact& contact) { return contact.key.group; };
    const auto carriersFrom = [&](std::vector<SurfaceContact>::iterator first, std::uint64_t group) {
        auto last = first;
        while (last != contacts.end() && last - first < kMaxCarriers && groupOf(*last) == group) ++last;
        return std::ranges::subrange(first, last);
    };
    const auto carriersOf = [&](std::uint64_t group) {
        return carriersFrom(std::ranges::lower_bound(contacts, group, {}, groupOf), group);
    };
    const auto hidesFromVertex = [&](const SurfaceContact& carrier, const SurfaceContact& contact) {
        if (std::pair(carrier.gap, carrier.key) >= std::pair(contact.gap, contact.key)) return false;
        if (contact.key.kind() == FeatureKey::Kind::VertexOfB)
            return glm::dot(contact.point - carrier.point, carrier.normal) < tolerance;
        const float behind = glm::dot(pointOnB(contact) - pointOnB(carrier), carrier.normal);
        return behind - (contact.thickness - carrier.thickness) > -tolerance;
    };
    // An edge or a face that rises from a vertex on a floor cannot meet what lies in that floor.
    const auto hidesFromFace = [&](const SurfaceContact& carrier, const SurfaceContact& contact) {
        return carrier.onFlatFace && carrier.gap < contact.gap && glm::dot(contact.normal, carrier.normal) < 0.9999F &&
               glm::dot(contact.point - carrier.point, carrier.normal) < 0 &&
               glm::dot(pointOnB(contact) - pointOnB(carrier), carrier.normal) -
                       (contact.thickness - carrier.thickness) >
                   -tolerance;
    };
    auto firstOfGroup = contacts.begin();
    for (SurfaceContact& contact : contacts) {
        while (groupOf(*firstOfGroup) != groupOf(contact)) ++firstOfGroup;
        const FeatureKey::Kind kind = contact.key.kind();
        bool ghost =
            kind != FeatureKey::Kind::Edges &&
            std::ranges::any_of(carriersFrom(firstOfGroup, groupOf(contact)),
                                [&](const SurfaceContact& carrier) { return hidesFromVertex(carrier, contact); });
        for (int corner = 0; corner < 3 && kind != FeatureKey::Kind::VertexOfA && areRigid && !ghost; ++corner) {
            ghost = contact.onA.weights[corner] > 0 &&
                    std::ranges::any_of(carriersOf(layout.mesh().faces[contact.onA.face].vertices[corner]),
                                        [&](const SurfaceContact& carrier) { return hidesFromFace(carrier, contact); });
        }
        if (ghost && !contact.rests) contact.body = kNoIndex;
    }
    std::erase_if(contacts, [](const SurfaceContact& contact) { return contact.body == kNoIndex; });
}

}  // namespace sinew
