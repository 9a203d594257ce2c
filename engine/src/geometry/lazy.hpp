#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "geometry/float_mode.hpp"

namespace sinew {

/// A value made on first use, by whichever thread asks first. If making it throws, the next use tries again.
/// It does not depend on that thread's floating-point mode.
template <class Value>
class Lazy {
public:
    template <class Make>
    const Value& get(Make make) const {
        if (!ready_.load(std::memory_order_acquire)) {
            const std::scoped_lock lock(mutex_);
            const DefaultFloatMode mode;
            if (!value_) {
                auto made = std::make_unique<Value>(make());
                // A browser has one thread, and no locks. While `make` reports progress, another caller may finish.
                if (!value_) value_ = std::move(made);
            }
            ready_.store(true, std::memory_order_release);
        }
        return *value_;
    }

private:
    mutable std::atomic<bool> ready_ = false;
    mutable std::mutex mutex_;
    mutable std::unique_ptr<Value> value_;
};

}  // namespace sinew
