// Keeps a copy of each unsaved project on disk, and finds those that a viewer left when it crashed.
#pragma once

#include <future>
#include <map>

#include "ui/document/history.hpp"
#include "ui/notices.hpp"

namespace sinew::viewer::ui {

/// A copy is a bundle, and a label that holds its title and its file. The viewer that owns it keeps the label locked,
/// and the system frees that lock however the process ends.
class RecoveryCopy {
public:
    /// Takes the lock. Null if another viewer has it, or the label cannot be opened.
    static std::shared_ptr<RecoveryCopy> claim(const std::filesystem::path& label);
    RecoveryCopy(int descriptor, std::filesystem::path label) : descriptor_(descriptor), label_(std::move(label)) {}
    RecoveryCopy(const RecoveryCopy&) = delete;
    RecoveryCopy& operator=(const RecoveryCopy&) = delete;
    ~RecoveryCopy();

    [[nodiscard]] std::filesystem::path bundle() const;
    [[nodiscard]] SceneSource source() const;
    /// Throws `Error`.
    void write(const Scene& scene, const SceneSource& source) const;
    void remove() const;

private:
    int descriptor_;
    std::filesystem::path label_;
};

/// `$XDG_STATE_HOME/sinew/recovery`, by default under `~/.local/state`; empty if there is no home.
std::filesystem::path defaultRecoveryFolder();

class Recovery {
public:
    struct Offer {
        std::shared_ptr<RecoveryCopy> copy;
        SceneSource source;
    };

    /// Failures to write go to `notices`.
    explicit Recovery(Notices& notices) : notices_(notices) {}

    /// Finds the copies that were left in `folder`, and keeps new ones there. Until then it does nothing.
    void start(const std::filesystem::path& folder);
    [[nodiscard]] const std::vector<Offer>& offers() const { return offers_; }
    /// Makes an offered copy that of a project, which was opened from it.
    void adopt(const Offer& offer, const Project& project);
    void discard(const Offer& offer);

    /// Starts to write a copy that is out of date, in the background, and removes those of saved projects. `camera` is
    /// the current project's.
    void update(const History& history, const Camera& camera);
    /// Blocks until the copy that is being written is on disk.
    void wait() const;
    /// Removes this viewer's own copies, when the user has chosen to close it. Offers stay for the next start.
    void close();

private:
    struct Kept {
        std::shared_ptr<RecoveryCopy> copy;
        DocumentPtr document;
    };

    void write(const Project& project, const Camera& camera);

    Notices& notices_;
    std::filesystem::path folder_;
    std::vector<Offer> offers_;
    std::map<std::uint64_t, Kept> kept_;  ///< By project.
    bool hasFailed_ = false;
    std::future<void> writing_;
};

}  // namespace sinew::viewer::ui
