// Owns the joints, their handles, and the list of joints on each body. A joint's index lasts until it is removed.
#pragma once

#include <sinew/joint.hpp>

#include "solver/joint.hpp"
#include "world/free_list.hpp"
#include "world/generations.hpp"

namespace sinew {

class JointSet {
public:
    std::uint32_t add(const Joint& joint);
    void remove(std::uint32_t index);
    /// Takes a joint off its bodies and keeps its slot and handle, so that `attach` can put another in its place.
    void detach(std::uint32_t index);
    void attach(std::uint32_t index, const Joint& joint);

    void deactivate(std::uint32_t index);

    /// The joints that broke in the last step.
    [[nodiscard]] const std::vector<JointId>& breaks() const { return breaks_; }
    std::vector<JointId>& breaks() { return breaks_; }

    /// With the empty slots, which have no bodies.
    [[nodiscard]] std::span<const Joint> all() const { return joints_; }
    /// Through these, a joint's bodies, `collide` and `inactive` must not be changed.
    std::span<Joint> all() { return joints_; }
    Joint& operator[](std::uint32_t index) { return joints_[index]; }
    const Joint& operator[](std::uint32_t index) const { return joints_[index]; }

    [[nodiscard]] std::span<const std::uint32_t> jointsOn(std::uint32_t body) const {
        return body < jointsOn_.size() ? jointsOn_[body] : std::span<const std::uint32_t>();
    }
    [[nodiscard]] bool preventsCollision(std::uint32_t a, std::uint32_t b) const;
    /// It rises whenever a joint comes, goes or is deactivated.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// Only a joint of the public API has a definition, and with it a handle. Links and targets have none.
    [[nodiscard]] const JointDef* definition(std::uint32_t index) const { return handles_[index].def.get(); }
    JointId define(std::uint32_t index, const JointDef& def);
    [[nodiscard]] JointId idOf(std::uint32_t index) const { return {index, handles_[index].generation}; }
    [[nodiscard]] bool contains(JointId id) const;

    [[nodiscard]] std::size_t bytes() const;
    /// Each slot is in use or free, and each body lists exactly the joints that are on it.
    [[nodiscard]] bool isValid() const;

private:
    struct Handle {
        std::uint32_t generation = 0;
        std::shared_ptr<const JointDef> def{};
    };

    std::vector<Joint> joints_;
    std::vector<Handle> handles_;
    std::vector<std::vector<std::uint32_t>> jointsOn_;  ///< For each body, as far as the last that has had one.
    std::vector<JointId> breaks_;
    FreeList free_;
    GenerationSource generations_;
    std::uint64_t revision_ = 0;
};

}  // namespace sinew
