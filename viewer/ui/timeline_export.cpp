#include "ui/timeline_export.hpp"

#include <chrono>
#include <sinew/internal/path_text.hpp>
#include <sinew/internal/whole_file.hpp>

#include "ui/export.hpp"

namespace sinew::viewer::ui {

TimelineExport::TimelineExport(Session& session, std::filesystem::path file, Draw draw)
    : session_(session),
      file_(std::move(file)),
      draw_(std::move(draw)),
      before_(session.playback().now()),
      next_(session.playback().timeline().first()) {
    requireExportable(session, file_);
    session.paused = true;
    if (extensionOf(file_) == ".csv") table_.emplace(session);
    if (table_ || isClipFile(file_)) return;
    recording_.emplace(Feedback{
        .warn = [&session](std::string_view text) { session.notices.post(Severity::Warning, std::string(text)); }});
}

TimelineExport::~TimelineExport() {
    session_.notices.tryRun([&] { session_.seek(before_); });
}

bool TimelineExport::advance(double seconds) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
    const std::uint64_t last = session_.playback().timeline().last();
    do {
        addStep();
    } while (next_ <= last && std::chrono::steady_clock::now() < end);
    if (next_ <= last) return false;
    if (recording_) recording_->write(file_);
    if (clip_) clip_->finish();
    if (table_) writeFileWhole(file_, table_->text());
    session_.notices.post(Severity::Info, "Exported the timeline to " + utf8Of(file_));
    return true;
}

void TimelineExport::addStep() {
    session_.seekAsRecorded(next_++);
    if (table_) return table_->add(session_.playback());
    if (recording_) return recording_->add(session_.stage());
    const Image frame = draw_();
    if (!clip_) clip_.emplace(file_, frame.width, frame.height, session_.playback().rate());
    clip_->add(frame);
}

Progress TimelineExport::progress() const {
    const Timeline& timeline = session_.playback().timeline();
    return {.title = utf8Of(file_.filename()),
            .done = static_cast<double>(next_ - timeline.first()) /
                    static_cast<double>(timeline.last() - timeline.first() + 1)};
}

}  // namespace sinew::viewer::ui
