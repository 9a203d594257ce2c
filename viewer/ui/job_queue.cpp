#include "ui/job_queue.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>

#include "ui/background.hpp"

namespace sinew::viewer::ui {

struct JobQueue::Running {
    Job job;
    std::chrono::steady_clock::time_point startTime = std::chrono::steady_clock::now();
    std::atomic<bool> cancelled = false;
    std::mutex mutex;  ///< Guards the next three.
    std::string stage;
    double done = 0;
    std::vector<std::string> warnings;
    Finish finish;
    std::future<void> result;  ///< Last, so that the thread is joined before the rest is destroyed.

    void run() {
        const auto warn = [this](std::string_view message) {
            const std::scoped_lock lock(mutex);
            warnings.emplace_back(message);
        };
        const auto progress = [this](std::string_view now, double fraction) {
            const std::scoped_lock lock(mutex);
            stage = now;
            done = fraction;
            return !cancelled;
        };
        finish = job.work({warn, progress});
    }
};

JobQueue::JobQueue(Notices& notices) : notices_(notices) {}

JobQueue::~JobQueue() { cancel(); }

void JobQueue::add(std::string title, Work work, std::string topic) {
    if (!topic.empty()) {
        std::erase_if(waiting_, [&](const Job& job) { return job.topic == topic; });
        if (running_ && running_->job.topic == topic) running_->cancelled = true;
    }
    waiting_.push_back({std::move(title), std::move(work), std::move(topic)});
    startNext();
}

void JobQueue::cancel() {
    waiting_.clear();
    if (running_) running_->cancelled = true;
}

void JobQueue::collect() {
    if (!running_ || running_->result.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    const std::unique_ptr<Running> ended = std::move(running_);
    if (!ended->cancelled) {
        for (std::string& warning : ended->warnings) notices_.post(Severity::Warning, std::move(warning));
        notices_.tryRun([&] {
            ended->result.get();
            ended->finish();
        });
    }
    startNext();
}

void JobQueue::drain() {
    while (running_) {
        running_->result.wait();
        collect();
    }
}

bool JobQueue::has(std::string_view topic) const {
    return (running_ && !running_->cancelled && running_->job.topic == topic) ||
           std::ranges::count(waiting_, topic, &Job::topic) > 0;
}

std::optional<Progress> JobQueue::progress() const {
    if (!running_) return std::nullopt;
    const double seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - running_->startTime).count();
    if (running_->cancelled) {
        if (waiting_.empty()) return std::nullopt;
        return Progress{waiting_.front().title, "waiting", 0, seconds};
    }
    const std::scoped_lock lock(running_->mutex);
    return Progress{running_->job.title, running_->stage, running_->done, seconds};
}

void JobQueue::startNext() {
    if (running_ || waiting_.empty()) return;
    auto next = std::make_unique<Running>();
    next->job = std::move(waiting_.front());
    waiting_.pop_front();
    next->result = startInBackground([job = next.get()] { job->run(); });
    running_ = std::move(next);
}

}  // namespace sinew::viewer::ui
