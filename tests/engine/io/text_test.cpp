// The small helpers in sinew/internal: text.hpp, path_text.hpp and enum_table.hpp.
#include <sinew/internal/enum_table.hpp>
#include <sinew/internal/path_text.hpp>
#include <sinew/internal/text.hpp>

#include "support/catch.hpp"

namespace sinew::test {
namespace {

TEST_CASE("only ASCII letters change case") {
    CHECK(lowerCase("WÜRFEL 1") == "wÜrfel 1");
    CHECK(upperCase("würfel") == "WüRFEL");
    CHECK(capitalized("ball joint") == "Ball joint");
    CHECK(capitalized("").empty());
}

TEST_CASE("text is trimmed, split and listed") {
    CHECK(trimmed(" \ta b\r\n\x1A") == "a b");
    CHECK(split("a,, b;x", ",;") == std::vector<std::string_view>{"a", "", "b", "x"});
    CHECK(split("", ",").size() == 1);
    CHECK(listed(split("a b c", " "), " and ") == "a, b and c");
    CHECK(listed(split("a", " "), " and ") == "a");
}

TEST_CASE("an excerpt has no control characters and ends between characters") {
    CHECK(inQuotes("a\x1B[2J") == "\"a?[2J\"");
    CHECK(excerpt("箱箱", 4) == "箱...");
}

TEST_CASE("numbers and counts are spelt for people") {
    CHECK(numberText(0.1 + 0.2) == "0.30000000000000004");
    CHECK(figure(1234.5678) == "1235");
    CHECK(figure(0.012345) == "0.0123");
    CHECK(counted(1, "face", "faces") == "1 face");
    CHECK(counted(12000, "face", "faces") == "12000 faces");
    CHECK(countedWithCommas(1, "body", "bodies") == "1 body");
    CHECK(countedWithCommas(999, "body", "bodies") == "999 bodies");
    CHECK(countedWithCommas(1234567, "body", "bodies") == "1,234,567 bodies");
}

TEST_CASE("a figure has no negative zero, and no exponent for a whole number below ten million") {
    CHECK(figure(0.58213) == "0.582");
    CHECK(figure(-0.0) == "0");
    CHECK(figure(999.7) == "1000");
    CHECK(figure(123456) == "123456");
}

TEST_CASE("a suggestion lists every word only when none is close") {
    CHECK(suggestion("Verlat", kEnumNames<Integrator>) == "did you mean \"verlet\"?");
    CHECK_THAT(suggestion("rk4", kEnumNames<Integrator>), ContainsSubstring("Known here: projected, verlet, naive"));
}

TEST_CASE("a path survives a round trip through UTF-8") {
    CHECK(utf8Of(pathFromUtf8("模型/a b.obj")) == "模型/a b.obj");
}

TEST_CASE("an enum table needs each value once, in order") {
    using Table = EnumTable<Solver, int>;
    constexpr Table kPasses{{Solver::Default, 1}, {Solver::Classic, 8}};
    CHECK(kPasses[Solver::Classic] == 8);
    CHECK_FALSE(Table::isComplete({{Solver::Default, 1}}));
    CHECK_FALSE(Table::isComplete({{Solver::Classic, 8}, {Solver::Default, 1}}));

    enum class Axis : std::uint8_t { X, Y, Z, Count };
    CHECK(kEnumValues<Axis>.back() == Axis::Z);
    CHECK(kEnumValues<JointType>.back() == JointType::General);
}

}  // namespace
}  // namespace sinew::test
