// How far a body reaches.
#include "world/deformable_queries.hpp"
#include "world/readings.hpp"
#include "world/simulation.hpp"

namespace sinew {

Aabb boundsOf(const WorldState& state, const Entity& entity) {
    Aabb box = kEmptyBox;
    for (const std::uint32_t index : entity.bodies) {
        if (const Deformable* deformable = state.bodies.deformableOf(state.bodies[index]))
            return tightBounds(*deformable, *state.bodies[index].collider);
        const SweptCollider swept = state.bodies.colliderOf(index);
        for (const Vec3& vertex : swept.collider->mesh.vertices)
            box = merged(box, swept.position + swept.rotation * vertex);
        for (std::uint32_t part = 0; part < swept.parts().size(); ++part) {
            TriangleCorners unused;
            box = merged(box, boundsOf(swept.subShape(part, unused)));
        }
    }
    return box;
}

Aabb World::bounds(BodyId body) const { return boundsOf(simulation_->state, simulation_->state.entities.at(body)); }

}  // namespace sinew
