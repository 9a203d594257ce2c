#include "collision/mesh_volume.hpp"

namespace sinew {

// The winding number: a ray from inside leaves the surface more often than it enters.
bool meshEncloses(const SweptCollider& placed, const Vec3& point) {
    const Collider& collider = *placed.collider;
    const Vec3 origin = (point - placed.position) * placed.rotation;
    if (!collider.isMesh() || !collider.mesh.isClosed || !overlap(collider.box, {origin, origin})) return false;
    // Along no edge that a model is likely to have.
    constexpr Vec3 kDirection{0.301'030, 0.866'025, 0.398'942};
    int winding = 0;
    collider.tree.cast({origin, origin}, kDirection, 4 * collider.outerRadius, [&](std::uint32_t triangle) {
        TriangleCorners corners;
        for (std::size_t i = 0; i < 3; ++i)
            corners[i] = collider.mesh.vertices[collider.mesh.triangles[triangle][i]] - origin;
        // The ray meets the triangle if it passes each edge on the side from which the origin sees the whole.
        const double volume = glm::dot(corners[0], glm::cross(corners[1], corners[2]));
        for (std::size_t i = 0; i < 3; ++i) {
            if (glm::dot(kDirection, glm::cross(corners[i], corners[(i + 1) % 3])) * volume <= 0) return;
        }
        winding += volume > 0 ? 1 : -1;
    });
    return winding != 0;
}

}  // namespace sinew
