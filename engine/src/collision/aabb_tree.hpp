// A dynamic AABB tree: a bounding volume hierarchy whose leaves can be added, moved and removed.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <sinew/internal/vectors.hpp>
#include <vector>

namespace sinew {

/// A box in single precision, which halves the memory that a search reads.
struct FloatAabb {
    glm::vec3 low{std::numeric_limits<float>::infinity()};
    glm::vec3 high{-std::numeric_limits<float>::infinity()};
    friend bool operator==(const FloatAabb&, const FloatAabb&) = default;
};

/// Rounds outward.
inline FloatAabb toFloatAabb(const Aabb& box) {
    constexpr double kRounding = std::numeric_limits<float>::epsilon();
    return {.low = box.low - magnitudes(box.low) * kRounding, .high = box.high + magnitudes(box.high) * kRounding};
}
inline Aabb toAabb(const FloatAabb& box) { return {.low = box.low, .high = box.high}; }
/// All six comparisons at once.
inline bool overlap(const FloatAabb& a, const FloatAabb& b) {
    using Floats = float __attribute__((vector_size(16)));
    const auto fourFrom = [](const FloatAabb& box, std::size_t first) {
        Floats values;
        std::memcpy(&values, reinterpret_cast<const std::byte*>(&box) + first * sizeof(float), sizeof(values));
        return values;
    };
    const auto isNotAbove = [&](const FloatAabb& one, const FloatAabb& other) {
        const Floats low = fourFrom(one, 0);
        const Floats high = fourFrom(other, 2);
        return __builtin_shufflevector(low, low, 0, 1, 2, 2) <= __builtin_shufflevector(high, high, 1, 2, 3, 3);
    };
    using Halves = std::int64_t __attribute__((vector_size(16)));
    const auto holds = std::bit_cast<Halves>(isNotAbove(a, b) & isNotAbove(b, a));
    return (holds[0] & holds[1]) == -1;
}

/// Holds a box for each of some small integers, and finds those that a box or a cast meets.
///
/// A moved leaf only refits its ancestors, which is quick but slowly degrades the tree; `flush` rebuilds it when enough
/// has changed. New leaves wait in a list until then, so that adding many at once costs one build.
class AabbTree {
public:
    void insert(std::uint32_t item, const FloatAabb& box);
    void remove(std::uint32_t item);
    void move(std::uint32_t item, const FloatAabb& box);
    /// Inserts the pending leaves, or rebuilds. Queries are right without it, but slow.
    void flush();

    [[nodiscard]] bool holds(std::uint32_t item, const FloatAabb& box) const {
        return item < leafOf_.size() && leafOf_[item] != kNone && nodes_[leafOf_[item]].box == box;
    }
    [[nodiscard]] std::size_t bytes() const { return nodes_.size() * (sizeof(Node) + 2 * sizeof(std::uint32_t)); }

    /// Calls `visit(item)` for each box that overlaps `box`.
    template <class Visit>
    void query(const FloatAabb& box, Visit visit) const {
        search([box](const FloatAabb& other) { return overlap(box, other); }, visit);
    }

    /// Calls `visit(item)` for each box that `box` meets within `maxDistance` along `direction`. The visitor may
    /// shorten `maxDistance` as it finds hits.
    template <class Visit>
    void cast(const Aabb& box, const Vec3& direction, const double& maxDistance, Visit visit) const {
        search([&](const FloatAabb& other) { return sweepHits(box, direction, maxDistance, toAabb(other)); }, visit);
    }

    /// Calls `visit(box, level, isLeaf)` for every node.
    template <class Visit>
    void forEachNode(Visit visit) const {
        if (root_ != kNone) walk(root_, 0, visit);
        for (const std::uint32_t leaf : pendingLeaves_) visit(nodes_[leaf].box, 0, true);
    }

    /// The slab test: whether `box`, moved up to `maxDistance` along `direction`, meets `other`.
    static bool sweepHits(const Aabb& box, const Vec3& direction, double maxDistance, const Aabb& other);

private:
    static constexpr std::uint32_t kNone = ~0U;
    /// A build leaves at least an eighth on each side, so it stays within this depth for 2^24 leaves.
    static constexpr std::size_t kMaxDepth = 128;

    struct Node {
        FloatAabb box{};
        std::uint32_t left = kNone;  ///< `kNone` in a leaf, whose `right` is its item.
        std::uint32_t right = kNone;
    };
    struct BuildLeaf {
        glm::vec3 middle;
        std::uint32_t leaf;
    };

    template <class Test, class Visit>
    void search(Test test, Visit visit) const {
        for (const std::uint32_t leaf : pendingLeaves_) {
            if (test(nodes_[leaf].box)) visit(nodes_[leaf].right);
        }
        if (root_ == kNone || !test(nodes_[root_].box)) return;
        std::array<std::uint32_t, kMaxDepth + 2> stack;
        std::size_t size = 0;
        stack[size++] = root_;
        while (size > 0) {
            const Node& node = nodes_[stack[--size]];
            if (node.left == kNone) {
                visit(node.right);
                continue;
            }
            // Pushing without a branch: which children overlap cannot be predicted.
            stack[size] = node.right;
            size += test(nodes_[node.right].box) ? 1 : 0;
            stack[size] = node.left;
            size += test(nodes_[node.left].box) ? 1 : 0;
        }
    }

    template <class Visit>
    void walk(std::uint32_t index, int level, Visit& visit) const {
        const Node& node = nodes_[index];
        visit(node.box, level, node.left == kNone);
        if (node.left == kNone) return;
        walk(node.left, level + 1, visit);
        walk(node.right, level + 1, visit);
    }

    std::uint32_t allocate();
    std::uint32_t join(std::uint32_t left, std::uint32_t right);
    void replace(std::uint32_t parent, std::uint32_t child, std::uint32_t with);
    void refit(std::uint32_t index);
    bool attach(std::uint32_t leaf);
    void rebuild();
    std::uint32_t build(BuildLeaf* first, BuildLeaf* last);

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> parents_;
    std::vector<std::uint32_t> leafOf_;
    std::vector<std::uint32_t> freeNodes_;
    std::vector<std::uint32_t> pendingLeaves_;
    std::vector<BuildLeaf> buildLeaves_;
    std::uint32_t root_ = kNone;
    std::size_t leafCount_ = 0;
    std::size_t changes_ = 0;  ///< Since the last build.
};

}  // namespace sinew
