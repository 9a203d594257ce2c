// Whether a body is in a sensor, and whether it has been at any time in the step.
#pragma once

#include "world/body_paths.hpp"

namespace sinew {

/// Overlaps that are shallower than this fraction of the thinner part's inner radius may go unseen between two poses,
/// and a body that is in a sensor leaves it only by as wide a gap.
inline constexpr double kSensorTolerance = 1e-3;

/// Holds only references.
class SensorQuery {
public:
    SensorQuery(const WorldState& state, const BodyPaths& paths, std::uint32_t sensor, std::uint32_t visitor)
        : state_(state), paths_(paths), sensor_(sensor), visitor_(visitor) {}

    /// As the bodies are now.
    [[nodiscard]] bool overlaps(bool didOverlap) const;
    /// Where their surfaces first overlapped along their paths. The sensor is A.
    [[nodiscard]] std::optional<FirstTouch> firstTouch() const;

private:
    [[nodiscard]] bool overlapsRigid(double tolerance) const;
    [[nodiscard]] bool overlapsDeformable(const Deformable& deformable, double tolerance) const;
    [[nodiscard]] std::optional<FirstTouch> touchOfRigid(double from, double to) const;
    [[nodiscard]] std::optional<FirstTouch> touchOfDeformable(const Deformable& deformable, double from,
                                                              double to) const;

    const WorldState& state_;
    const BodyPaths& paths_;
    std::uint32_t sensor_, visitor_;
};

}  // namespace sinew
