#include <sys/resource.h>

#include <csignal>
#include <sinew/internal/whole_file.hpp>

#include "support/catch.hpp"
#include "support/temp_folder.hpp"

namespace sinew::test {
namespace {

namespace fs = std::filesystem;

/// While this lives, writes past a file's first `bytes` fail as they do on a full disk.
class SmallDisk {
public:
    explicit SmallDisk(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{bytes, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~SmallDisk() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    void (*handler_)(int);
    rlimit before_{};
};

auto countFiles(const TempFolder& folder) { return std::distance(fs::directory_iterator(folder.path()), {}); }

TEST_CASE("a file is replaced, keeping its permissions and leaving nothing else") {
    const TempFolder folder;
    const fs::path file = folder.write("a.json", "the old, longer text");
    const fs::perms secret = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(file, secret);
    writeFileWhole(file, "new");
    CHECK(folder.read("a.json") == "new");
    CHECK(fs::status(file).permissions() == secret);
    CHECK(countFiles(folder) == 1);
}

TEST_CASE("writing through a link changes the file and keeps the link") {
    const TempFolder folder;
    fs::create_symlink(folder.write("real.json", "old"), folder / "link.json");
    writeFileWhole(folder / "link.json", "new");
    CHECK(fs::is_symlink(folder / "link.json"));
    CHECK(folder.read("real.json") == "new");
}

TEST_CASE("a full disk leaves the old file whole") {
    const TempFolder folder;
    const fs::path file = folder.write("a.json", "old");
    const auto fill = [&] {
        const SmallDisk disk(100);
        writeFileWhole(file, std::string(1000, 'x'));
    };
    CHECK_THROWS_WITH(fill(), ContainsSubstring("a.json: cannot be written"));
    CHECK(folder.read("a.json") == "old");
    CHECK(countFiles(folder) == 1);
}

TEST_CASE("a place that cannot be written is found without writing") {
    const TempFolder folder;
    CHECK_THROWS_WITH(requireWritable(folder / "none/a.json"), ContainsSubstring("folder does not exist"));
    CHECK_THROWS_WITH(requireWritable(folder.path()), ContainsSubstring("cannot be written"));
    requireWritable(folder / "a.json");
    CHECK(countFiles(folder) == 0);
}

}  // namespace
}  // namespace sinew::test
