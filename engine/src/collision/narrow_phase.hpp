// The narrow phase: the contact manifolds between two swept colliders.
//
// For each pair of sub-shapes that the mid phase offers, it finds their separation (GJK, EPA or a closed form), and
// clips their facing features into a contact patch. Patches in one plane are then reduced to a manifold of four points.
#pragma once

#include "collision/contact_patch.hpp"
#include "collision/ghost_contacts.hpp"
#include "collision/manifold.hpp"
#include "collision/time_of_impact.hpp"

namespace sinew {

/// What a pair of sub-shapes keeps between searches.
struct SubShapeCache {
    SubShapePair subShapes;
    SimplexCache simplex;
    float gap = 0;  ///< m, a lower bound on their distance at the last search
};

/// What a pair of bodies keeps between steps.
struct ContactCache {
    Pose relative{};       ///< B in A's frame at the last search.
    double clearance = 0;  ///< m: at that pose, all that is not in a manifold was at least this far apart
    std::vector<Manifold> manifolds{};
    bool boxFaces = false;  ///< Every manifold is between faces of boxes.
    // Only a search reads the rest.
    SimplexCache simplex{};                  ///< When each body is one convex shape.
    std::vector<SubShapeCache> subShapes{};  ///< When one is not; sorted by B's, then A's.
    FloatAabb triangleBounds{};              ///< In A's frame. Each triangle that overlaps it is in `subShapes`.
};

/// It holds only scratch space, so each thread has one. In each call A is the larger collider, and B is not a mesh.
class NarrowPhase {
public:
    /// Replaces the cache's manifolds with the points that are within `margin` (m), or may come to touch in the coming
    /// step. They take the warm start of the old ones. Contacts that `carriers` show to be ghosts are corrected.
    /// Those come in order of falling load.
    void findManifolds(const SweptCollider& a, const SweptCollider& b, double margin, ContactCache& cache,
                       std::span<const CarrierPlane> carriers = {});

private:
    /// A run of `points_` with one normal.
    struct Patch {
        Vec3 normal{0};
        double time = 0;  ///< The fraction of the step at which it was found.
        double radiusB = 0;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        SubShapePair subShapes{};
        bool boxFaces = false;
        bool isNearMiss = false;
    };
    /// Where two parts are nearest.
    struct Approach {
        Vec3 point;
        Vec3 normal;
        double distance = 0;       ///< m
        double finalDistance = 0;  ///< m as the step ends, if nothing stops it
        std::size_t cache = 0;     ///< Into `subShapeCaches_`.
    };
    /// One search. Its numbers are in metres.
    struct Query {
        const SweptCollider& a;
        const SweptCollider& b;
        double margin;
        double angularMotion;  ///< The most that rotation moves the surfaces in the step.
        double motion;         ///< The most that they move against each other in the step.
        double pastMotion;     ///< The most that they have done so since the last search.

        /// Sub-shapes that are farther apart cannot come within the margin in this step.
        [[nodiscard]] double range() const { return margin + motion; }
        /// The same for those that are separated along `normal`, which is tighter.
        [[nodiscard]] double rangeAlong(const Vec3& normal) const {
            return margin + std::max(approachBound(a, b, normal), 0.0);
        }
        /// For the points of a patch whose nearest is at `distance`. If that is stopped, the far end whips round.
        [[nodiscard]] static double patchRange(double range, double distance) {
            return range + std::max(range - distance, 0.0);
        }
    };
    /// m, what a search has shown of two sub-shapes.
    struct LowerBounds {
        double gap;        ///< On their distance.
        double clearance;  ///< On the distance of all that it left out of the patches.
    };

    void findPatches(const SweptCollider& a, const SweptCollider& b, double margin, ContactCache& cache);
    void collideAllSubShapes(const Query& query, ContactCache& cache);
    double listApproach(const Query& query, SubShapeCache& cache);
    double collideApproaches(const Query& query);
    void collideTriangles(const Query& query, ContactCache& cache);
    double collideUnlessFar(const Query& query, SubShapeCache& cache);

    static Separation separationOf(const Query& query, const PlacedPair& placed, SimplexCache& cache);
    LowerBounds collide(const Query& query, SubShapePair subShapes, SimplexCache& cache);
    std::optional<LowerBounds> collideBoxFaces(const Query& query, const PlacedPair& placed, SimplexCache& cache);
    std::optional<LowerBounds> collideAtTimeOfImpact(const Query& query, const PlacedPair& placed,
                                                     const Separation& now, const SimplexCache& cache);

    bool addFallingPatch(const Query& query, const PlacedPair& placed, const Separation& now,
                         const SimplexCache& cache);
    void addPatch(const PlacedPair& placed, const TimeOfImpact& impact, double range);
    void addVertices(const PlacedPair& placed, bool ofB, const Vec3& normal, double range);
    void closePatch(Patch patch);
    void mergePatches(const SweptCollider& a, const SweptCollider& b, double margin);

    void correctGhosts(const SweptCollider& a, const SweptCollider& b, double margin,
                       std::span<const CarrierPlane> carriers, ContactCache& cache);
    void flattenPatch(const PlacedPair& placed, const CarrierPlane& carrier, double margin, Patch& patch);
    bool tiltPatchToRamp(const PlacedPair& placed, const CarrierPlane& carrier, const Plane& ramp, Patch& patch);

    std::vector<Patch> patches_;
    std::vector<PatchPoint> points_;
    std::vector<PatchPoint> mergedPoints_;
    std::vector<Patch> mergedPatches_;  ///< All but the first.
    std::vector<std::uint64_t> nearKeys_;
    std::vector<Approach> approaches_;
    std::vector<Approach> standIns_;
    std::vector<Manifold> manifolds_;
    std::vector<SubShapeCache> subShapeCaches_;
};

}  // namespace sinew
