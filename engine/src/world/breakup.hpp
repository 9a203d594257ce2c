// Replaces a solid body by its pieces.
#pragma once

#include "geometry/piece.hpp"
#include "world/state.hpp"

namespace sinew {

/// All that can fail in breaking a body has been done.
struct Breakup {
    struct NewBody {
        BodyDef def{};  ///< Without its pose, motion or dents.
        std::shared_ptr<const CookedShape> shape{};
    };

    std::uint32_t entity = 0;
    std::vector<NewBody> pieces{};
};

/// How many more pieces the world has room for.
std::size_t roomForPieces(const WorldState& state);
/// Whether a body of this shape is large enough to break.
bool isLargeEnoughToBreak(const Shape& shape);
/// Of the unbroken shape's volume: the least that a piece of this body has.
double minPieceVolumeOf(const WorldState& state, const Entity& entity);

/// None if there are no pieces, or one would be beyond the world's limits.
std::optional<Breakup> planBreakup(const WorldState& state, ShapeCache& shapes, std::uint32_t entity,
                                   std::vector<Piece> pieces);

/// The report of a body that is about to break at `point` (m).
Fracture fractureOf(const WorldState& state, std::uint32_t entity, const Vec3& point);

/// The pieces take the body's place, mass, momenta, deformation, joints and forces. They move apart with `burstEnergy`
/// (J). Returns their handles.
std::vector<BodyId> breakUp(WorldState& state, const Breakup& breakup, double burstEnergy);

}  // namespace sinew
