#include "deformable/links.hpp"

#include <sinew/internal/portable_sort.hpp>
#include <sinew/internal/vectors.hpp>
#include <tuple>

#include "geometry/index.hpp"
#include "tuning.hpp"

namespace sinew {
namespace {

/// Threads end at a node with more links than this, since pairing them takes a time of its cube.
constexpr std::size_t kMaxPairedLinks = 16;

/// End 2 i of link i is at its node a, and end 2 i + 1 at b.
std::uint32_t nodeAtEnd(std::span<const Link> links, std::uint32_t end) {
    return end % 2 == 0 ? links[end / 2].a : links[end / 2].b;
}

/// For each end of a link, the end that carries its thread on, or `kNoIndex`. Two links run straight through a node if
/// their far nodes have few other neighbours in common. That needs no positions, so it holds for a crumpled cloth.
std::vector<std::uint32_t> pairLinkEnds(std::span<const Link> links, std::size_t nodeCount) {
    std::vector<std::vector<std::uint32_t>> endsAt(nodeCount);
    for (std::uint32_t end = 0; end < 2 * links.size(); ++end) endsAt[nodeAtEnd(links, end)].push_back(end);
    const auto farNode = [&](std::uint32_t end) { return nodeAtEnd(links, end ^ 1U); };
    const auto areLinked = [&](std::uint32_t a, std::uint32_t b) {
        return std::ranges::any_of(endsAt[a], [&](std::uint32_t end) { return farNode(end) == b; });
    };

    std::vector<std::uint32_t> next(2 * links.size(), kNoIndex);
    std::vector<std::tuple<std::ptrdiff_t, std::uint32_t, std::uint32_t>> choices;
    for (const std::vector<std::uint32_t>& ends : endsAt) {
        if (ends.size() > kMaxPairedLinks) continue;
        choices.clear();
        for (const std::uint32_t first : ends) {
            for (const std::uint32_t second : ends) {
                const auto [a, b] =
                    std::minmax({farNode(first), farNode(second)},
                                [&](std::uint32_t x, std::uint32_t y) { return endsAt[x].size() < endsAt[y].size(); });
                if (first >= second || a == b || endsAt[a].size() > kMaxPairedLinks || areLinked(a, b)) continue;
                const std::ptrdiff_t shared = std::ranges::count_if(endsAt[a], [&, other = b](std::uint32_t end) {
                    return endsAt[farNode(end)].size() <= kMaxPairedLinks && areLinked(farNode(end), other);
                });
                if (ends.size() > 2 || shared == 1) choices.emplace_back(shared, first, second);
            }
        }
        portable::sort(choices);
        for (const auto& [shared, first, second] : choices) {
            if (next[first] != kNoIndex || next[second] != kNoIndex) continue;
            next[first] = second;
            next[second] = first;
        }
    }
    return next;
}

/// Each thread as the ends at which it enters its links. None passes a node twice.
std::vector<std::vector<std::uint32_t>> findThreads(std::span<const Link> links, std::size_t nodeCount) {
    const std::vector<std::uint32_t> next = pairLinkEnds(links, nodeCount);
    std::vector<std::vector<std::uint32_t>> threads;
    std::vector<bool> used(links.size());
    std::vector<std::size_t> lastThreadAt(nodeCount);
    // Those with a free end come first, and what is left is closed loops.
    for (const bool loops : {false, true}) {
        for (std::uint32_t start = 0; start < next.size(); ++start) {
            if (next[start] != kNoIndex && !loops) continue;
            for (std::uint32_t end = start; end != kNoIndex && !used[end / 2]; end = next[end ^ 1U]) {
                const std::uint32_t far = nodeAtEnd(links, end ^ 1U);
                if (end == start || lastThreadAt[far] == threads.size()) threads.emplace_back();
                lastThreadAt[nodeAtEnd(links, end)] = lastThreadAt[far] = threads.size();
                threads.back().push_back(end);
                used[end / 2] = true;
            }
        }
    }
    return threads;
}

/// Sets of up to eight threads that share no node, each with its longest first.
std::vector<std::vector<std::uint32_t>> bundleThreads(std::span<const Link> links, std::size_t nodeCount,
                                                      const std::vector<std::vector<std::uint32_t>>& threads) {
    const auto forEachNode = [&](std::uint32_t thread, const auto& visit) {
        for (const std::uint32_t end : threads[thread]) {
            visit(links[end / 2].a);
            visit(links[end / 2].b);
        }
    };
    std::vector<std::vector<std::uint32_t>> bundles;
    for (std::vector<std::uint32_t>& colour : colourByNodes(threads.size(), nodeCount, forEachNode)) {
        std::ranges::stable_sort(colour, std::greater{}, [&](std::uint32_t thread) { return threads[thread].size(); });
        for (std::size_t i = 0; i < colour.size(); ++i)
            (i % kLanes == 0 ? bundles.emplace_back() : bundles.back()).push_back(colour[i]);
    }
    return bundles;
}

}  // namespace

Links::Links(const BodyDef& particles)
    : places_(particles.tearForce ? particles.links.size() : 0),
      material_{static_cast<float>(particles.radius), static_cast<float>(particles.tearForce.value_or(0)),
                !particles.faces.empty()} {
    const std::span links = particles.links;
    const std::size_t nodeCount = particles.particles.size();
    const std::vector<std::vector<std::uint32_t>> threads = findThreads(links, nodeCount);
    std::vector<IndexRange> blocks;
    for (const std::vector<std::uint32_t>& bundle : bundleThreads(links, nodeCount, threads)) {
        blocks.push_back(
            {static_cast<std::uint32_t>(batches_.size()), static_cast<std::uint32_t>(threads[bundle[0]].size())});
        for (std::size_t i = 0; i < blocks.back().count; ++i) {
            LinkBatch& batch = batches_.emplace_back();
            for (std::size_t lane = 0; lane < kLanes; ++lane) {
                const std::vector<std::uint32_t>& thread = threads[bundle[std::min(lane, bundle.size() - 1)]];
                const bool spare = lane >= bundle.size() || i >= thread.size();
                const std::uint32_t end = spare ? thread.back() : thread[i];
                batch.b[lane] = nodeAtEnd(links, end ^ 1U);
                batch.a[lane] = spare ? batch.b[lane] : nodeAtEnd(links, end);
                batch.length.lane[lane] = spare ? 0 : static_cast<float>(links[end / 2].length.value_or(0));
                if (!spare && particles.tearForce)
                    places_[end / 2] = static_cast<std::uint32_t>((batches_.size() - 1) * kLanes + lane);
            }
        }
    }
    schedule_ = BlockSchedule(blocks, nodeCount, [&](std::uint32_t batch, const auto& visit) {
        std::ranges::for_each(batches_[batch].a, visit);
        std::ranges::for_each(batches_[batch].b, visit);
    });
    rates_.resize(schedule_.size());
}

void Links::follow(const Nodes& nodes) {
    for (LinkBatch& batch : batches_) {
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
            const double length = batch.length.lane[lane];
            const double error = glm::distance(nodes.positions[batch.a[lane]], nodes.positions[batch.b[lane]]) - length;
            batch.distance.lane[lane] = static_cast<float>(length + error);
            // What a load could account for is left to the link.
            const double give = kLinkStrain * length;
            batch.slack.lane[lane] = static_cast<float>(error - std::clamp(error, -give, give));
        }
    }
}

void Links::forget() {
    for (LinkBatch& batch : batches_) batch.tension = {};
    neededRate_ = 0;
}

void Links::takeLoads(const Links& old, std::span<const std::uint32_t> origins) {
    for (std::size_t link = 0; link < places_.size(); ++link) {
        if (origins[link] == kNoIndex) continue;
        const std::uint32_t from = old.places_[origins[link]];
        const std::uint32_t to = places_[link];
        LinkBatch& batch = batches_[to / kLanes];
        batch.tension.lane[to % kLanes] = old.batches_[from / kLanes].tension.lane[from % kLanes];
        // One whose end has been moved keeps the slack that that gave it.
        float& slack = batch.slack.lane[to % kLanes];
        const float before = old.batches_[from / kLanes].slack.lane[from % kLanes];
        if (std::abs(slack - before) < kMaxLinkError * batch.length.lane[to % kLanes]) slack = before;
    }
    neededRate_ = old.neededRate_;
}

std::vector<std::uint32_t> Links::parted() const {
    std::vector<std::uint32_t> found;
    for (std::uint32_t link = 0; link < places_.size(); ++link) {
        if (batches_[places_[link] / kLanes].parted.lane[places_[link] % kLanes] > 0) found.push_back(link);
    }
    return found;
}

void Links::beginStep(const Nodes& nodes) {
    for (LinkBatch& batch : batches_) {
        for (std::size_t lane = 0; lane < kLanes; ++lane)
            batch.startSpan.set(lane, nodes.positions[batch.b[lane]] - nodes.positions[batch.a[lane]]);
    }
}

void Links::warmStart(Nodes& nodes, float time, ParallelFor loops) {
    schedule_.run(loops, [&](std::size_t, IndexRange range) {
        warmStartLinks(std::span(batches_).subspan(range.first, range.count), time, material_, nodes);
    });
}

/// With warm starting, a mode that a sweep multiplies by g goes as zⁿ, where z² - 2 g z + g = 0. That dies away for any
/// g from 0 to 1, but a complex g may flutter. A symmetric sweep has only real ones, and so has one over two colours.
void Links::solve(Nodes& nodes, float time, ParallelFor loops) {
    schedule_.runThereAndBack(loops, [&](std::size_t block, IndexRange range) {
        rates_[block] = solveLinks(std::span(batches_).subspan(range.first, range.count), time, material_, nodes);
    });
    neededRate_ = rates_.empty() ? 0 : std::ranges::max(rates_);
}

}  // namespace sinew
