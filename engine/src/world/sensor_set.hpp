// Owns which bodies are in which sensors.
#pragma once

#include <algorithm>

#include "world/first_touch.hpp"
#include "world/placed_bodies.hpp"

namespace sinew {

/// A body in a sensor. An entity of loose particles may have several in one.
struct SensorOverlap {
    EntityPair entities{};
    std::uint32_t sensor = 0;
    std::uint32_t visitor = 0;
};

class SensorSet {
public:
    /// The body has been added, removed, moved or given another filter, so its overlaps must be found again.
    void noteEdit(std::uint32_t body) { edited_.add(body); }
    /// Since the last step.
    [[nodiscard]] const PlacedBodies& edited() const { return edited_; }

    /// In order of their entities.
    [[nodiscard]] std::span<const SensorOverlap> overlaps() const { return overlaps_; }
    [[nodiscard]] bool overlap(const EntityPair& entities) const {
        return std::ranges::binary_search(overlaps_, entities, {}, &SensorOverlap::entities);
    }
    /// At the end of a step.
    void replace(std::span<const SensorOverlap> overlaps) {
        overlaps_.assign(overlaps.begin(), overlaps.end());
        edited_.clear();
    }

    [[nodiscard]] std::size_t bytes() const { return overlaps_.size() * sizeof(SensorOverlap); }

private:
    std::vector<SensorOverlap> overlaps_;
    PlacedBodies edited_;
};

}  // namespace sinew
