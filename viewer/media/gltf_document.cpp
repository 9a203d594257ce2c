#include "media/gltf_document.hpp"

#include <algorithm>
#include <bit>
#include <sinew/error.hpp>

namespace sinew::viewer {
namespace {

// glTF's names for these are OpenGL's numbers.
constexpr int kArrayBuffer = 34962;
constexpr int kElementArrayBuffer = 34963;
constexpr int kUnsignedInt = 5125;
constexpr int kFloat = 5126;

static_assert(std::endian::native == std::endian::little, "numbers are written as they are in memory");

std::string objectText(const GltfDocument::Fill& fill) {
    JsonWriter json;
    json.object([&] { fill(json); });
    return std::move(json.buffer());
}

std::string wordOf(std::uint64_t number) {
    const auto bytes = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(number));
    return {bytes.begin(), bytes.end()};
}

}  // namespace

GltfDocument::Index GltfDocument::addText(std::string_view list, const std::string& text) {
    List& own = lists_[list];
    own.text.append(own.count > 0 ? "," : "").append(text);
    return own.count++;
}

GltfDocument::Index GltfDocument::add(std::string_view list, const Fill& fill) {
    return addText(list, objectText(fill));
}

GltfDocument::Index GltfDocument::addOnce(std::string_view list, const Fill& fill) {
    const std::string text = objectText(fill);
    const auto [entry, isNew] = lists_[list].known.try_emplace(text);
    if (isNew) entry->second = addText(list, text);
    return entry->second;
}

GltfDocument::Index GltfDocument::addVertexData(std::span<const float> numbers, int width) {
    const auto stride = static_cast<std::size_t>(width);
    std::vector<float> low(numbers.begin(), numbers.begin() + width);
    std::vector<float> high = low;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        low[i % stride] = std::min(low[i % stride], numbers[i]);
        high[i % stride] = std::max(high[i % stride], numbers[i]);
    }
    return addAccessor(addView([&] { append(std::as_bytes(numbers)); }, kArrayBuffer), numbers.size() / stride, width,
                       low, high);
}

GltfDocument::Index GltfDocument::addIndices(std::span<const std::uint32_t> indices) {
    const Index view = addView([&] { append(std::as_bytes(indices)); }, kElementArrayBuffer);
    return add("accessors", [&](JsonWriter& json) {
        json.key("bufferView").whole(view);
        json.key("componentType").whole(kUnsignedInt);
        json.key("count").whole(indices.size());
        json.key("type").text("SCALAR");
    });
}

GltfDocument::Index GltfDocument::addView(const std::function<void()>& write, int target) {
    const std::uint64_t start = size_;
    write();
    const std::uint64_t length = size_ - start;
    constexpr std::array<std::byte, 3> kPadding{};
    append(std::span(kPadding).first((4 - size_ % 4) % 4));
    return add("bufferViews", [&](JsonWriter& json) {
        json.key("buffer").whole(0);
        json.key("byteOffset").whole(start);
        json.key("byteLength").whole(length);
        if (target != 0) json.key("target").number(target);
    });
}

void GltfDocument::append(std::span<const std::byte> bytes) {
    if (bytes.empty()) return;
    requireRoom(bytes.size());
    binary_.append({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    size_ += bytes.size();
}

GltfDocument::Index GltfDocument::addAccessor(Index view, std::size_t count, int width, std::span<const float> low,
                                              std::span<const float> high) {
    return add("accessors", [&](JsonWriter& json) {
        json.key("bufferView").whole(view);
        json.key("componentType").whole(kFloat);
        json.key("count").whole(count);
        json.key("type").text(width == 1 ? "SCALAR" : "VEC" + std::to_string(width));
        if (low.empty()) return;
        json.key("min").array(low, [&](float number) { json.number(number); });
        json.key("max").array(high, [&](float number) { json.number(number); });
    });
}

void GltfDocument::requireRoom(std::uint64_t bytes) const {
    if (size_ + bytes > std::numeric_limits<std::uint32_t>::max())
        throw Error("the recording would be over 4 GB, which is the most that a GLB file holds; record fewer steps");
}

void GltfDocument::write(const std::filesystem::path& path) {
    if (size_ > 0) add("buffers", [&](JsonWriter& json) { json.key("byteLength").whole(size_); });
    std::string json = R"({"asset":{"version":"2.0","generator":"Sinew"},"scene":0)";
    for (const auto& [name, list] : lists_) json.append(",\"").append(name).append("\":[").append(list.text) += ']';
    json += '}';
    json.append((4 - json.size() % 4) % 4, ' ');
    const std::uint64_t headers = size_ > 0 ? 28 : 20;
    requireRoom(headers + json.size());

    OutputFile file(path);
    file.write("glTF" + wordOf(2) + wordOf(headers + json.size() + size_) + wordOf(json.size()) + "JSON");
    file.write(json);
    if (size_ > 0) file.write(wordOf(size_) + "BIN" + '\0');
    binary_.copyTo(file);
    file.commit();
}

}  // namespace sinew::viewer
