// Shares loops among threads.
//
// A large island needs a hundred barriers in a step, each after some microseconds of work, which is finer than
// general task libraries are made for. Here a loop is over as soon as its blocks are, whichever threads did them, so a
// worker that the system has set aside delays only the block that it is running.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <thread>
#include <vector>

namespace sinew {

class ThreadPool {
public:
    /// `threads` counts the caller; 0 is one for each core. Workers start when there is first work to share.
    explicit ThreadPool(int threads);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool();

    [[nodiscard]] std::size_t size() const { return queues_.size(); }

    /// Calls `work(first, last, thread)` on blocks of `grain` items that cover 0 to `count`, and waits for them all.
    /// The blocks are the same for any number of threads. Calls do not nest.
    template <class Work>
    void forEachBlock(std::size_t count, std::size_t grain, const Work& work) {
        const auto call = [](const void* context, std::size_t first, std::size_t last, std::size_t thread) {
            (*static_cast<const Work*>(context))(first, last, thread);
        };
        run({.call = call, .context = &work, .count = count, .grain = grain});
    }

private:
    struct Loop {
        void (*call)(const void* context, std::size_t first, std::size_t last, std::size_t thread) = nullptr;
        const void* context = nullptr;
        std::size_t count = 0;
        std::size_t grain = 1;
    };
    /// A thread's own run of blocks, so that it meets the same memory in each loop. Others steal from its far end.
    struct alignas(64) WorkQueue {
        std::atomic<std::uint64_t> range{0};  ///< The next block, and in the high half one past the last.
    };

    void run(const Loop& loop);
    void doBlock(std::size_t block, std::size_t thread) const;
    void runBlocks(std::size_t thread);
    void workerLoop(std::size_t thread);

    Loop loop_;
    std::vector<WorkQueue> queues_;
    std::vector<std::thread> workers_;
    alignas(64) std::atomic<std::size_t> unfinished_{0};
    alignas(64) std::atomic<std::uint32_t> generation_{0};
    std::atomic<bool> stopping_{false};
};

}  // namespace sinew
