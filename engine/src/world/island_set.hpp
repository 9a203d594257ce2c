// Owns which bodies are awake, and the islands that are asleep.
//
// The islands of awake bodies are found anew in each step (solver/island_builder.hpp). One that falls asleep is kept
// here as a circular list of its bodies, so that waking any of them wakes them all.
#pragma once

#include "world/body_set.hpp"
#include "world/joint_set.hpp"

namespace sinew {

class IslandSet {
public:
    /// For a body that was added or removed, or whose motion type has changed, or a kinematic one that has started or
    /// stopped. It must not be asleep.
    void classify(std::uint32_t index, const Body& body);

    /// A static body is never awake, nor a kinematic one that stands still.
    [[nodiscard]] bool isAwake(std::uint32_t body) const {
        return states_[body] == State::Awake || states_[body] == State::Kinematic;
    }
    [[nodiscard]] bool isAsleep(std::uint32_t body) const { return states_[body] == State::Asleep; }

    /// Wakes a dynamic body's whole island, and restarts the body's timer. It ignores others, and `kNoIndex`.
    void wake(std::uint32_t body);
    /// The bodies must be a whole island.
    void sleep(std::span<const std::uint32_t> island, BodySet& bodies);
    /// s for which a body has been slow enough to sleep.
    float& slowTime(std::uint32_t body) { return slowTimes_[body]; }

    /// Rebuilds the lists below if a body or joint has woken, slept, come or gone. Returns whether one had.
    bool updateAwakeLists(const JointSet& joints);
    /// Rising; moving kinematic bodies too.
    [[nodiscard]] std::span<const std::uint32_t> awakeBodies() const { return awakeBodies_; }
    [[nodiscard]] std::span<const std::uint32_t> awakeKinematics() const { return awakeKinematics_; }
    /// Those on an awake dynamic body.
    [[nodiscard]] std::span<const std::uint32_t> awakeJoints() const { return awakeJoints_; }

    [[nodiscard]] std::size_t bytes() const;
    /// Each body's state fits its motion type, the sleepers form closed rings, and no joint joins a sleeper to an
    /// awake dynamic body.
    [[nodiscard]] bool isValid(const BodySet& bodies, const JointSet& joints) const;

private:
    enum class State : std::uint8_t { Fixed, Kinematic, Awake, Asleep };

    static State stateFor(const Body& body);
    [[nodiscard]] bool isSimulated(std::uint32_t body) const {
        return body != kNoIndex && states_[body] == State::Awake;
    }

    std::vector<State> states_;
    std::vector<std::uint32_t> nextAsleep_;
    std::vector<float> slowTimes_;
    std::vector<std::uint32_t> awakeBodies_;
    std::vector<std::uint32_t> awakeKinematics_;
    std::vector<std::uint32_t> awakeJoints_;
    bool listsStale_ = false;
    std::uint64_t jointRevision_ = 0;  ///< When the lists were made.
};

}  // namespace sinew
