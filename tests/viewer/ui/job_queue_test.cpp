#include "ui/job_queue.hpp"

#include <latch>

#include "support/catch.hpp"
#include "support/viewer_scenes.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;
using namespace sinew::viewer::ui;

TEST_CASE("jobs finish in order, and a failure becomes a notice without stopping the rest") {
    Notices notices;
    JobQueue jobs(notices);
    std::string finished;
    jobs.add("a", [&](const Feedback&) { return [&] { finished += 'a'; }; });
    jobs.add("b", [](const Feedback&) -> JobQueue::Finish { throw Error("b broke"); });
    jobs.add("c", [&](const Feedback&) { return [&] { finished += 'c'; }; });
    jobs.drain();
    CHECK(finished == "ac");
    CHECK(errorsOf(notices) == "b broke\n");
    CHECK_FALSE(jobs.progress());
}

TEST_CASE("a job shows its progress, and once cancelled or superseded is told to stop and posts no notice") {
    Notices notices;
    JobQueue jobs(notices);
    std::latch begun(1);
    std::latch cancelled(1);
    bool mayContinue = true;
    const auto work = [&](const Feedback& feedback) -> JobQueue::Finish {
        feedback.progress("sanding", 0.25);
        begun.count_down();
        cancelled.wait();
        mayContinue = feedback.progress("sanding", 0.5);
        throw Error("cancelled");
    };
    jobs.add("chair", work, "furniture");
    begun.wait();
    CHECK(jobs.progress()->stage == "sanding");
    CHECK(jobs.progress()->done == 0.25);
    if (GENERATE(true, false)) {
        jobs.cancel();
        CHECK_FALSE(jobs.progress());
    } else {
        jobs.add("table", [](const Feedback&) { return [] {}; }, "furniture");
        CHECK(jobs.progress()->title == "table");
    }
    cancelled.count_down();
    jobs.drain();
    CHECK_FALSE(mayContinue);
    CHECK(notices.all().empty());
}
