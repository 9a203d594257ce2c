// After the bodies have moved, finds what has entered and left each sensor. It tests only the pairs of which a body has
// moved or been edited.
#pragma once

#include "world/body_paths.hpp"

namespace sinew {

/// Holds only scratch space.
class SensorUpdater {
public:
    void update(WorldState& state, const BodyPaths& paths, ThreadPool& pool);
    /// In order of pair. A pair has at most a beginning and then an end.
    [[nodiscard]] std::span<const ContactEvent> events() const { return events_; }

private:
    /// A body that is in a sensor, or has been within the step.
    struct Visit {
        SensorOverlap overlap;
        bool lasts = false;                 ///< To the end of the step.
        std::optional<FirstTouch> entry{};  ///< If their entities were apart. Its normal is from the first of them.
    };

    static void testPair(const WorldState& state, const BodyPaths& paths, std::uint32_t sensor, std::uint32_t visitor,
                         std::vector<Visit>& visits);
    void findVisits(WorldState& state, const BodyPaths& paths, ThreadPool& pool);
    void listEvents();

    std::vector<std::uint32_t> changed_;  ///< The bodies that have moved or been edited.
    BlockLists<Visit> found_;
    std::vector<Visit> visits_;
    std::vector<SensorOverlap> overlaps_;
    std::vector<ContactEvent> events_;
};

}  // namespace sinew
