#include "ui/document/history.hpp"

namespace sinew::viewer::ui {
namespace {

constexpr std::string_view kChangeOfScene = "change of scene";
constexpr std::size_t kMaxRevisions = 1000;
/// Bodies and joints, summed over a project's revisions. Each takes 24 bytes.
constexpr std::size_t kMaxItems = 4'000'000;
constexpr std::size_t kMaxSavedProjects = 16;

void dropOldRevisions(Project& project) {
    const auto itemsIn = [](const Revision& revision) {
        return revision.document->bodies.size() + revision.document->joints.size();
    };
    std::size_t items = 0;
    for (const Revision& revision : project.revisions) items += itemsIn(revision);
    while (project.present > 1 && (project.revisions.size() > kMaxRevisions || items > kMaxItems)) {
        items -= itemsIn(project.revisions.front());
        project.revisions.pop_front();
        --project.present;
    }
}

}  // namespace

void History::open(DocumentPtr document, SceneSource source) {
    DocumentPtr saved = source.isRecovered ? nullptr : document;
    projects_.push_back({++lastId_, std::move(source), {{std::move(document)}}, 0, std::move(saved)});
    bringToFront(projects_.size() - 1);
}

void History::reopen(std::uint64_t id) {
    const auto found = std::ranges::find(projects_, id, &Project::id);
    if (found != projects_.end()) bringToFront(static_cast<std::size_t>(found - projects_.begin()));
}

void History::bringToFront(std::size_t index) {
    endGesture();
    const auto chosen = projects_.begin() + static_cast<std::ptrdiff_t>(index);
    std::rotate(chosen, chosen + 1, projects_.end());
    std::size_t saved = 0;
    for (std::size_t i = projects_.size() - 1; i-- > 0;) {
        Project& other = projects_[i];
        other.leftAt = other.present;
        if (other.unsaved() || (other.revisions.size() > 1 && ++saved <= kMaxSavedProjects)) continue;
        projects_.erase(projects_.begin() + static_cast<std::ptrdiff_t>(i));
    }
    current_ = projects_.size() - 1;
}

void History::commit(const std::string& edit, DocumentPtr document) {
    if (current_ + 1 < projects_.size()) bringToFront(current_);
    Project& edited = project();
    if (edit != gesture_ || !edited.unsaved()) ++edited.present;
    edited.revisions.resize(edited.present);
    edited.revisions.push_back({std::move(document), edit});
    gesture_ = edit;
    dropOldRevisions(edited);
}

void History::undo() {
    endGesture();
    if (project().present > 0) {
        --project().present;
    } else if (current_ > 0) {
        --current_;
    }
}

void History::redo() {
    endGesture();
    if (redoLeavesProject()) {
        ++current_;
    } else if (project().present + 1 < project().revisions.size()) {
        ++project().present;
    }
}

bool History::redoLeavesProject() const {
    return current_ + 1 < projects_.size() && project().present == project().leftAt;
}

std::string_view History::nextUndo() const {
    if (project().present > 0) return project().revisions[project().present].edit;
    return current_ > 0 ? kChangeOfScene : std::string_view();
}

std::string_view History::nextRedo() const {
    if (redoLeavesProject()) return kChangeOfScene;
    const std::size_t next = project().present + 1;
    return next < project().revisions.size() ? std::string_view(project().revisions[next].edit) : std::string_view();
}

}  // namespace sinew::viewer::ui
