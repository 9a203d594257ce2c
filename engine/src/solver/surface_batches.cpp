#include "solver/surface_batches.hpp"

#include <atomic>
#include <cassert>
#include <utility>

namespace sinew {
namespace {

/// Each such row gets a batch to itself.
constexpr std::uint32_t kOverflowColour = NodeColouring::kOverflow;
/// Within a colour, rows are sorted by their numbers of nodes, and by whether they are loaded.
constexpr std::uint32_t kRowKinds = 32;
constexpr std::size_t kSurfaceBatchesPerBlock = 24;

/// A point with fewer nodes repeats its first. With none, the side is not read.
void setSide(SurfaceBatch::Side& side, std::size_t lane, std::span<const NodeWeight> weights) {
    assert(weights.size() <= side.nodes.size());
    for (std::size_t i = 0; i < side.nodes.size() && !weights.empty(); ++i) {
        side.nodes[i][lane] = weights[i < weights.size() ? i : 0].node;
        side.weights[i].lane[lane] = i < weights.size() ? weights[i].weight : 0;
    }
}

/// Calls `copy(lanes, value)` for each part of a row that solving changes.
template <class Batch, class Row, class Copy>
void forEachState(Batch& batch, Row& row, const Copy& copy) {
    const auto copyVector = [&](auto& lanes, auto& value) {
        copy(lanes.x, value.xyz.x);
        copy(lanes.y, value.xyz.y);
        copy(lanes.z, value.xyz.z);
    };
    copy(batch.force, row.force);
    copy(batch.lastForce, row.lastForce);
    copy(batch.impulse, row.impulse);
    copy(batch.gap, row.gap);
    copy(batch.slack, row.slack);
    copy(batch.impactSpeed, row.impactSpeed);
    copy(batch.rebound, row.rebound);
    copyVector(batch.normal, row.normal);
    copyVector(batch.frictionForce, row.frictionForce);
    copyVector(batch.slip, row.slip);
    copyVector(batch.movement, row.movement);
}

void setLane(SurfaceBatch& batch, std::size_t lane, const SurfaceRow& row) {
    forEachState(batch, row, [&](SlicedLanes& lanes, float value) { lanes.lane[lane] = value; });
    batch.normalMass.lane[lane] = row.normalMass;
    batch.tolerance.lane[lane] = row.tolerance;
    batch.friction.lane[lane] = row.friction;
    batch.frictionMass.lane[lane] = row.frictionMass;
    batch.offset.set(lane, row.offset.xyz);
    batch.reach.lane[lane] = row.reach;
    batch.restitution.lane[lane] = row.restitution;
    batch.turns.lane[lane] = row.turns ? 1 : 0;
    batch.axis.set(lane, row.axis.xyz);
    setSide(batch.a, lane, row.a.weights);
    setSide(batch.b, lane, row.b.weights);
    batch.nodesOfA = std::max(batch.nodesOfA, row.a.weights.size());
    batch.nodesOfB = std::max(batch.nodesOfB, row.b.weights.size());
    batch.anyTurns = batch.anyTurns || row.turns;
    batch.anyBounces = batch.anyBounces || row.restitution > 0 || row.rebound > 0;
}

/// A spare lane reads the nodes of the first, which no other thread is writing, and has no gap to close.
void fillSpareLanes(SurfaceBatch& batch) {
    NodeWeight ofA{batch.a.nodes[0][0]};
    NodeWeight ofB{batch.b.nodes[0][0]};
    const SurfaceRow spare{.a = {{&ofA, 1}}, .b = {{&ofB, batch.nodesOfB > 0 ? 1U : 0U}}};
    for (std::size_t lane = batch.count; lane < kSlicedLanes; ++lane) setLane(batch, lane, spare);
}

}  // namespace

/// The rows that bear a load choose first, and keep their colours. One pass shares a load out by its order, so each
/// change of that order would give a resting heap a jolt.
void SurfaceBatches::colour(std::span<SurfaceRow> rows) {
    const bool isOther = nodes_.b != nullptr && nodes_.b != nodes_.a;
    const std::size_t firstOfB = isOther ? nodes_.a->size() : 0;
    colouring_.reset(nodes_.a->size() + (isOther ? nodes_.b->size() : 0));
    places_.resize(rows.size());
    for (const bool loaded : {true, false}) {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            SurfaceRow& row = rows[i];
            if ((row.force > 0) != loaded) continue;
            const auto forEachNode = [&](const auto& visit) {
                for (const NodeWeight& each : row.a.weights) visit(each.node);
                for (const NodeWeight& each : row.b.weights) visit(firstOfB + each.node);
            };
            const std::uint32_t colour = colouring_.add(forEachNode, loaded ? row.colour % kOverflowColour : 0);
            row.colour = static_cast<std::uint8_t>(colour);
            const auto kind = static_cast<std::uint32_t>(row.a.weights.size() * 4 + row.b.weights.size()) * 2;
            places_[i] = colour * kRowKinds + kind + (loaded ? 1 : 0);
        }
    }
}

/// A counting sort, in which each colour starts a new batch.
void SurfaceBatches::pack(std::span<SurfaceRow> rows, NodePair nodes) {
    nodes_ = nodes;
    colour(rows);
    std::array<std::uint32_t, std::size_t{kOverflowColour + 1} * kRowKinds> starts{};
    const auto widthOf = [](std::uint32_t key) -> std::uint32_t {
        return key / kRowKinds == kOverflowColour ? kSlicedLanes : 1;
    };
    for (const std::uint32_t key : places_) starts[key] += widthOf(key);
    colours_.clear();
    std::uint32_t batchCount = 0;
    for (std::uint32_t colour = 0; colour <= kOverflowColour; ++colour) {
        std::uint32_t place = batchCount * kSlicedLanes;
        for (std::uint32_t& start : std::span(starts).subspan(std::size_t{colour} * kRowKinds, kRowKinds))
            start = std::exchange(place, place + start);
        for (const auto end = static_cast<std::uint32_t>(slicedBatchesFor(place)); batchCount < end;
             batchCount = colours_.back().end())
            colours_.push_back({batchCount, colour == kOverflowColour ? 1 : end - batchCount});
    }

    growTo(batches_, batchCount);
    for (SurfaceBatch& batch : std::span(batches_).first(batchCount)) {
        batch.count = batch.nodesOfA = batch.nodesOfB = 0;
        batch.anyTurns = batch.anyBounces = false;
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::uint32_t key = places_[i];
        places_[i] = std::exchange(starts[key], starts[key] + widthOf(key));
        SurfaceBatch& batch = batches_[places_[i] / kSlicedLanes];
        setLane(batch, places_[i] % kSlicedLanes, rows[i]);
        ++batch.count;
    }
    for (const IndexRange& colour : colours_) fillSpareLanes(batches_[colour.end() - 1]);
}

void SurfaceBatches::unpack(std::span<SurfaceRow> rows) const {
    for (std::size_t i = 0; i < rows.size(); ++i) {
        forEachState(batches_[places_[i] / kSlicedLanes], rows[i],
                     [&](const SlicedLanes& lanes, float& value) { value = lanes.lane[places_[i] % kSlicedLanes]; });
    }
}

template <class Kernel>
void SurfaceBatches::byColour(ParallelFor loops, const Kernel& kernel) {
    for (const IndexRange& colour : colours_) {
        loops.blocks(colour.count, kSurfaceBatchesPerBlock, [&](std::size_t first, std::size_t last) {
            kernel(std::span(batches_).subspan(colour.first + first, last - first));
        });
    }
}

void SurfaceBatches::warmStart(float time, ParallelFor loops) {
    byColour(loops, [&](std::span<SurfaceBatch> batches) { warmStartSurfaces(batches, nodes_, time); });
}

bool SurfaceBatches::solve(float time, ParallelFor loops) {
    std::atomic<bool> disturbed = false;
    byColour(loops, [&](std::span<SurfaceBatch> batches) {
        if (solveSurfaces(batches, nodes_, time)) disturbed.store(true, std::memory_order_relaxed);
    });
    return disturbed;
}

float SurfaceBatches::finish(float time) {
    return finishSurfaces(std::span(batches_).first(colours_.back().end()), time);
}

}  // namespace sinew
