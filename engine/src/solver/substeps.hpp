// How many substeps each island takes.
#pragma once

#include "solver/dynamics.hpp"
#include "solver/island.hpp"

namespace sinew {

class SubstepChooser {
public:
    /// `islandOf` has each awake dynamic body's island, and `kNoIndex` for any other. Each such body remembers its
    /// stress.
    void choose(Dynamics& dynamics, std::span<const Touch> touches, std::span<const std::uint32_t> islandOf,
                std::span<Island> islands);

private:
    /// What an island's choice goes by.
    struct Demand {
        float weight = 0;   ///< N
        float frailty = 0;  ///< 1/(kg m), the greatest inverse mass over thickness
        float lowest = std::numeric_limits<float>::infinity();
        float highest = -std::numeric_limits<float>::infinity();
        float thickness = 0;  ///< m, summed
        float leastRate = 0;  ///< 1/s, the substep rate that its bodies would like whatever their load
        float stress = 0;     ///< 1/s², the greatest of its bodies'
        std::uint32_t lastSubsteps = 0;
    };
    /// 1/s², the greatest stresses on a body in this step.
    struct Load {
        float contacts = 0;
        float joints = 0;
    };

    void measureBodies(const Dynamics& dynamics);
    void measureConstraints(const Dynamics& dynamics, std::span<const Touch> touches);
    void askForStrides(const Dynamics& dynamics, std::uint32_t a, std::uint32_t b);
    static float followedStress(const Body& body, const Load& load, const Island& island, const Demand& demand,
                                float time);
    static std::uint32_t substepsFor(const Island& island, const Demand& demand, double stepTime);

    std::span<const std::uint32_t> islandOf_;
    std::vector<Demand> demands_;  ///< For each island.
    std::vector<Load> loads_;      ///< For each body; only those of the awake are kept up.
};

}  // namespace sinew
