// The broad phase: finds the pairs of bodies that may touch.
//
// Each body has a proxy in an AABB tree, with a fat AABB that leaves it room to move. Nothing is done until it leaves
// that box. It then gets a new one and goes into the move buffer, and only the bodies there query the trees.
// Sensors have a tree of their own and no pairs, so whatever searches the other two passes them by.
#pragma once

#include "world/block_lists.hpp"
#include "world/body_set.hpp"
#include "world/speculation.hpp"

namespace sinew {

class BroadPhase {
public:
    /// It and the updates also have `bodies` predict the motion.
    void insert(std::uint32_t body, BodySet& bodies, const Speculation& speculation);
    /// For a body whose pose or velocity has changed.
    void update(std::uint32_t body, BodySet& bodies, const Speculation& speculation);
    void updateAll(std::span<const std::uint32_t> moved, BodySet& bodies, const Speculation& speculation,
                   ThreadPool& pool, BlockLists<std::uint32_t>& scratch);
    /// Within a step: the body's box only grows, so that no pair parts.
    void extend(std::uint32_t body, BodySet& bodies, const Speculation& speculation);
    /// Likewise, to take in `box`.
    void extend(std::uint32_t body, const Aabb& box);
    void remove(std::uint32_t body);

    /// Lists the pairs whose fat AABBs have begun to overlap since the last call, and that `accept(a, b)`.
    template <class Accept>
    void findNewPairs(ThreadPool& pool, BlockLists<BodyPair>& found, const Accept& accept);
    /// For a body whose pairs have all been dropped: they will be found again.
    void forgetPairs(std::uint32_t body);
    /// Whether the boxes overlapped at the last `findNewPairs`. Two bodies that may collide have a pair exactly if so,
    /// which is why no hash table of pairs is needed.
    [[nodiscard]] bool arePaired(std::uint32_t a, std::uint32_t b) const {
        return overlap(pairedAabbs_[a], pairedAabbs_[b]);
    }
    /// Whether the body is in the move buffer.
    [[nodiscard]] bool hasMoved(std::uint32_t body) const { return flags_[body].moved; }
    /// Once the pairs that no longer overlap have been dropped.
    void clearMoveBuffer();

    [[nodiscard]] const FloatAabb& fatAabb(std::uint32_t body) const { return fatAabbs_[body]; }
    [[nodiscard]] const AabbTree& staticTree() const { return staticTree_; }
    /// Of the kinematic and dynamic bodies.
    [[nodiscard]] const AabbTree& dynamicTree() const { return dynamicTree_; }
    [[nodiscard]] const AabbTree& sensorTree() const { return sensorTree_; }
    [[nodiscard]] bool hasSensors() const { return sensorCount_ > 0; }
    [[nodiscard]] bool hasKinematicBodies() const { return kinematicCount_ > 0; }

    [[nodiscard]] std::size_t bytes() const;
    /// Each body has its box in the right tree, and is in the move buffer if that box is new.
    [[nodiscard]] bool isValid(const BodySet& bodies) const;

private:
    struct ProxyFlags {
        bool isStatic = false;
        bool isKinematic = false;
        bool isSensor = false;
        bool moved = false;
    };

    AabbTree& treeOf(std::uint32_t body) { return this->*treeFor(flags_[body]); }
    static AabbTree BroadPhase::* treeFor(const ProxyFlags& flags);
    bool refit(std::uint32_t index, BodySet& bodies, const Speculation& speculation);
    bool replaceAabb(std::uint32_t index, const Aabb& needed, const Aabb& ahead, double radius);
    void moveProxy(std::uint32_t body);
    void bufferMove(std::uint32_t body);

    AabbTree dynamicTree_, staticTree_, sensorTree_;
    std::vector<FloatAabb> fatAabbs_;     ///< For each body; empty for an empty slot.
    std::vector<FloatAabb> pairedAabbs_;  ///< As those were at the last `findNewPairs`.
    std::vector<ProxyFlags> flags_;
    std::vector<std::uint32_t> moveBuffer_;
    std::size_t kinematicCount_ = 0;  ///< Not of sensors.
    std::size_t sensorCount_ = 0;
};

template <class Accept>
void BroadPhase::findNewPairs(ThreadPool& pool, BlockLists<BodyPair>& found, const Accept& accept) {
    dynamicTree_.flush();
    staticTree_.flush();
    sensorTree_.flush();
    found.fill(pool, moveBuffer_.size(), 32, [&](std::size_t i, std::vector<BodyPair>& list, std::size_t) {
        const std::uint32_t a = moveBuffer_[i];
        if (flags_[a].isSensor) return;
        const auto consider = [&](std::uint32_t b) {
            // When both have moved, the lower finds the pair.
            if (arePaired(a, b) || (b <= a && hasMoved(b))) return;
            if (accept(a, b)) list.push_back({a, b});
        };
        dynamicTree_.query(fatAabbs_[a], consider);
        if (!flags_[a].isStatic) staticTree_.query(fatAabbs_[a], consider);
    });
    for (const std::uint32_t body : moveBuffer_) pairedAabbs_[body] = fatAabbs_[body];
}

}  // namespace sinew
