// A queue of slow jobs, run in order in the background so that the window stays responsive.
#pragma once

#include <deque>
#include <memory>
#include <sinew/files.hpp>

#include "ui/notices.hpp"

namespace sinew::viewer::ui {

struct Progress {
    std::string title{};
    std::string stage{};
    double done = 0;     ///< 0 to 1
    double seconds = 0;  ///< Since the job began.
};

class JobQueue {
public:
    /// Applies a job's result, on the thread that calls `collect`.
    using Finish = std::function<void()>;
    /// Runs in the background, so it may use only what it has captured by value.
    using Work = std::function<Finish(const Feedback&)>;

    /// Warnings and failures go to `notices`.
    explicit JobQueue(Notices& notices);
    JobQueue(const JobQueue&) = delete;
    JobQueue& operator=(const JobQueue&) = delete;
    ~JobQueue();

    /// A job with a `topic` cancels the earlier ones on that topic.
    void add(std::string title, Work work, std::string topic = {});
    /// Drops every job. None of them will finish or report.
    void cancel();
    /// Finishes the running job if it is ready, and starts the next.
    void collect();
    /// Blocks until every job has finished.
    void drain();

    /// Whether a job on this topic is still to finish.
    [[nodiscard]] bool has(std::string_view topic) const;
    /// None when there is nothing to wait for.
    [[nodiscard]] std::optional<Progress> progress() const;

private:
    struct Job {
        std::string title;
        Work work;
        std::string topic;
    };
    struct Running;

    void startNext();

    Notices& notices_;
    std::deque<Job> waiting_;
    std::unique_ptr<Running> running_;
};

}  // namespace sinew::viewer::ui
