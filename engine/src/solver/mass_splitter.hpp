// Mass splitting (Tonge, Benevolenski and Voroshilov, 2012), for a light body that many constraints share.
//
// With warm starting, each Gauss-Seidel pass acts as a spring on the error in velocity. A pass is one-sided: a row sees
// what those before it did, and not those after. So that spring is not symmetric, and where rows are strongly coupled
// it flutters, as under a loaded tray. The coupling through a body is κ = Σ w / (w + w'), over its constraints, where w
// is its inverse mass and w' the other body's. Each of them takes the body as κ - 2 times lighter, if that is more
// than 1. The pass then tends to Jacobi's, which is symmetric.
#pragma once

#include "solver/step_context.hpp"
#include "tuning.hpp"

namespace sinew {

/// Holds only scratch space.
class MassSplitter {
public:
    /// Sets each awake joint's `massFraction`.
    void split(const StepContext& context);

    /// How many times lighter a body is taken to be.
    [[nodiscard]] float splitOf(std::uint32_t body) const {
        return body == kNoIndex ? 1 : std::max(couplings_[body] - kStableCoupling, 1.0F);
    }
    /// The fraction of its effective mass that a constraint between two bodies may use.
    [[nodiscard]] float massFractionOf(std::uint32_t a, std::uint32_t b, float shareOfA) const {
        return 1 / (splitOf(b) + (splitOf(a) - splitOf(b)) * shareOfA);
    }

private:
    std::vector<float> couplings_;  ///< κ for each body; only those of the awake are kept up.
};

}  // namespace sinew
