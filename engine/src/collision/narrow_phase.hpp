// The contact manifolds between two movers.
#pragma once

#include "collision/box_pair.hpp"
#include "collision/manifold.hpp"
#include "collision/patch.hpp"
#include "collision/time_of_impact.hpp"

namespace sinew {

/// What a pair of bodies keeps between steps.
struct ContactCache {
    struct PieceHint {
        PiecePair pieces;
        SearchHint hint;
        float gap = 0;  ///< m, the least that the pieces were apart at the last search
    };

    Pose relative{};       ///< B in A's frame at the last search.
    double clearance = 0;  ///< m: at that pose, all that is not in a manifold was at least this far apart
    std::vector<Manifold> manifolds{};
    SearchHint hint{};               ///< When each body is one piece.
    bool onFaces = false;            ///< They are boxes that meet on a face.
    std::vector<PieceHint> hints{};  ///< Otherwise; sorted.
    CompactBox covered{};            ///< In A's frame. Each triangle that overlaps it has a hint.
};

/// A point at which a soft pair touches or soon may.
struct ContactOffer {
    struct End {
        Vec3 core;  ///< m, in the body's frame
        double radius;
        std::uint32_t piece;
        bool onRim;  ///< The piece is a cylinder.
    };

    End a, b;
    Vec3 normal;
    double distance;  ///< m, now
    double closing;   ///< m in the coming step, at the present speeds
    bool foreseen;    ///< It was found where the bodies will meet, later in the step.
};

/// Searches for contacts. It holds only scratch space, so each thread has one.
class NarrowPhase {
public:
    /// Replaces the cache's manifolds with the points that are within `margin` (m), or may come to touch in the coming
    /// step, handing on the forces of the old ones. A is the larger mover; B is not a surface.
    void search(const Mover& a, const Mover& b, double margin, ContactCache& cache);
    /// Each point of a soft body moves and grips by itself, so for such a pair they are all returned, nearest first,
    /// and the manifolds are left alone. They last until the next call.
    std::span<const ContactOffer> offer(const Mover& a, const Mover& b, double margin, ContactCache& cache);

private:
    /// Points with one normal, found at one time.
    struct Patch {
        Vec3 normal{0};
        double time = 0;
        double radiusA = 0;
        double radiusB = 0;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        PiecePair pieces{};
        bool onFaces = false;
    };
    struct Query {
        const Mover& a;
        const Mover& b;
        double margin;
        double fling;   ///< m by which an impact within the step may carry a point further
        double spin;    ///< m, the most that turning moves either surface
        double motion;  ///< m, the most that the surfaces move past each other
        double moved;   ///< m, the most that they have done so since the last search

        /// m. Pieces that are farther apart cannot come near in this step.
        [[nodiscard]] double range() const { return margin + fling + motion; }
    };
    /// m, what a search has shown of two pieces.
    struct Bounds {
        double gap;        ///< They are at least this far apart.
        double clearance;  ///< And so is all that it left out of the patches.
    };

    void findPatches(const Mover& a, const Mover& b, double margin, double fling, ContactCache& cache);
    void listOffers(const Mover& a, const Mover& b);
    Bounds searchPieces(const Query& query, PiecePair pieces, SearchHint& hint);
    double searchAgain(const Query& query, ContactCache::PieceHint& entry);
    void addFacePatch(PiecePair pieces, const Vec3& normal, const BoxPatch& corners, double reach);
    void searchAllPieces(const Query& query, ContactCache& cache);
    void searchTriangles(const Query& query, ContactCache& cache);
    void keepHints(ContactCache& cache);
    void addPatch(const PlacedPair& placed, const Impact& impact, double reach);
    void addCorners(const PlacedPair& placed, const Vec3& normal, double reach);
    void closePatch(Patch patch);
    void mergePatches(const Mover& a, const Mover& b, std::vector<Manifold>& manifolds);

    std::vector<Patch> patches_;
    std::vector<PatchPoint> points_;
    std::vector<PatchPoint> merged_;
    std::vector<Manifold> previous_;
    std::vector<ContactOffer> offers_;
    std::vector<ContactCache::PieceHint> hints_;
};

/// Moves a manifold's points with the bodies. This is all that a pair needs while it barely moves, an idea from Box3D.
inline void followBodies(Manifold& manifold, const Quat& orientationA, const Mat3& rotationB, const Vec3& offset) {
    const Vec3 normal = orientationA * Vec3(manifold.localNormal);
    const Vec3 toSurface = normal * double{manifold.radiusB};
    manifold.normal.xyz = normal;
    manifold.offset.xyz = offset;
    for (std::size_t i = 0; i < manifold.count; ++i) {
        const Vec3 arm = rotationB * Vec3(manifold.anchors[i]);
        manifold.points[i] = {arm - toSurface, static_cast<float>(glm::dot(normal, arm + offset) - manifold.levels[i])};
    }
}

}  // namespace sinew
