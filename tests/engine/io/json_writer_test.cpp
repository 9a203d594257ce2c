#include <limits>
#include <sinew/error.hpp>
#include <sinew/internal/json_writer.hpp>

#include "support/catch.hpp"

namespace sinew::test {
namespace {

TEST_CASE("the JSON writer escapes text, replaces bad UTF-8, and never writes a number that JSON lacks") {
    constexpr double kUnbounded = std::numeric_limits<double>::infinity();
    JsonWriter json;
    json.object([&] {
        json.key("text").text("\"a\"\n\xFC");
        json.key("vector").vector({-0.0, 0.1, 1e21});
        json.key("unknown").numberOrNull(kUnbounded);
    });
    CHECK(json.buffer() == "{\"text\":\"\\\"a\\\"\\n\uFFFD\",\"vector\":[0,0.1,1e+21],\"unknown\":null}");
    CHECK_THROWS_AS(json.number(kUnbounded), Error);
}

}  // namespace
}  // namespace sinew::test
