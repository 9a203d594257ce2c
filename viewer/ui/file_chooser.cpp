#include "ui/file_chooser.hpp"

#include <algorithm>
#include <cstdlib>
#include <sinew/internal/mesh_files.hpp>
#include <sinew/internal/path_text.hpp>
#include <sinew/internal/text.hpp>

namespace sinew::viewer::ui {
namespace fs = std::filesystem;
namespace {

fs::path withHome(std::string_view typed) {
    const char* home = std::getenv("HOME");
    if (home == nullptr || (typed != "~" && !typed.starts_with("~/"))) return pathFromUtf8(typed);
    return fs::path(home) += pathFromUtf8(typed.substr(1));
}

}  // namespace

FileChooser::FileChooser(Mode mode, std::vector<std::string> extensions, const fs::path& folder)
    : mode_(mode), extensions_(std::move(extensions)), folder_(folder) {
    enter(folder);
}

std::optional<fs::path> FileChooser::choose(std::string_view typed) {
    toReplace_.clear();
    if (typed.empty()) return std::nullopt;
    fs::path file = folder_ / withHome(typed);
    std::error_code error;
    if (fs::is_directory(file, error)) {
        enter(file);
        return std::nullopt;
    }
    if (mode_ == Mode::Write && !accepts(file)) file += extensions_.front();
    const bool exists = fs::exists(file, error);
    error_.clear();
    if (mode_ == Mode::Read && !exists) {
        error_ = "There is no file named " + std::string(typed) + ".";
    } else if (mode_ == Mode::Write && exists) {
        error_ = utf8Of(file.filename()) + " exists.";
        toReplace_ = file;
    }
    return error_.empty() ? std::optional(file) : std::nullopt;
}

void FileChooser::enter(const fs::path& folder) {
    std::error_code error;
    fs::path resolved = fs::canonical(folder, error);
    fs::directory_iterator at(error ? folder : resolved, error);
    error_ = error ? "Cannot open " + utf8Of(folder) + ": " + error.message() : "";
    if (error) return;
    folder_ = std::move(resolved);
    entries_.clear();
    for (; !error && at != fs::directory_iterator(); at.increment(error)) {
        std::error_code unreadable;
        const std::string name = utf8Of(at->path().filename());
        const bool isFolder = at->is_directory(unreadable);
        if (name.starts_with('.') || !(isFolder || accepts(at->path()))) continue;
        const std::uintmax_t bytes = isFolder ? 0 : at->file_size(unreadable);
        entries_.push_back({at->path(), name, isFolder, unreadable ? 0 : bytes});
    }
    std::ranges::sort(entries_, {}, [](const Entry& entry) { return std::pair(!entry.folder, lowerCase(entry.name)); });
}

bool FileChooser::accepts(const fs::path& file) const {
    return std::ranges::find(extensions_, extensionOf(file)) != extensions_.end();
}

fs::path unusedName(const fs::path& folder, const std::string& stem, const std::string& extension) {
    for (int number = 1;; ++number) {
        std::string name = std::to_string(number);
        if (name.size() < 3) name.insert(0, 3 - name.size(), '0');
        fs::path file = folder / pathFromUtf8(name.insert(0, stem + "-").append(extension));
        if (!fs::exists(file)) return file;
    }
}

}  // namespace sinew::viewer::ui
