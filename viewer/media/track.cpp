#include "media/track.hpp"

#include <algorithm>
#include <cstring>

namespace sinew::viewer {
namespace {

constexpr std::size_t kChunkNumbers = 512;

}  // namespace

void Track::add(float time, std::span<const float> value) {
    if (keys_ == 0) {
        first_.assign(value.begin(), value.end());
        last_ = first_;
        firstTime_ = time;
        addKey(time);
    } else if (time > lastTime_ && !std::ranges::equal(value, last_)) {
        if (lastTime_ > keyTime_) addKey(lastTime_);
        last_.assign(value.begin(), value.end());
        varies_ = true;
        addKey(time);
    }
    lastTime_ = time;
}

void Track::close() {
    if (lastTime_ > keyTime_) addKey(lastTime_);
    flush();
    pending_.shrink_to_fit();
}

void Track::addKey(float time) {
    pending_.push_back(time);
    pending_.insert(pending_.end(), last_.begin(), last_.end());
    keyTime_ = time;
    ++keys_;
    if (pending_.size() + 1 + width_ > kChunkNumbers) flush();
}

void Track::flush() {
    if (pending_.empty()) return;
    const std::size_t size = pending_.size() * sizeof(float);
    chunks_.push_back({spool_->append({reinterpret_cast<const char*>(pending_.data()), size}), size});
    pending_.clear();
}

Track::Accessors Track::write(GltfDocument& document, std::size_t columns, bool asVectors) const {
    const auto viewOf = [&](std::size_t firstColumn, std::size_t count) {
        return document.addView([&] {
            std::vector<float> numbers;
            for (const auto& [offset, size] : chunks_) {
                const std::string rows = spool_->read(offset, size);
                const std::size_t rowSize = (1 + width_) * sizeof(float);
                numbers.resize(size / rowSize * count);
                for (std::size_t row = 0; row < size / rowSize; ++row)
                    std::memcpy(&numbers[row * count], &rows[row * rowSize + firstColumn * sizeof(float)],
                                count * sizeof(float));
                document.append(std::as_bytes(std::span(numbers)));
            }
        });
    };
    return {document.addAccessor(viewOf(0, 1), keys_, 1, {&firstTime_, 1}, {&keyTime_, 1}),
            document.addAccessor(viewOf(1, columns), asVectors ? keys_ : keys_ * columns,
                                 asVectors ? static_cast<int>(columns) : 1)};
}

}  // namespace sinew::viewer
