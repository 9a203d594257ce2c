// A page cannot start a program, so it refuses every clip.
#include "media/clip_writer.hpp"

#include <sinew/error.hpp>

namespace sinew::viewer {

ClipWriter::ClipWriter(std::filesystem::path path, int /*width*/, int /*height*/, double /*rate*/)
    : path_(std::move(path)) {
    throw Error("A clip needs the program ffmpeg, which a page cannot run. Export a .glb recording instead.");
}

ClipWriter::~ClipWriter() = default;
void ClipWriter::add(const Image& /*frame*/) {}
void ClipWriter::finish() {}

}  // namespace sinew::viewer
