#include "media/clip_writer.hpp"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <sinew/error.hpp>
#include <sinew/internal/mesh_files.hpp>
#include <sinew/internal/text.hpp>
#include <utility>

namespace sinew::viewer {
namespace {

/// A GIF's delays are in hundredths of a second, and browsers slow down one of under two.
constexpr double kMaxGifRate = 50;

/// No name of the user's is among them. MP4 needs to seek, so the output is a file, opened again by its descriptor.
std::vector<std::string> ffmpegArguments(bool isGif, int width, int height, double rate) {
    std::vector<std::string> words{"ffmpeg", "-v", "error", "-y", "-f", "rawvideo", "-pixel_format", "rgb24"};
    words.insert(words.end(), {"-video_size", std::to_string(width) + 'x' + std::to_string(height)});
    words.insert(words.end(), {"-framerate", numberText(rate), "-i", "pipe:0", "-vf"});
    if (isGif) {
        // Each frame has its own palette. One for the whole clip would hold every frame in memory.
        words.push_back("fps=" + numberText(std::min(rate, kMaxGifRate)) +
                        ":eof_action=pass,split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither="
                        "bayer:bayer_scale=4");
        words.insert(words.end(), {"-f", "gif"});
    } else {
        // Players want even sides, and 4:2:0.
        words.emplace_back("pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p");
        words.insert(words.end(), {"-colorspace", "bt709", "-movflags", "+faststart", "-f", "mp4"});
    }
    words.emplace_back("file:/dev/fd/1");
    return words;
}

}  // namespace

ClipWriter::ClipWriter(std::filesystem::path path, int width, int height, double rate) : path_(std::move(path)) {
    requireWritable(path_);
    std::vector<std::string> words = ffmpegArguments(extensionOf(path_) == ".gif", width, height, rate);
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    // Unlike a pipe, a socket can be written to without the risk of SIGPIPE.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw Error(path_.string() + ": cannot be written: " + std::generic_category().message(errno));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, clip_.descriptor(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, messages_.descriptor(), STDERR_FILENO);
    const int error = posix_spawnp(&process_, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    input_ = ends[1];
    if (error == 0) return;
    close(input_);
    throw Error(path_.string() + ": a clip needs the program ffmpeg, which " +
                (error == ENOENT ? "is not installed, or not on the PATH"
                                 : "cannot be started: " + std::generic_category().message(error)));
}

ClipWriter::~ClipWriter() {
    if (process_ == 0) return;
    kill(process_, SIGKILL);
    wait();
}

void ClipWriter::add(const Image& frame) {
    for (std::span<const std::uint8_t> left = frame.pixels; !left.empty();) {
        const ssize_t sent = send(input_, left.data(), left.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            wait();
            fail();
        }
        left = left.subspan(static_cast<std::size_t>(std::max<ssize_t>(sent, 0)));
    }
}

void ClipWriter::finish() {
    if (!wait() || clip_.size() == 0) fail();
    OutputFile file(path_);
    clip_.copyTo(file);
    file.commit();
}

bool ClipWriter::wait() {
    close(std::exchange(input_, -1));
    int status = 1;
    if (process_ != 0) waitpid(std::exchange(process_, 0), &status, 0);
    return status == 0;
}

void ClipWriter::fail() const {
    constexpr std::size_t kMaxMessage = 400;
    const std::string message = messages_.read(0, std::min<std::uint64_t>(messages_.size(), kMaxMessage));
    throw Error(path_.string() + ": ffmpeg could not make the clip: " + excerpt(trimmed(message), kMaxMessage));
}

}  // namespace sinew::viewer
