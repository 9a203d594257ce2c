// Any bytes are either refused by the reader of STL, PLY or 3MF, or make a surface.
#include <sinew/error.hpp>
#include <sinew/internal/shapes.hpp>

#include "io/zip.hpp"
#include "support/temp_folder.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
    using namespace sinew;
    static const test::TempFolder folder;
    const std::string bytes(data, data + size);
    if (bytes.starts_with('<')) {
        // A checksum would stop most changes from reaching the XML, so that is what is fuzzed.
        surfaceOf(loadMesh(folder.write("fuzzed.3mf", zipped({{"3D/3dmodel.model", bytes}}))));
    } else if (!bytes.starts_with("ply")) {
        surfaceOf(loadMesh(folder.write("fuzzed.stl", bytes)));
    } else if (bytes.find_first_of("/\\") == std::string::npos) {  // It can then name no texture outside its folder.
        surfaceOf(loadMesh(folder.write("fuzzed.ply", bytes)));
    }
    return 0;
} catch (const sinew::Error&) {
    return 0;
}
