#include "world/island_set.hpp"

#include <cassert>
#include <utility>

namespace sinew {

IslandSet::State IslandSet::stateFor(const Body& body) {
    if (body.isDynamic()) return State::Awake;
    const bool moves = body.velocity != Vec3{0} || body.angularVelocity != Vec3{0};
    return body.motionType == MotionType::Kinematic && moves ? State::Kinematic : State::Fixed;
}

void IslandSet::classify(std::uint32_t index, const Body& body) {
    if (index >= states_.size()) {
        states_.resize(index + 1, State::Fixed);
        nextAsleep_.resize(index + 1);
        slowTimes_.resize(index + 1);
    }
    assert(!isAsleep(index));
    states_[index] = stateFor(body);
    slowTimes_[index] = 0;
    listsStale_ = true;
}

void IslandSet::wake(std::uint32_t body) {
    if (body == kNoIndex) return;
    slowTimes_[body] = 0;
    for (; isAsleep(body); body = nextAsleep_[body]) {
        states_[body] = State::Awake;
        slowTimes_[body] = 0;
        listsStale_ = true;
    }
}

void IslandSet::sleep(std::span<const std::uint32_t> island, BodySet& bodies) {
    std::uint32_t previous = island.back();
    for (const std::uint32_t body : island) {
        assert(states_[body] == State::Awake);
        states_[body] = State::Asleep;
        nextAsleep_[body] = std::exchange(previous, body);
        bodies.stop(body);
    }
    listsStale_ = true;
}

bool IslandSet::updateAwakeLists(const JointSet& joints) {
    if (!listsStale_ && jointRevision_ == joints.revision()) return false;
    awakeBodies_.clear();
    awakeKinematics_.clear();
    for (std::uint32_t body = 0; body < states_.size(); ++body) {
        if (isAwake(body)) awakeBodies_.push_back(body);
        if (states_[body] == State::Kinematic) awakeKinematics_.push_back(body);
    }
    awakeJoints_.clear();
    for (std::uint32_t joint = 0; joint < joints.all().size(); ++joint) {
        if (!joints[joint].inactive && (isSimulated(joints[joint].a) || isSimulated(joints[joint].b)))
            awakeJoints_.push_back(joint);
    }
    listsStale_ = false;
    jointRevision_ = joints.revision();
    return true;
}

std::size_t IslandSet::bytes() const {
    return states_.size() * (sizeof(State) + sizeof(float) + sizeof(std::uint32_t)) +
           (awakeBodies_.size() + awakeJoints_.size()) * sizeof(std::uint32_t);
}

bool IslandSet::isValid(const BodySet& bodies, const JointSet& joints) const {
    if (states_.size() != bodies.size()) return false;
    // Rings are a permutation of the sleepers, which keeps the sum of any function of their indices.
    std::uint64_t sumOfSquares = 0;
    for (std::uint32_t body = 0; body < states_.size(); ++body) {
        if ((isAsleep(body) ? State::Awake : states_[body]) != stateFor(bodies[body])) return false;
        if (!isAsleep(body)) continue;
        const std::uint64_t next = nextAsleep_[body];
        if (!isAsleep(nextAsleep_[body])) return false;
        sumOfSquares += next * next - std::uint64_t{body} * body;
    }
    return sumOfSquares == 0 && std::ranges::none_of(joints.all(), [&](const Joint& joint) {
               return joint.a != kNoIndex && !joint.inactive &&
                      ((isAsleep(joint.a) && isSimulated(joint.b)) || (isSimulated(joint.a) && isAsleep(joint.b)));
           });
}

}  // namespace sinew
