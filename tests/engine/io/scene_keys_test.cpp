// Each test walks the tables, so it covers a new key without being changed.
#include "world/scene_keys.hpp"

#include "io/key_reader.hpp"
#include "io/text_file.hpp"
#include "scene_samples.hpp"
#include "support/catch.hpp"
#include "world/validation.hpp"

namespace sinew::test {
namespace {

/// A valid body of the first type that takes the key.
BodyDef bodyTaking(const KeyRule& rule) {
    if (rule.types.contains(BodyType::Skeleton) && !rule.types.contains(BodyType::Rigid))
        return {.type = BodyType::Skeleton, .shape = sphere(1), .softness = 0.5};
    const BodyType type =
        *std::ranges::find_if(kEnumValues<BodyType>, [&](BodyType t) { return rule.types.contains(t); });
    if (type == BodyType::Particles) return {.type = type, .particles = {Particle{}}};
    return {.type = type, .shape = sphere(1)};
}

TEST_CASE("a body's numbers survive a save at each end of their range, and the API and files refuse them beyond it") {
    const TempFolder folder;
    Keys<BodyDef>::forEach([&](std::string_view name, auto member, const KeyRule& rule) {
        BodyDef def = bodyTaking(rule);
        using Member = std::remove_reference_t<decltype(def.*member)>;
        constexpr bool kIsWhole = std::is_same_v<Member, std::optional<int>>;
        if constexpr (std::is_assignable_v<Member&, double> && !std::is_same_v<Member, std::optional<bool>> &&
                      !std::is_integral_v<Member>) {
            CAPTURE(name);
            CHECK(rule.range.low < rule.range.high);
            for (const double end : {rule.range.low, rule.range.high}) {
                def.*member = end;
                saveScene({.bodies = {{def}}}, folder / "a.json");
                CHECK(loadScene(folder / "a.json").bodies.at(0).def.*member == end);
            }
            def.*member = 2 * rule.range.high;
            CHECK_THROWS_WITH(validate(def), ContainsSubstring("must be from"));

            std::string text = folder.read("a.json");
            const std::string key = inQuotes(name) + ": ";
            const std::string written = key + numberText(rule.range.high);
            text.replace(text.find(written), written.size(), key + numberText(2 * rule.range.high));
            CHECK_THROWS_WITH(
                sceneOf(text),
                ContainsSubstring(std::string(name) + (kIsWhole ? ": must be a whole number" : ": must be a number")));
        }
    });
}

TEST_CASE("the API and files refuse a joint's optional key on each type that does not take it") {
    Keys<JointDef>::forEach([&](std::string_view name, auto member, const KeyRule& rule) {
        for (const JointType type : kEnumValues<JointType>) {
            if (rule.types.contains(type) || !kSavedJoints.contains(type)) continue;
            CAPTURE(name, nameOf(type));
            CHECK_THROWS_WITH(
                sceneOf(R"({"joints": [{"type": )" + inQuotes(nameOf(type)) + ", " + inQuotes(name) + ": 0}]}"),
                ContainsSubstring("joints take this key"));
            JointDef def{.type = type};
            if constexpr (requires { (def.*member).emplace(); }) {
                (def.*member).emplace();
                CHECK_THROWS_WITH(validate(def), ContainsSubstring("joints take"));
            }
        }
    });
}

TEST_CASE("a drag joint is no type of a scene file") {
    CHECK_THROWS_WITH(sceneOf(R"({"joints": [{"type": "drag"}]})"), ContainsSubstring("unknown value \"drag\""));
}

TEST_CASE("the manual mentions every key") {
    const std::string manual = readFile(SINEW_SOURCE_DIR "/docs/commands.md", 1U << 20U);
    for (const std::string_view name :
         keyNames<Settings>(keyNames<BodyDef>(keyNames<JointDef>(keyNames<Particle>(keyNames<ClothOptions>()))))) {
        const std::string key(name);
        CHECK_THAT(manual, ContainsSubstring('`' + key) || ContainsSubstring('"' + key + '"'));
    }
}

}  // namespace
}  // namespace sinew::test
