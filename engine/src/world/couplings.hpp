// What deformable bodies may touch or are held by. They find their own contacts, within the step.
#pragma once

#include "solver/step_context.hpp"
#include "world/state.hpp"

namespace sinew {

/// Such a pair has no manifolds.
inline bool isCoupling(const BodySet& bodies, const ContactPair& pair) {
    return bodies[pair.a].isDeformable() || bodies[pair.b].isDeformable();
}
/// Of two deformable bodies, the lower is A. None if neither is one.
std::optional<BodyPair> couplingOf(const BodySet& bodies, const ContactPair& pair);

/// Lists each awake deformable body, as A, with each of its anchors and each body near it.
void findCouplings(const WorldState& state, std::vector<BodyPair>& couplings);
/// Those of the last solve. For a static `other`, those with every static body.
std::span<const SurfaceContact> contactsWith(const Deformable& deformable, const BodySet& bodies, std::uint32_t other);

class WorldSurroundings final : public Surroundings {
public:
    explicit WorldSurroundings(const WorldState& state) : state_(state) {}

    void findStatics(std::uint32_t body, const Aabb& box, std::vector<std::uint32_t>& found) const override;
    void findExempt(std::uint32_t body, std::uint32_t other, std::vector<std::uint32_t>& nodes) const override;
    void findHung(std::uint32_t anchor, std::vector<std::uint32_t>& found) const override;
    [[nodiscard]] std::size_t jointCountOf(std::uint32_t body) const override {
        return state_.joints.jointsOn(body).size();
    }
    [[nodiscard]] std::span<const RigidSurface> surfacesOf(std::uint32_t body) const override;

private:
    const WorldState& state_;
};

}  // namespace sinew
