#include "ui/notices.hpp"

#include "support/catch.hpp"
#include "support/viewer_scenes.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;
using namespace sinew::viewer::ui;

TEST_CASE("an error neither expires nor is pushed out by other notices") {
    Notices notices;
    notices.post(Severity::Error, "bad");
    for (int i = 0; i < 20; ++i) notices.post(Severity::Info, std::to_string(i));
    CHECK(notices.all().size() < 10);
    notices.age(3600);
    CHECK(notices.all().size() == 1);
    CHECK(errorsOf(notices) == "bad\n");
}
