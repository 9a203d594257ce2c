#include "io/text_file.hpp"

#include "support/catch.hpp"

namespace sinew::test {
namespace {

using namespace std::string_literals;

TEST_CASE("text in any ordinary encoding becomes UTF-8") {
    CHECK(decodedText("W\xFCrfel 箱") == "Würfel 箱");
    CHECK(decodedText("\xFF\xFE\xB1\x7B\x3D\xD8\x00\xDE"s) == "箱😀");
    CHECK(decodedText("\xFE\xFF\xD8\x3D\x00\x21"s) == "\uFFFD!");
    CHECK(utf8Of(pathWithEitherSlash("模型\\a b.obj")) == "模型/a b.obj");
}

TEST_CASE("malformed and truncated text loses no valid character") {
    CHECK(decodedText("a\xE7\xAE") == "aç®");
    CHECK(decodedText("\xED\xA0\x80") == "í\u00A0\u0080");
    CHECK(decodedText("\xFF\xFE!\0?"s) == "!");
    CHECK(decodedText("\xFF\xFE!\0\x3D\xD8"s) == "!\uFFFD");
    CHECK(decodedText(std::string(1'000'000, 'a') + "箱\xFC").ends_with("a箱ü"));
}

}  // namespace
}  // namespace sinew::test
