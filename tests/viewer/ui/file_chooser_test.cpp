#include "ui/file_chooser.hpp"

#include "support/catch.hpp"
#include "support/temp_folder.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;
using namespace sinew::viewer::ui;

TEST_CASE("the file chooser lists folders first, and only files of its kinds") {
    const TempFolder folder;
    for (const char* name : {"b.OBJ", "A.obj", "notes.txt", ".hidden.obj", "zoo/c.obj"}) folder.write(name, "");
    FileChooser chooser(FileChooser::Mode::Read, {".obj"}, folder.path());
    std::vector<std::string> names;
    for (const FileChooser::Entry& entry : chooser.entries()) names.push_back(entry.name);
    CHECK(names == std::vector<std::string>{"zoo", "A.obj", "b.OBJ"});
    CHECK_FALSE(chooser.choose("zoo"));
    CHECK(chooser.choose("c.obj") == std::filesystem::canonical(folder / "zoo/c.obj"));
    CHECK_FALSE(chooser.choose("d.obj"));
    CHECK_THAT(chooser.error(), ContainsSubstring("d.obj"));
}

TEST_CASE("the file chooser adds the extension, and never chooses a file that would be replaced") {
    const TempFolder folder;
    folder.write("old.json", "");
    FileChooser chooser(FileChooser::Mode::Write, {".json"}, folder.path());
    CHECK(chooser.choose("new")->filename() == "new.json");
    for (int i = 0; i < 3; ++i) CHECK_FALSE(chooser.choose("old"));
    CHECK(chooser.toReplace().filename() == "old.json");
    CHECK(chooser.choose("other"));
    CHECK(chooser.toReplace().empty());
}
