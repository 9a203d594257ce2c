// Ghost collisions at the seams between flush bodies, parts and meshes. Each piece of a floor is tested by itself, so
// it offers edges and sides that its neighbours cover: internal edges, with no topology to show it.
//
// A body's other contacts show it instead. A carrier holds the body in front of a plane, so an obstacle that lies on or
// behind that plane can be met only along the plane's normal. A contact with any other normal is a ghost.
#pragma once

#include "collision/manifold.hpp"
#include "collision/swept_collider.hpp"

namespace sinew {

/// rad. Normals this close are the same: the difference deflects a body by 0.01% of its speed.
inline constexpr double kSameNormalAngle = 1e-4;

/// The plane in front of which one of a body's contacts holds it.
struct CarrierPlane {
    Plane plane{};          ///< At the present poses. The carrier's sub-shape lies behind it.
    Vec3 center{0};         ///< m, the carrier's centre of mass
    Vec3 linearMotion{0};   ///< m, the carrier's over the coming step
    Vec3 angularMotion{0};  ///< rad, likewise
    double depth = 0;       ///< m, of that contact's penetration
    double load = 0;        ///< N, that it bore in the last step
    double tilt = 0;        ///< rad, from that contact's normal to the plane's
    double fall = 0;        ///< m, the part of the speculative margin that is for gravity
    bool isFace = false;    ///< Of the carrier, and not only a tangent to an edge or a curve.
    bool isDynamic = false;

    // Of the pair that it is used on.
    bool carriesB = false;  ///< The body that it holds is B.
    bool obstacleIsDynamic = false;

    /// m by which a surface may stand out of the plane and still be flush, at this inner radius (m).
    [[nodiscard]] double tolerance(double size) const;
};

/// The plane of a manifold between rigid bodies, of which `carrier` is A or else B. The caller fills in `fall`,
/// `isDynamic` and what concerns the pair.
CarrierPlane carrierPlaneOf(const Manifold& manifold, const SweptCollider& carrier, bool carrierIsA);

enum class GhostKind : std::uint8_t {
    None,
    Tilted,    ///< It is on the right face of the obstacle, with a normal that is a little off.
    Covered,   ///< The obstacle lies on or behind the plane.
    RampFoot,  ///< The obstacle rises out of the plane, and the contact may be with the edge at which it does.
};

/// For the contact between these sub-shapes with this normal (from A to B).
GhostKind classifyGhost(const PlacedPair& placed, const Vec3& normal, const CarrierPlane& carrier);

}  // namespace sinew
