// The links of a rope or cloth, arranged in threads.
#pragma once

#include <sinew/body.hpp>

#include "deformable/block_schedule.hpp"
#include "deformable/link_kernels.hpp"

namespace sinew {

class Links {
public:
    Links() = default;
    /// Each link has its length. `minLength` (m) is the least that one counts for.
    Links(std::span<const Link> links, std::size_t nodeCount, double minLength);

    /// For nodes that were placed from outside: errors are taken up slowly, and so give no great speed.
    void follow(const Nodes& nodes);
    /// Drops their tensions.
    void forget();
    void beginStep(const Nodes& nodes);
    void warmStart(Nodes& nodes, float time, ParallelFor loops);
    void solve(Nodes& nodes, float time, ParallelFor loops);

    /// Hz: the substep rate that their last tensions need.
    [[nodiscard]] float neededRate() const { return neededRate_; }
    [[nodiscard]] std::size_t batchCount() const { return batches_.size(); }

private:
    std::vector<LinkBatch> batches_;
    BlockSchedule schedule_;    ///< Each block is eight threads.
    std::vector<float> rates_;  ///< For each block.
    float minLength_ = 0;
    float neededRate_ = 0;
};

}  // namespace sinew
