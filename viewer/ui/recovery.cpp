#include "ui/recovery.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <random>
#include <sinew/files.hpp>
#include <sinew/internal/mesh_files.hpp>
#include <sinew/internal/path_text.hpp>
#include <utility>

#include "ui/background.hpp"

namespace sinew::viewer::ui {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kLabelExtension = ".label";

std::shared_ptr<RecoveryCopy> newCopyIn(const fs::path& folder) {
    std::error_code ignored;
    fs::create_directories(folder, ignored);
    std::random_device random;
    const std::string name = std::to_string(random()) + std::to_string(random()) + std::string(kLabelExtension);
    return RecoveryCopy::claim(folder / name);
}

}  // namespace

std::shared_ptr<RecoveryCopy> RecoveryCopy::claim(const fs::path& label) {
    const int descriptor = ::open(label.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor < 0) return nullptr;
    const auto copy = std::make_shared<RecoveryCopy>(descriptor, label);
    return ::flock(descriptor, LOCK_EX | LOCK_NB) == 0 ? copy : nullptr;
}

RecoveryCopy::~RecoveryCopy() { ::close(descriptor_); }

fs::path RecoveryCopy::bundle() const { return fs::path(label_).replace_extension(kBundleExtension); }

SceneSource RecoveryCopy::source() const {
    std::ifstream label(label_, std::ios::binary);
    std::string title;
    std::string file;
    std::getline(label, title, '\0');
    std::getline(label, file, '\0');
    return {.title = title.empty() ? "Untitled" : title, .file = pathFromUtf8(file), .isRecovered = true};
}

void RecoveryCopy::write(const Scene& scene, const SceneSource& source) const {
    // In place, since the lock is on this very file.
    std::ofstream(label_, std::ios::binary) << source.title << '\0' << utf8Of(source.file) << '\0';
    saveScene(scene, bundle());
}

void RecoveryCopy::remove() const {
    std::error_code ignored;
    fs::remove(bundle(), ignored);
    fs::remove(label_, ignored);
}

fs::path defaultRecoveryFolder() {
    const char* state = std::getenv("XDG_STATE_HOME");
    const char* home = std::getenv("HOME");
    if (state != nullptr && fs::path(state).is_absolute()) return fs::path(state) / "sinew/recovery";
    return home != nullptr ? fs::path(home) / ".local/state/sinew/recovery" : fs::path();
}

void Recovery::start(const fs::path& folder) {
    folder_ = folder;
    std::error_code error;
    for (fs::directory_iterator at(folder, error); !error && at != fs::directory_iterator(); at.increment(error)) {
        const auto copy = at->path().extension() == kLabelExtension ? RecoveryCopy::claim(at->path()) : nullptr;
        if (!copy) continue;
        if (std::error_code unknown; fs::exists(copy->bundle(), unknown)) {
            offers_.push_back({copy, copy->source()});
        } else if (!unknown) {
            copy->remove();
        }
    }
}

void Recovery::adopt(const Offer& offer, const Project& project) {
    const std::shared_ptr<RecoveryCopy> copy = offer.copy;
    if (std::erase_if(offers_, [&](const Offer& other) { return other.copy == copy; }) > 0)
        kept_[project.id] = {copy, project.document()};
}

void Recovery::discard(const Offer& offer) {
    const std::shared_ptr<RecoveryCopy> copy = offer.copy;
    if (std::erase_if(offers_, [&](const Offer& other) { return other.copy == copy; }) > 0) copy->remove();
}

void Recovery::update(const History& history, const Camera& camera) {
    if (folder_.empty()) return;
    if (writing_.valid()) {
        if (writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
        try {
            writing_.get();
        } catch (const std::exception& error) {
            if (!std::exchange(hasFailed_, true))
                notices_.post(Severity::Warning,
                              std::string("Unsaved work would not outlast a crash: ") + error.what());
        }
    }
    const std::vector<Project>& projects = history.projects();
    std::erase_if(kept_, [&](const auto& entry) {
        const auto project = std::ranges::find(projects, entry.first, &Project::id);
        if (project != projects.end() && project->unsaved()) return false;
        if (entry.second.copy) entry.second.copy->remove();
        return true;
    });
    for (const Project& project : projects) {
        if (project.unsaved() && kept_[project.id].document != project.document())
            return write(project, &project == &history.project() ? camera : project.camera);
    }
}

void Recovery::write(const Project& project, const Camera& camera) {
    Kept& kept = kept_[project.id];
    kept.document = project.document();
    if (!kept.copy) kept.copy = newCopyIn(folder_);
    writing_ = startInBackground([kept, source = project.source, view = camera.placement(), folder = folder_] {
        if (!kept.copy) throw Error("cannot write in " + utf8Of(folder));
        Scene scene = sceneOf(*kept.document);
        scene.camera = view;
        kept.copy->write(scene, source);
    });
}

void Recovery::wait() const {
    if (writing_.valid()) writing_.wait();
}

void Recovery::close() {
    wait();
    for (const auto& [project, kept] : std::exchange(kept_, {})) {
        if (kept.copy) kept.copy->remove();
    }
    folder_.clear();
}

}  // namespace sinew::viewer::ui
