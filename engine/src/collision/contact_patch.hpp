// The contact patch: from one normal and one pair of witness points to the whole area in which two convex shapes meet,
// by clipping the incident feature against the reference face.
#pragma once

#include "collision/separation.hpp"

namespace sinew {

struct PatchPoint {
    Vec3 coreB;       ///< In world space. B's surface is its radius from here, against the normal.
    double distance;  ///< m between the surfaces, along the normal
};

/// Appends the corners of the area in which the shapes face each other across `normal`, if they are within `range` (m).
void clipFacingFeatures(const PlacedConvex& a, const PlacedConvex& b, const Vec3& normal, double range,
                        std::vector<PatchPoint>& points);

/// The same along the separation's normal, and with its own point too if the others miss its depth.
void findPatch(const PlacedConvex& a, const PlacedConvex& b, const Separation& nearest, double range,
               std::vector<PatchPoint>& points);

/// Appends the vertices of `hull` that are within `range` (m) over the face of `base` that has this normal, if one has,
/// and that stay over it as they `travel`.
void addCornersOver(const PlacedConvex& base, const PlacedConvex& hull, const Vec3& normal, double range,
                    const Vec3& travel, std::vector<PatchPoint>& points);

/// Manifold reduction. Moves to the front, and counts, up to four points: the deepest, and those that then span the
/// most area. Points within `tolerance` (m) of each other count as one.
std::size_t reduceToFour(std::span<PatchPoint> points, const Vec3& normal, double tolerance);

}  // namespace sinew
