// The elements of a soft solid: one hexahedron for each cell of its lattice.
#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "deformable/block_schedule.hpp"
#include "deformable/cell_kernels.hpp"
#include "lattice/lattice.hpp"

namespace sinew {

struct SolidMaterial {
    double soundSpeed = 0;       ///< m/s: √(Young's modulus / density)
    double damping = 0;          ///< 1/s, on all motion that is not rigid
    double lowestFrequency = 0;  ///< rad/s, about that of the body
    std::optional<double> yieldStrain{};
    bool tears = false;
};

/// The plastic part of one cell's deformation, along the lattice's axes.
struct CellDent {
    Mat3 strain{0};                 ///< At its centroid.
    std::array<Vec3, 3> bending{};  ///< 1/m: ∂²u/∂x∂y, ∂²u/∂y∂z and ∂²u/∂z∂x
};

/// What the cells of a lattice are in any body and state.
struct CellElements {
    std::vector<CellBatch> batches;
    BlockSchedule schedule;
    CellMaterial material;        ///< It does not yield.
    double volume = 0;            ///< In the material's unit.
    double highestFrequency = 0;  ///< 1/m: rad/s for a unit speed of sound
};

/// Lets the bodies of one lattice share their elements, on any thread. Only thin cells depend on the material.
class CellElementCache {
public:
    /// `soundSpeed` is in m/s.
    [[nodiscard]] std::shared_ptr<const CellElements> elementsFor(const Lattice& lattice, double soundSpeed) const;

private:
    mutable std::mutex mutex_;
    mutable Vec3 scale_{0};
    mutable std::shared_ptr<const CellElements> last_;
};

class Cells {
public:
    Cells() = default;
    /// `mass` is in kg. The frames start at `orientation`.
    Cells(const Lattice& lattice, std::shared_ptr<const CellElements> elements, double mass,
          const SolidMaterial& material, const Quat& orientation);

    [[nodiscard]] bool yields() const { return !plastic_.empty(); }
    /// Of cells that yield.
    [[nodiscard]] CellDent dentOf(std::size_t cell) const;
    void setDent(std::size_t cell, const CellDent& dent);
    [[nodiscard]] const glm::vec3& strainScale() const { return material_.strainScale; }

    /// Turns the cells' frames with the body.
    void turn(const Quat& rotation);
    /// Gives every cell this frame.
    void reset(const Quat& frame);
    /// For nodes that were placed from outside: finds the frames and the energy, and takes the material to be relaxed.
    /// If it `letsYield`, strain beyond the yield strain then becomes a dent.
    void follow(Nodes& nodes, bool letsYield = false);
    /// Applies a `fraction` of the forces for `time` (s), or less as far as they would be unstable. `spin` is the
    /// body's (rad/s). The Maxwell elements relax at `minRelaxationRate` (1/s) or faster.
    void apply(Nodes& nodes, float time, float fraction, float minRelaxationRate, const glm::vec3& spin,
               ParallelFor loops);

    /// Hz: the substep rate that they need at their present strain. With implicit damping γ, the limit on ω h is
    /// √(1 + γ h / 2) times that without.
    [[nodiscard]] float neededRate() const {
        const float squared = restRate_ * restRate_ * response_.stiffening;
        return squared > 0 ? squared / (damping_ / 4 + std::sqrt(damping_ * damping_ / 16 + squared)) : 0;
    }
    /// J
    [[nodiscard]] double energy() const { return double{response_.energy} * modulus_; }
    /// Its root mean square, going by the energy.
    [[nodiscard]] float strain() const {
        return response_.energy > 0 ? std::sqrt(2 * response_.energy / static_cast<float>(elements_->volume)) : 0;
    }
    [[nodiscard]] std::size_t batchCount() const { return histories_.size(); }

private:
    void evaluate(Nodes& nodes, const CellMaterial& material, float modulusTime, float relaxation,
                  const glm::quat& turn, ParallelFor loops);

    std::shared_ptr<const CellElements> elements_;
    CellMaterial material_;
    float modulus_ = 0;         ///< J: Young's modulus x `CellMaterial::unit`³
    float damping_ = 0;         ///< 1/s that is implicit
    float relaxationRate_ = 0;  ///< 1/s
    float restRate_ = 0;        ///< Hz
    std::vector<CellHistory> histories_;
    std::vector<CellPlasticity> plastic_;  ///< For each batch, if they yield.
    std::vector<CellResponse> responses_;  ///< For each block.
    CellResponse response_;
};

}  // namespace sinew
