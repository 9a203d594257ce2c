// Any text is either refused as a scene, or steps to a finite state.
#include <sstream>

#include "fuzz/simulate.hpp"
#include "io/scene_reader.hpp"

namespace {

/// With no slashes, a scene can name only the files beside it. Comment lines go first, so that the seeds stay valid.
std::string confined(const std::string& text) {
    std::istringstream lines(text);
    std::string kept;
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with("//")) kept.append(line).append("\n");
    }
    std::erase_if(kept, [](char c) { return c == '/' || c == '\\'; });
    return kept;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
    const char* path = SINEW_SOURCE_DIR "/tests/engine/io/format1/fuzzed.json";
    sinew::test::simulate(sinew::parseScene(confined({data, data + size}), path));
    return 0;
} catch (const sinew::Error&) {
    return 0;
}
