// Writes the timeline as a recording, a clip or a CSV table, by replaying it a little in each frame. Failures throw
// `Error`.
#pragma once

#include "media/clip_writer.hpp"
#include "media/recording.hpp"
#include "ui/csv.hpp"
#include "ui/job_queue.hpp"

namespace sinew::viewer::ui {

/// While it lives, nothing else may change the session. It then goes back to the step that it was at.
class TimelineExport {
public:
    /// Draws the session's present moment, at one size.
    using Draw = std::function<Image()>;

    /// A name that is not a clip's or a table's gets a recording.
    TimelineExport(Session& session, std::filesystem::path file, Draw draw);
    TimelineExport(const TimelineExport&) = delete;
    TimelineExport& operator=(const TimelineExport&) = delete;
    ~TimelineExport();

    /// Adds steps for about `seconds`. Returns whether the file has been written.
    bool advance(double seconds);
    [[nodiscard]] Progress progress() const;

private:
    void addStep();

    Session& session_;
    std::filesystem::path file_;
    Draw draw_;
    std::uint64_t before_;
    std::uint64_t next_;
    std::optional<Recording> recording_;
    std::optional<ClipWriter> clip_;
    std::optional<CsvTable> table_;
};

}  // namespace sinew::viewer::ui
