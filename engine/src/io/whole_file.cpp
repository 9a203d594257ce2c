#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <sinew/error.hpp>
#include <sinew/internal/whole_file.hpp>
#include <string>

#if __has_include(<unistd.h>)
#include <unistd.h>
#endif

namespace sinew {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throwLastError() { throw std::system_error(errno, std::generic_category()); }

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

File openFile(const fs::path& path, const char* mode) {
    File file(std::fopen(path.string().c_str(), mode));
    if (!file) throwLastError();
    return file;
}

void writeBytes(const File& file, std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) throwLastError();
    if (std::fflush(file.get()) != 0) throwLastError();
}

/// A temporary file beside its destination. It is removed unless `commit` renames it into place.
class TemporaryFile {
public:
    explicit TemporaryFile(const fs::path& destination)
        : destination_(fs::weakly_canonical(fs::absolute(destination))),
          path_(destination_.parent_path() / (".sinew-" + std::to_string(std::random_device{}()) + ".part")) {
        if (fs::is_directory(destination_)) throw std::system_error(std::make_error_code(std::errc::is_a_directory));
        // Renaming would get round the protection of a read-only file.
        if (fs::exists(destination_)) openFile(destination_, "ab");
        file_ = openFile(path_, "wbx");
    }
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile() {
        file_.reset();
        std::error_code alreadyRenamed;
        fs::remove(path_, alreadyRenamed);
    }

    void commit(std::string_view bytes) {
        if (fs::exists(destination_)) {
            std::error_code unsupported;  // Some file systems have no permissions.
            fs::permissions(path_, fs::status(destination_).permissions(), unsupported);
        }
        writeBytes(file_, bytes);
#if __has_include(<unistd.h>)
        // Otherwise a power cut could leave the new name on an empty file.
        if (fsync(fileno(file_.get())) != 0 && errno != EINVAL) throwLastError();
#endif
        if (std::fclose(file_.release()) != 0) throwLastError();
        fs::rename(path_, destination_);
    }

private:
    fs::path destination_;
    fs::path path_;
    File file_;
};

/// A device or a pipe, which must be written to and never replaced.
bool isStream(const fs::path& path) { return fs::is_other(path); }

[[noreturn]] void throwWriteError(const fs::path& path, const std::system_error& cause) {
    const bool noFolder = cause.code() == std::errc::no_such_file_or_directory;
    throw Error(path.string() +
                ": cannot be written: " + (noFolder ? "its folder does not exist" : cause.code().message()));
}

}  // namespace

void writeFileWhole(const fs::path& path, std::string_view bytes) try {
    if (isStream(path)) {
        writeBytes(openFile(path, "wb"), bytes);
    } else {
        TemporaryFile(path).commit(bytes);
    }
} catch (const std::system_error& cause) {
    throwWriteError(path, cause);
}

void requireWritable(const fs::path& path) try {
    if (!isStream(path)) const TemporaryFile trial(path);
} catch (const std::system_error& cause) {
    throwWriteError(path, cause);
}

}  // namespace sinew
