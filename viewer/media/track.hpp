// The keyframes of one animated value. All but the latest few are in a temporary file.
#pragma once

#include "media/gltf_document.hpp"

namespace sinew::viewer {

class Track {
public:
    /// Each value is `width` numbers.
    Track(ScratchFile& spool, std::size_t width) : spool_(&spool), width_(width) {}

    /// Of a run of equal values, only the first and the last are kept. `time` (s) rises.
    void add(float time, std::span<const float> value);
    /// No more will be added.
    void close();

    [[nodiscard]] bool varies() const { return varies_; }
    [[nodiscard]] std::span<const float> first() const { return first_; }
    [[nodiscard]] std::span<const float> last() const { return last_; }

    struct Accessors {
        GltfDocument::Index times = 0;
        GltfDocument::Index values = 0;
    };
    /// Once it is closed. It takes the first `columns` numbers of each value, as a vector or else one by one.
    Accessors write(GltfDocument& document, std::size_t columns, bool asVectors) const;

private:
    struct Chunk {
        std::uint64_t offset = 0;
        std::size_t size = 0;
    };

    void addKey(float time);
    void flush();

    ScratchFile* spool_;
    std::size_t width_;
    std::vector<Chunk> chunks_;
    std::vector<float> pending_;  ///< Rows of a time and a value.
    std::vector<float> first_;
    std::vector<float> last_;
    std::size_t keys_ = 0;
    float firstTime_ = 0;
    float keyTime_ = 0;   ///< Of the last key.
    float lastTime_ = 0;  ///< Until which `last_` has held.
    bool varies_ = false;
};

}  // namespace sinew::viewer
