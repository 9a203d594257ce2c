// GIF and MP4 clips, by the ffmpeg program. Frames stream through it, so memory stays flat. Failures throw `Error`.
#pragma once

#include <algorithm>
#include <sinew/internal/mesh_files.hpp>
#include <sinew/internal/whole_file.hpp>

#include "media/image.hpp"

namespace sinew::viewer {

inline constexpr std::array<std::string_view, 2> kClipExtensions{".gif", ".mp4"};

/// Goes by the extension.
inline bool isClipFile(const std::filesystem::path& path) {
    return std::ranges::count(kClipExtensions, extensionOf(path)) > 0;
}

/// Nothing is written unless `finish` is called.
class ClipWriter {
public:
    /// `rate` is in frames a second. Each frame has this size.
    ClipWriter(std::filesystem::path path, int width, int height, double rate);
    ClipWriter(const ClipWriter&) = delete;
    ClipWriter& operator=(const ClipWriter&) = delete;
    ~ClipWriter();

    void add(const Image& frame);
    void finish();

private:
    /// Ends ffmpeg's input, and waits for it. Returns whether it succeeded.
    bool wait();
    [[noreturn]] void fail() const;

    std::filesystem::path path_;
    ScratchFile clip_;
    ScratchFile messages_;
    int input_ = -1;
    int process_ = 0;
};

}  // namespace sinew::viewer
