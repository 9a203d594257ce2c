// A GLB file in the making. Its JSON is in memory, and its binary data in a temporary file. Failures throw `Error`.
#pragma once

#include <functional>
#include <map>
#include <sinew/internal/json_writer.hpp>
#include <sinew/internal/whole_file.hpp>

namespace sinew::viewer {

class GltfDocument {
public:
    /// An entry of one of its lists, by its place there.
    using Index = std::size_t;
    using Fill = std::function<void(JsonWriter&)>;

    /// Adds an object, whose keys `fill` writes, to a list such as "nodes".
    Index add(std::string_view list, const Fill& fill);
    /// Likewise, unless the list has such an object.
    Index addOnce(std::string_view list, const Fill& fill);

    /// Each returns an accessor.
    Index addVertexData(std::span<const float> numbers, int width);
    Index addIndices(std::span<const std::uint32_t> indices);

    /// Returns a buffer view of what `write` passes to `append`, for which nothing else may be added meanwhile.
    Index addView(const std::function<void()>& write, int target = 0);
    void append(std::span<const std::byte> bytes);
    /// Of `count` vectors of floats. `low` and `high` may be empty.
    Index addAccessor(Index view, std::size_t count, int width, std::span<const float> low = {},
                      std::span<const float> high = {});

    /// Throws if the file would be over GLB's limit with this many more bytes.
    void requireRoom(std::uint64_t bytes) const;
    void write(const std::filesystem::path& path);

private:
    struct List {
        std::string text{};
        Index count = 0;
        std::map<std::string, Index> known{};
    };

    Index addText(std::string_view list, const std::string& text);

    std::map<std::string_view, List> lists_;
    ScratchFile binary_;
    std::uint64_t size_ = 0;
};

}  // namespace sinew::viewer
