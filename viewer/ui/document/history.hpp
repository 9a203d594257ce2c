// Every version of the documents that have been edited, for undo and redo.
#pragma once

#include <deque>
#include <filesystem>

#include "render/camera.hpp"
#include "ui/document/document.hpp"

namespace sinew::viewer::ui {

/// Where a document came from, or was last saved.
struct SceneSource {
    std::string title = "Empty floor";
    const Demo* demo = nullptr;
    std::filesystem::path file{};  ///< A scene file, absolute.
    bool isDefault = false;        ///< Opened at startup unasked, so the first imported mesh replaces it.
    bool isRecovered = false;      ///< It is unsaved from the start.
    bool isLinked = false;         ///< Opened from the page's address.
};

struct Revision {
    DocumentPtr document;
    std::string edit{};  ///< What made it, such as "move".
};

/// One opened scene, and its versions.
struct Project {
    std::uint64_t id = 0;
    SceneSource source{};
    std::deque<Revision> revisions{};
    std::size_t present = 0;
    DocumentPtr saved{};  ///< The version that needs no saving.
    // As they were when another project was shown.
    Camera camera{};
    std::size_t leftAt = 0;

    [[nodiscard]] const DocumentPtr& document() const { return revisions[present].document; }
    [[nodiscard]] bool unsaved() const { return document() != saved; }
};

/// A project with unsaved edits is never dropped. Undo goes back through the edits of one, and then into the one
/// before.
class History {
public:
    explicit History(DocumentPtr first) { open(std::move(first), {}); }

    [[nodiscard]] Project& project() { return projects_[current_]; }
    [[nodiscard]] const Project& project() const { return projects_[current_]; }
    [[nodiscard]] const std::vector<Project>& projects() const { return projects_; }

    void open(DocumentPtr document, SceneSource source);
    /// Makes one of `projects` the current one, as it was left.
    void reopen(std::uint64_t id);
    /// Consecutive edits with the same name merge into one revision, until `endGesture` is called.
    void commit(const std::string& edit, DocumentPtr document);
    void endGesture() { gesture_.clear(); }

    void undo();
    void redo();
    /// The name of what would be undone or redone; empty if nothing.
    [[nodiscard]] std::string_view nextUndo() const;
    [[nodiscard]] std::string_view nextRedo() const;

private:
    [[nodiscard]] bool redoLeavesProject() const;
    /// Moves a project to the end, makes it current, and drops those that hold no work.
    void bringToFront(std::size_t index);

    std::vector<Project> projects_;
    std::size_t current_ = 0;
    std::uint64_t lastId_ = 0;
    std::string gesture_;  ///< The name of the edit that further ones merge into.
};

}  // namespace sinew::viewer::ui
