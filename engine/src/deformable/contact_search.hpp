// Finds the contacts between the surface of a deformable body and others, by descending their trees together.
#pragma once

#include "deformable/feature_tests.hpp"
#include "solver/parallel_for.hpp"

namespace sinew {

/// Holds only scratch space.
class ContactSearch {
public:
    /// Adds to `findings`, in the same order on any number of threads.
    void search(SurfaceQuery query, ParallelFor loops, Findings& findings);
    /// By their keys.
    void sort(std::vector<SurfaceContact>& contacts);

private:
    struct PatchPair {
        std::uint32_t a = 0;
        std::uint32_t b = 0;                       ///< `kNoIndex` for the inside of a convex part, or of its own faces.
        float reach = 0;                           ///< m
        std::uint32_t facesA = ~0U, facesB = ~0U;  ///< See `PlacedPatch::faces`.
    };

    static void testPatches(const SurfaceQuery& query, const PatchPair& patches, Findings& findings);
    void descend(const SurfaceQuery& query, std::uint32_t nodeA, std::uint32_t nodeB, const MovingBox& boxB,
                 float& lifetime);
    void descendSelf(const SurfaceQuery& query, float& lifetime);
    void descendToPart(const SurfaceQuery& query, std::uint32_t node, const MovingBox& part);
    void addPatches(const SurfaceQuery& query, PatchPair patches, const MovingBox& a, const MovingBox& b,
                    float& lifetime);

    std::vector<PatchPair> patchPairs_;
    std::vector<Findings> blocks_;
    std::vector<std::pair<FeatureKey, std::uint32_t>> order_;
    std::vector<SurfaceContact> sorted_;
    float range_ = 0;  ///< m within which surfaces at rest get contacts
};

/// Of contacts that are sorted, drops the ghosts: those with a point that lies on or behind the plane of a
/// nearer contact. So flush faces are one surface, even if they belong to different bodies.
/// `areRigid` is whether the bodies that A meets are rigid.
void dropGhosts(const SurfaceLayout& layout, bool areRigid, std::vector<SurfaceContact>& contacts);

}  // namespace sinew
