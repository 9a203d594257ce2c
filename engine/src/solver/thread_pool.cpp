#include "solver/thread_pool.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <chrono>

namespace sinew {
namespace {

/// A worker stays awake this long after a loop, which bridges the serial parts of a step.
constexpr std::chrono::microseconds kSpinTime{1500};
constexpr std::uint64_t kEndUnit = std::uint64_t{1} << 32;

/// Spins at first, and then offers the core to any thread that has real work.
void backOff(int& spins) {
    if (++spins < 200) {
        hwy::Pause();
    } else {
        std::this_thread::yield();
    }
}

}  // namespace

ThreadPool::ThreadPool(int threads)
    : queues_(threads > 0 ? static_cast<std::size_t>(threads) : std::max(std::thread::hardware_concurrency(), 1U)) {}

ThreadPool::~ThreadPool() {
    stopping_ = true;
    ++generation_;
    generation_.notify_all();
    for (std::thread& worker : workers_) worker.join();
}

void ThreadPool::run(const Loop& loop) {
    loop_ = loop;
    const std::size_t blocks = (loop.count + loop.grain - 1) / loop.grain;
    if (blocks < 2 || size() == 1) {
        for (std::size_t block = 0; block < blocks; ++block) doBlock(block, 0);
        return;
    }
    while (workers_.size() + 1 < size())
        workers_.emplace_back([this, thread = workers_.size() + 1] { workerLoop(thread); });

    unfinished_.store(blocks, std::memory_order_relaxed);
    for (std::size_t thread = 0; thread < size(); ++thread) {
        const std::uint64_t range = blocks * thread / size() + blocks * (thread + 1) / size() * kEndUnit;
        queues_[thread].range.store(range, std::memory_order_release);
    }
    ++generation_;
    generation_.notify_all();
    runBlocks(0);
    for (int spins = 0; unfinished_.load(std::memory_order_acquire) > 0;) backOff(spins);
}

void ThreadPool::doBlock(std::size_t block, std::size_t thread) const {
    loop_.call(loop_.context, block * loop_.grain, std::min((block + 1) * loop_.grain, loop_.count), thread);
}

/// A thread reads the loop only while it holds an unfinished block, so the loop cannot change under it.
void ThreadPool::runBlocks(std::size_t thread) {
    for (std::size_t offset = 0; offset < size(); ++offset) {
        std::atomic<std::uint64_t>& range = queues_[(thread + offset) % size()].range;
        std::size_t done = 0;
        for (std::uint64_t seen = range.load(std::memory_order_relaxed); seen % kEndUnit < seen / kEndUnit;) {
            const std::uint64_t left = offset == 0 ? seen + 1 : seen - kEndUnit;
            if (!range.compare_exchange_weak(seen, left, std::memory_order_acquire, std::memory_order_relaxed))
                continue;
            doBlock(offset == 0 ? seen % kEndUnit : left / kEndUnit, thread);
            ++done;
            seen = left;
        }
        if (done > 0) unfinished_.fetch_sub(done, std::memory_order_release);
    }
}

void ThreadPool::workerLoop(std::size_t thread) {
    for (std::uint32_t seen = generation_; !stopping_; seen = generation_) {
        runBlocks(thread);
        const auto deadline = std::chrono::steady_clock::now() + kSpinTime;
        for (int spins = 0; generation_ == seen; backOff(spins)) {
            if (spins > 200 && std::chrono::steady_clock::now() > deadline) generation_.wait(seen);
        }
    }
}

}  // namespace sinew
