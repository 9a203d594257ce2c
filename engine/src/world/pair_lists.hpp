// Each body's contact pairs, as a doubly linked list. Pairs move about in their array, so a list names them by ids.
#pragma once

#include <vector>

#include "geometry/index.hpp"

namespace sinew {

class PairLists {
public:
    /// Lists a new pair under both its bodies, and returns its id.
    std::uint32_t add(std::uint32_t a, std::uint32_t b) {
        std::uint32_t id = firstFree_;
        if (id == kNoIndex) {
            id = static_cast<std::uint32_t>(indices_.size());
            indices_.emplace_back();
            edges_.resize(edges_.size() + 2);
        } else {
            firstFree_ = indices_[id];
        }
        link(2 * id, a);
        link(2 * id + 1, b);
        return id;
    }
    void remove(std::uint32_t id, std::uint32_t a, std::uint32_t b) {
        unlink(2 * id, a);
        unlink(2 * id + 1, b);
        indices_[id] = firstFree_;
        firstFree_ = id;
    }

    void setIndex(std::uint32_t id, std::size_t index) { indices_[id] = static_cast<std::uint32_t>(index); }
    /// Where the pair is in its array.
    [[nodiscard]] std::size_t indexOf(std::uint32_t id) const { return indices_[id]; }
    /// Calls `visit(index)` for each of the body's pairs.
    template <class Visit>
    void forEachOf(std::uint32_t body, const Visit& visit) const {
        if (body >= heads_.size()) return;
        for (std::uint32_t edge = heads_[body]; edge != kNoIndex; edge = edges_[edge].next) visit(indexOf(edge / 2));
    }

    [[nodiscard]] std::size_t bytes() const {
        return (heads_.size() + indices_.size()) * sizeof(std::uint32_t) + edges_.size() * sizeof(Edge);
    }

private:
    struct Edge {
        std::uint32_t previous = kNoIndex;
        std::uint32_t next = kNoIndex;
    };

    void link(std::uint32_t edge, std::uint32_t body) {
        if (body >= heads_.size()) heads_.resize(body + 1, kNoIndex);
        edges_[edge] = {.next = heads_[body]};
        if (heads_[body] != kNoIndex) edges_[heads_[body]].previous = edge;
        heads_[body] = edge;
    }
    void unlink(std::uint32_t edge, std::uint32_t body) {
        const auto [previous, next] = edges_[edge];
        (previous != kNoIndex ? edges_[previous].next : heads_[body]) = next;
        if (next != kNoIndex) edges_[next].previous = previous;
    }

    std::vector<std::uint32_t> heads_;    ///< An edge, for each body as far as the last that has had a pair.
    std::vector<Edge> edges_;             ///< Two for each id: in A's list, and in B's.
    std::vector<std::uint32_t> indices_;  ///< For each id. A free one has the next free id.
    std::uint32_t firstFree_ = kNoIndex;
};

}  // namespace sinew
