#include "collision/aabb_tree.hpp"

#include <sinew/internal/portable_sort.hpp>
#include <span>

namespace sinew {
namespace {

/// The tree is rebuilt once its leaves have changed this many times each, on average.
constexpr std::size_t kChangesPerBuild = 2;

FloatAabb merged(const FloatAabb& a, const FloatAabb& b) {
    return {.low = glm::min(a.low, b.low), .high = glm::max(a.high, b.high)};
}

float halfArea(const FloatAabb& box) {
    const glm::vec3 size = box.high - box.low;
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

}  // namespace

void AabbTree::insert(std::uint32_t item, const FloatAabb& box) {
    const std::uint32_t leaf = allocate();
    nodes_[leaf] = {.box = box, .right = item};
    if (item >= leafOf_.size()) leafOf_.resize(item + 1, kNone);
    leafOf_[item] = leaf;
    pendingLeaves_.push_back(leaf);
    ++leafCount_;
    ++changes_;
}

void AabbTree::remove(std::uint32_t item) {
    const std::uint32_t leaf = leafOf_[item];
    const std::uint32_t parent = parents_[leaf];
    if (parent != kNone) {
        const std::uint32_t sibling = nodes_[parent].left == leaf ? nodes_[parent].right : nodes_[parent].left;
        replace(parents_[parent], parent, sibling);
        freeNodes_.push_back(parent);
    } else if (leaf == root_) {
        root_ = kNone;
    } else {
        std::erase(pendingLeaves_, leaf);
    }
    freeNodes_.push_back(leaf);
    leafOf_[item] = kNone;
    --leafCount_;
}

void AabbTree::move(std::uint32_t item, const FloatAabb& box) {
    const std::uint32_t leaf = leafOf_[item];
    // A leaf with no parent is alone or still pending, and taking it out of the pending list would search that list.
    if (parents_[leaf] != kNone && !overlap(nodes_[leaf].box, box)) {
        remove(item);
        insert(item, box);
        return;
    }
    nodes_[leaf].box = box;
    refit(parents_[leaf]);
    ++changes_;
}

void AabbTree::flush() {
    bool degraded = changes_ > kChangesPerBuild * leafCount_ || pendingLeaves_.size() * 8 > leafCount_;
    for (const std::uint32_t leaf : pendingLeaves_) degraded = degraded || !attach(leaf);
    pendingLeaves_.clear();
    if (degraded) rebuild();
}

bool AabbTree::sweepHits(const Aabb& box, const Vec3& direction, double maxDistance, const Aabb& other) {
    double enter = 0;
    double leave = maxDistance;
    for (int axis = 0; axis < 3; ++axis) {
        const double near = other.low[axis] - box.high[axis];
        const double far = other.high[axis] - box.low[axis];
        if (direction[axis] == 0) {
            if (near > 0 || far < 0) return false;
            continue;
        }
        enter = std::max(enter, (direction[axis] > 0 ? near : far) / direction[axis]);
        leave = std::min(leave, (direction[axis] > 0 ? far : near) / direction[axis]);
    }
    return enter <= leave;
}

std::uint32_t AabbTree::allocate() {
    if (freeNodes_.empty()) {
        freeNodes_.push_back(static_cast<std::uint32_t>(nodes_.size()));
        nodes_.emplace_back();
        parents_.emplace_back();
    }
    const std::uint32_t index = freeNodes_.back();
    freeNodes_.pop_back();
    parents_[index] = kNone;
    return index;
}

std::uint32_t AabbTree::join(std::uint32_t left, std::uint32_t right) {
    const std::uint32_t index = allocate();
    nodes_[index] = {.box = merged(nodes_[left].box, nodes_[right].box), .left = left, .right = right};
    parents_[left] = parents_[right] = index;
    return index;
}

void AabbTree::replace(std::uint32_t parent, std::uint32_t child, std::uint32_t with) {
    parents_[with] = parent;
    if (parent == kNone) {
        root_ = with;
        return;
    }
    (nodes_[parent].left == child ? nodes_[parent].left : nodes_[parent].right) = with;
    refit(parent);
}

void AabbTree::refit(std::uint32_t index) {
    for (; index != kNone; index = parents_[index]) {
        Node& node = nodes_[index];
        const FloatAabb box = merged(nodes_[node.left].box, nodes_[node.right].box);
        if (box == node.box) return;
        node.box = box;
    }
}

/// Descends to the sibling whose surface area the leaf enlarges least. False if the tree is too deep there.
bool AabbTree::attach(std::uint32_t leaf) {
    const FloatAabb box = nodes_[leaf].box;
    const auto growth = [&](std::uint32_t index) {
        return halfArea(merged(nodes_[index].box, box)) - halfArea(nodes_[index].box);
    };
    std::uint32_t sibling = root_;
    for (std::size_t depth = 1; nodes_[sibling].left != kNone; ++depth) {
        if (depth >= kMaxDepth) return false;
        const Node& node = nodes_[sibling];
        sibling = growth(node.left) <= growth(node.right) ? node.left : node.right;
    }
    const std::uint32_t parent = parents_[sibling];
    replace(parent, sibling, join(sibling, leaf));
    return true;
}

void AabbTree::rebuild() {
    buildLeaves_.clear();
    for (const std::uint32_t leaf : leafOf_) {
        if (leaf != kNone)
            buildLeaves_.push_back({.middle = nodes_[leaf].box.low + nodes_[leaf].box.high, .leaf = leaf});
    }
    freeNodes_.clear();
    for (auto index = static_cast<std::uint32_t>(nodes_.size()); index-- > 0;) {
        const Node& node = nodes_[index];
        if (node.left != kNone || leafOf_[node.right] != index) freeNodes_.push_back(index);
    }
    root_ = buildLeaves_.empty() ? kNone : build(buildLeaves_.data(), buildLeaves_.data() + buildLeaves_.size());
    if (root_ != kNone) parents_[root_] = kNone;
    changes_ = 0;
}

/// Splits across the middle of the longest axis, or at the median where that would be lopsided.
std::uint32_t AabbTree::build(BuildLeaf* first, BuildLeaf* last) {
    const std::ptrdiff_t count = last - first;
    if (count == 1) return first->leaf;
    FloatAabb spread;
    for (const BuildLeaf& entry : std::span(first, last))
        spread = merged(spread, {.low = entry.middle, .high = entry.middle});
    const glm::vec3 size = spread.high - spread.low;
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : (size.y >= size.z ? 1 : 2);
    const float cut = (spread.low[axis] + spread.high[axis]) / 2;

    BuildLeaf* middle = first;
    for (BuildLeaf& entry : std::span(first, last)) {
        const bool below = entry.middle[axis] < cut;
        std::swap(entry, *middle);
        middle += below ? 1 : 0;
    }
    if (std::min(middle - first, last - middle) * 8 < count) {
        const auto half = static_cast<std::size_t>(count / 2);
        portable::sortPlaces(std::span(first, last), half, half + 1, {},
                             [&](const BuildLeaf& entry) { return entry.middle[axis]; });
        middle = first + half;
    }
    const std::uint32_t left = build(first, middle);
    return join(left, build(middle, last));
}

}  // namespace sinew
