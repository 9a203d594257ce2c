// The links of a rope or cloth, arranged in threads.
#pragma once

#include <sinew/body.hpp>

#include "deformable/block_schedule.hpp"
#include "deformable/link_kernels.hpp"

namespace sinew {

class Links {
public:
    Links() = default;
    /// Each link has its length. One that is shorter than the radius counts as that long.
    explicit Links(const BodyDef& particles);

    /// For nodes that were placed from outside: errors are taken up slowly, and so give no great speed.
    void follow(const Nodes& nodes);
    /// Drops their tensions.
    void forget();
    /// Takes the tension and slack of the link of `old` that `origins` names for each, unless that is `kNoIndex`.
    void takeLoads(const Links& old, std::span<const std::uint32_t> origins);
    void beginStep(const Nodes& nodes);
    void warmStart(Nodes& nodes, float time, ParallelFor loops);
    void solve(Nodes& nodes, float time, ParallelFor loops);

    /// Hz: the substep rate that their last tensions need.
    [[nodiscard]] float neededRate() const { return neededRate_; }
    /// Those that have torn, rising.
    [[nodiscard]] std::vector<std::uint32_t> parted() const;
    [[nodiscard]] std::size_t batchCount() const { return batches_.size(); }

private:
    std::vector<LinkBatch> batches_;
    BlockSchedule schedule_;             ///< Each block is eight threads.
    std::vector<float> rates_;           ///< For each block.
    std::vector<std::uint32_t> places_;  ///< Of each link that can tear: its batch x `kLanes` + its lane.
    LinkMaterial material_;
    float neededRate_ = 0;
};

}  // namespace sinew
