// Which pairs of features of two surfaces become contacts.
//
// A pair does if it is a local minimum of the distance between the surfaces (Merlhiot, 2007), and may close before the
// next search. A flat surface so gives only its own normal, and has no internal edges to catch on. Any other pair, such
// as one in a sharp fold, does only if it is heading deep into the surfaces' thickness.
#pragma once

#include "deformable/contact_table.hpp"
#include "deformable/surface_view.hpp"

namespace sinew {

/// Patches that are near each other may slide by this fraction of their vertices' spacing between two searches. A
/// search looks that far ahead, so this trades the cost of each against their number.
inline constexpr float kMaxSlideFraction = 0.5F;

/// One search, between the deformable A and a surface B.
struct SurfaceQuery {
    const SurfaceView* a = nullptr;
    const SurfaceView* b = nullptr;
    std::uint32_t body = 0;  ///< B's.
    std::uint32_t part = 0;
    const Part* convex = nullptr;  ///< B's part, unless it is a mesh.
    float time = 0;                ///< s for which the contacts should hold
    float margin = 0;              ///< m by which the two may stray from straight paths in that time
    const ContactTable* previous = nullptr;
    bool mayHaveCrossed = false;  ///< One of those is deep.

    [[nodiscard]] bool isSelf() const { return a == b; }
    /// m
    [[nodiscard]] float thickness() const { return static_cast<float>(a->radius() + b->radius()); }
    [[nodiscard]] float spacing() const {
        return b->layout() != nullptr ? std::min(a->layout()->spacing(), b->layout()->spacing())
                                      : a->layout()->spacing();
    }
};

/// What a search has found so far.
struct Findings {
    std::vector<SurfaceContact> contacts{};
    float lifetime = 0;     ///< s for which they can be trusted
    float impactSpeed = 0;  ///< m/s, the fastest that any will close
};

/// Adds, as they were, the contacts that bear a load and have hardly moved.
void keepRestingContacts(const SurfaceQuery& query, Findings& findings);
/// A vertex of A with a face of B, or the other way round.
void testVertexAndFace(const SurfaceQuery& query, bool vertexOfA, FeaturePair pair, Findings& findings);
/// Each corner of a cloth's triangle with its opposite side, if that is within `reach` (m). A weave could otherwise
/// shear flat and turn over.
void testCorners(const SurfaceQuery& query, std::uint32_t face, float reach, Findings& findings);
void testEdges(const SurfaceQuery& query, FeaturePair pair, Findings& findings);
/// An edge of A with the round side of a cylinder.
void testEdgeAndCylinder(const SurfaceQuery& query, std::uint32_t edge, const PlacedConvex& cylinder,
                         Findings& findings);
/// A vertex of A with the solid `part`, however deep in it.
void testVertexAndPart(const SurfaceQuery& query, std::uint32_t vertex, const PlacedConvex& part, Findings& findings);

}  // namespace sinew
