// How many substeps each body takes.
//
// A soft constraint of effective mass m that carries a force F gives by F / (m ω²), and ω is a fixed multiple of 1 / h.
// Call F / (m x thickness) its stress (1/s²). It then gives by stress x h² / (hω)² of its bodies' thickness, and each
// body takes the longest substep that keeps this within `kStrainTolerance` for all its constraints. So the choice is
// local: it depends on a body's own load, and never on the size of its island.
#pragma once

#include "solver/island.hpp"
#include "solver/load_predictor.hpp"
#include "solver/mass_splitter.hpp"

namespace sinew {

/// (hω)² of a contact.
inline constexpr float kContactStiffness =
    4 * std::numbers::pi_v<float> * std::numbers::pi_v<float> * kContactFrequency * kContactFrequency;

/// The stress at which a contact would show the joint's `error`, which is relative to its size. A drag is meant to lag.
inline float jointStress(const Joint& joint, float error, float substepRate) {
    if (joint.kind == JointKind::Drag) return 0;
    return error * (kStrainTolerance / strainToleranceOf(joint)) * kContactStiffness * substepRate * substepRate;
}

/// The substeps that level 0 takes in a step of this time (s).
inline std::uint32_t baseSubstepsFor(double stepTime) {
    return static_cast<std::uint32_t>(std::max(std::ceil(kBaseSubstepRate * stepTime - 1e-6), 2.0));
}

class SubstepChooser {
public:
    /// Sets the entry in `levels` of each awake dynamic body, and each island's `finestLevel`. `islandOf` has each such
    /// body's island, and `kNoIndex` for any other. Each remembers its stress and its rate.
    void choose(const StepContext& context, const MassSplitter& splitter, std::span<const BodyPair> couplings,
                std::span<const std::uint32_t> islandOf, std::span<Island> islands, std::span<Level> levels);

private:
    /// What a body's choice goes by.
    struct Demand {
        float contactStress = 0;  ///< 1/s², the greatest that was measured
        float jointStress = 0;
        float springRate = 0;  ///< Hz: see `springRateOf`
        bool hasJoint = false;
    };

    void measureConstraints(const StepContext& context, const MassSplitter& splitter);
    static float filterStress(Body& body, const Demand& demand, float predicted, float decay);

    std::vector<Demand> demands_;  ///< For each body; only those of the awake are kept up.
    LoadPredictor predictor_;
};

}  // namespace sinew
