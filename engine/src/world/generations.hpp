// What tells a handle from every other that has had its index, in any world and before or after a snapshot.
#pragma once

#include <atomic>
#include <cstdint>

namespace sinew {

/// Draws on one count for the whole process. No result of a simulation may depend on the values.
class GenerationSource {
public:
    /// Never 0. It repeats only after 2³² draws.
    [[nodiscard]] std::uint32_t next() const {
        if (fixed_ != 0) return fixed_;
        const std::uint32_t drawn = ++*count_;
        return drawn != 0 ? drawn : ++*count_;
    }
    /// Makes `next` return `generation`, or with 0 draw again.
    void fix(std::uint32_t generation) { fixed_ = generation; }

private:
    static std::atomic<std::uint32_t>& processCount();

    /// A plugin may hold a second copy of the library. A world that is passed to it keeps to the count that it began
    /// on.
    std::atomic<std::uint32_t>* count_ = &processCount();
    std::uint32_t fixed_ = 0;
};

}  // namespace sinew
