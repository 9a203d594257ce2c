#include "ui/file_watcher.hpp"

namespace sinew::viewer::ui {
namespace fs = std::filesystem;

void FileWatcher::watch(const fs::path& file) {
    const std::optional<Stamp> stamp = stampOf(file);
    files_[file] = {stamp, stamp};
}

std::vector<fs::path> FileWatcher::poll() {
    std::vector<fs::path> changed;
    for (auto& [file, watched] : files_) {
        const std::optional<Stamp> stamp = stampOf(file);
        if (stamp && stamp == watched.seen && stamp != watched.reported) {
            watched.reported = stamp;
            changed.push_back(file);
        }
        watched.seen = stamp;
    }
    return changed;
}

std::optional<FileWatcher::Stamp> FileWatcher::stampOf(const fs::path& file) {
    std::error_code error;
    const Stamp stamp{fs::last_write_time(file, error), fs::file_size(file, error)};
    return error ? std::nullopt : std::optional(stamp);
}

}  // namespace sinew::viewer::ui
