// The loads that contacts are about to carry.
//
// By the time that a new load showed in the contact forces, the bodies under it would have sunk in. So the force that
// each closing contact will bring is estimated, and passed on through the contacts beyond it.
#pragma once

#include <utility>

#include "solver/mass_splitter.hpp"

namespace sinew {

/// 1/(kg m): a contact's stress, as solver/substep_chooser.hpp defines it, for each newton.
inline float stressPerForce(const Body& a, const Body& b) {
    return (a.inverseMass + b.inverseMass) / (2 * std::min(a.innerRadius, b.innerRadius));
}

/// Holds only scratch space.
class LoadPredictor {
public:
    /// A load is not followed once its stress is below `negligible` (1/s²).
    void predict(const StepContext& context, const MassSplitter& splitter, float negligible);
    /// 1/s², on an awake dynamic body.
    [[nodiscard]] float stressOn(std::uint32_t body) const { return loads_[body].stress; }

private:
    struct Load {
        float force = 0;  ///< N, the greatest that has reached the body
        float stress = 0;
        float carried = 0;  ///< N of weight, from the bodies that are closing on it from above
        float support = 0;  ///< The sum, over the new contacts below it, of their normals' cosines with the vertical.
    };
    /// A force on a body, that has yet to be passed on.
    struct Push {
        float force;  ///< N
        glm::vec3 direction;
        std::uint32_t body;

        /// No two are equal, so every standard library's heap gives one order.
        [[nodiscard]] std::pair<float, std::uint32_t> priority() const { return {force, body}; }
    };

    /// A closing contact, from the upper of its bodies.
    struct Landing {
        float height;  ///< J/kg, the upper body's potential
        std::uint32_t contact;
        std::uint32_t upper, lower;
        float cosine;
    };

    void findLandings(const StepContext& context);
    void land(const StepContext& context, const Landing& landing);
    void pushThrough(const StepContext& context, const ContactConstraint& contact, std::uint32_t body, float force);
    void listContacts(const StepContext& context);

    const MassSplitter* splitter_ = nullptr;
    float negligible_ = 0;
    std::vector<Load> loads_;  ///< For each body; only those of the awake are kept up.
    std::vector<Landing> landings_;
    std::vector<Push> pushes_;                 ///< A heap, with the greatest force on top.
    std::vector<std::uint32_t> firstContact_;  ///< Into `contacts_`, for each body and one past the last.
    std::vector<std::uint32_t> contacts_;
};

}  // namespace sinew
