// Any bytes are either refused as an OBJ file, or make bodies of each kind that step to a finite state.
#include <sinew/internal/shapes.hpp>

#include "fuzz/simulate.hpp"
#include "io/text_file.hpp"
#include "support/temp_folder.hpp"

namespace {

/// Whether the file might refer to a material outside its own folder.
bool leavesFolder(const std::string& bytes) {
    const std::string text = sinew::lowerCase(sinew::decodedText(bytes));
    return text.find("mtllib") != std::string::npos && text.find_first_of("/\\") != std::string::npos;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
    using namespace sinew;
    static const test::TempFolder folder;
    const std::string bytes(data, data + size);
    if (leavesFolder(bytes)) return -1;

    const Shape shape = loadMesh(folder.write("fuzzed.obj", bytes));
    surfaceOf(shape);
    const Aabb bounds = boundsOf(shape);
    const Vec3 rise{0, 0.9 * (bounds.high.y - bounds.low.y), 0};
    test::simulate(
        {.bodies = {{{.type = BodyType::Static, .shape = shape}},
                    {{.type = BodyType::Rigid, .shape = shape, .position = rise}},
                    {{.type = BodyType::Skeleton, .shape = shape, .position = 2.0 * rise, .softness = 0.5}}}});
    return 0;
} catch (const sinew::Error&) {
    return 0;
}
