#include "world/joint_set.hpp"

#include <cassert>

namespace sinew {

std::uint32_t JointSet::add(const Joint& joint) {
    const std::uint32_t index = free_.allocate(joints_);
    handles_.resize(joints_.size());
    handles_[index].generation = generations_.next();
    attach(index, joint);
    return index;
}

void JointSet::remove(std::uint32_t index) {
    detach(index);
    handles_[index].def = nullptr;
    free_.release(index);
}

void JointSet::attach(std::uint32_t index, const Joint& joint) {
    assert(joints_[index].b == kNoIndex && joint.b != kNoIndex && joint.a != joint.b);
    joints_[index] = joint;
    for (const std::uint32_t body : {joint.a, joint.b}) {
        if (body == kNoIndex) continue;
        if (body >= jointsOn_.size()) jointsOn_.resize(body + 1);
        jointsOn_[body].push_back(index);
    }
    ++revision_;
}

void JointSet::detach(std::uint32_t index) {
    assert(joints_[index].b != kNoIndex);
    for (const std::uint32_t body : {joints_[index].a, joints_[index].b}) {
        if (body != kNoIndex) std::erase(jointsOn_[body], index);
    }
    joints_[index] = {};
    ++revision_;
}

void JointSet::deactivate(std::uint32_t index) {
    joints_[index].inactive = true;
    ++revision_;
}

bool JointSet::preventsCollision(std::uint32_t a, std::uint32_t b) const {
    const std::span shorter = jointsOn(a).size() < jointsOn(b).size() ? jointsOn(a) : jointsOn(b);
    return std::ranges::any_of(shorter, [&](std::uint32_t index) {
        const Joint& joint = joints_[index];
        return !joint.collide && !joint.inactive && std::minmax(joint.a, joint.b) == std::minmax(a, b);
    });
}

JointId JointSet::define(std::uint32_t index, const JointDef& def) {
    handles_[index].def = std::make_shared<const JointDef>(def);
    return idOf(index);
}

bool JointSet::contains(JointId id) const {
    return id.index < handles_.size() && handles_[id.index].generation == id.generation && handles_[id.index].def;
}

std::size_t JointSet::bytes() const {
    return joints_.size() * (sizeof(Joint) + sizeof(Handle) + 32) +
           jointsOn_.size() * sizeof(decltype(jointsOn_)::value_type);
}

bool JointSet::isValid() const {
    std::size_t used = 0;
    std::size_t ends = 0;
    for (const Joint& joint : joints_) {
        used += joint.b != kNoIndex ? 1 : 0;
        ends += (joint.a != kNoIndex ? 1 : 0) + (joint.b != kNoIndex ? 1 : 0);
    }
    for (std::uint32_t body = 0; body < jointsOn_.size(); ++body) {
        const auto isOnBody = [&](std::uint32_t index) { return joints_[index].a == body || joints_[index].b == body; };
        if (!std::ranges::all_of(jointsOn_[body], isOnBody)) return false;
        ends -= jointsOn_[body].size();
    }
    return ends == 0 && used + free_.size() == joints_.size();
}

}  // namespace sinew
