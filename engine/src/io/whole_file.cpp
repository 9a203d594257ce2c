#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <fstream>
#include <optional>
#include <random>
#include <sinew/error.hpp>
#include <sinew/internal/whole_file.hpp>

namespace sinew {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kCopyBytes = std::size_t{1} << 20U;

[[noreturn]] void throwLastError() { throw std::system_error(errno, std::generic_category()); }

template <class Result>
Result checked(Result result) {
    if (result < 0) throwLastError();
    return result;
}

void writeBytes(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written >= 0 || errno != EINTR) bytes.remove_prefix(static_cast<std::size_t>(checked(written)));
    }
}

/// Where a name leads. /dev/stdout and its like lead to a descriptor, and the link beyond that is not followed.
struct Destination {
    fs::path file{};
    std::optional<int> descriptor{};
};

Destination destinationOf(const fs::path& path) {
    constexpr int kMaxLinks = 40;
    fs::path file = fs::absolute(path);
    for (int links = 0; links < kMaxLinks; ++links) {
        file = fs::weakly_canonical(file.parent_path()) / file.filename();
        const std::string name = file.filename().string();
        int number = 0;
        std::error_code absent;
        if (std::from_chars(name.data(), name.data() + name.size(), number).ec == std::errc{} &&
            file.parent_path() == fs::canonical("/dev/fd", absent))
            return {file, number};
        if (fs::is_symlink(file)) {
            file = file.parent_path() / fs::read_symlink(file);
            continue;
        }
        struct stat named{};
        struct stat open{};
        for (const int output : {STDOUT_FILENO, STDERR_FILENO}) {
            if (stat(file.c_str(), &named) == 0 && fstat(output, &open) == 0 && named.st_dev == open.st_dev &&
                named.st_ino == open.st_ino)
                return {file, output};
        }
        return {file};
    }
    throw std::system_error(std::make_error_code(std::errc::too_many_symbolic_link_levels));
}

[[noreturn]] void throwWriteError(const fs::path& path, const std::system_error& cause) {
    const bool noFolder = cause.code() == std::errc::no_such_file_or_directory;
    throw Error(path.string() +
                ": cannot be written: " + (noFolder ? "its folder does not exist" : cause.code().message()));
}

[[noreturn]] void throwScratchError(const std::system_error& cause) {
    throw Error("a temporary file cannot be written: " + cause.code().message() + "; TMPDIR names its folder");
}

}  // namespace

/// A stream, or a temporary file beside its destination, which is removed unless `commit` renames it into place.
class OutputFile::Sink {
public:
    explicit Sink(const Destination& destination) : destination_(destination.file) {
        if (destination.descriptor) {
            descriptor_ = checked(fcntl(*destination.descriptor, F_DUPFD_CLOEXEC, 0));
        } else if (fs::is_other(destination_)) {
            descriptor_ = checked(open(destination_.c_str(), O_WRONLY | O_CLOEXEC));
        } else {
            // Renaming would get round the protection of a read-only file. This refuses a folder too.
            if (fs::exists(destination_)) close(checked(open(destination_.c_str(), O_WRONLY | O_CLOEXEC)));
            temporary_ = destination_.parent_path() / (".sinew-" + std::to_string(std::random_device{}()) + ".part");
            descriptor_ = checked(open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
            keepsOwner_ = takeOwnerAndPermissions();
        }
    }
    Sink(const Sink&) = delete;
    Sink& operator=(const Sink&) = delete;
    ~Sink() {
        close(descriptor_);
        if (!temporary_.empty()) unlink(temporary_.c_str());
    }

    void write(std::string_view bytes) const { writeBytes(descriptor_, bytes); }

    void commit() const {
        if (temporary_.empty()) return;
        // Otherwise a power cut could leave the new name on an empty file.
        if (fsync(descriptor_) != 0 && errno != EINVAL) throwLastError();
        if (keepsOwner_) return fs::rename(temporary_, destination_);
        // Only root can give a file away. The temporary one has shown that there is room.
        std::ofstream file(destination_, std::ios::binary);
        if (fs::file_size(temporary_) > 0) file << std::ifstream(temporary_, std::ios::binary).rdbuf();
        if (!file.flush()) throwLastError();
    }

private:
    [[nodiscard]] bool takeOwnerAndPermissions() const {
        struct stat old{};
        if (stat(destination_.c_str(), &old) != 0) return true;
        const bool isOwned = fchown(descriptor_, old.st_uid, old.st_gid) == 0 || errno != EPERM;
        fchmod(descriptor_, old.st_mode & 07777U);  // Some file systems have no permissions.
        return isOwned;
    }

    fs::path destination_;
    fs::path temporary_;
    int descriptor_ = -1;
    bool keepsOwner_ = true;
};

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
    try {
        sink_ = std::make_unique<Sink>(destinationOf(path_));
    } catch (const std::system_error& cause) {
        throwWriteError(path_, cause);
    }
}

OutputFile::~OutputFile() = default;

void OutputFile::write(std::string_view bytes) try { sink_->write(bytes); } catch (const std::system_error& cause) {
    throwWriteError(path_, cause);
}

void OutputFile::commit() try { sink_->commit(); } catch (const std::system_error& cause) {
    throwWriteError(path_, cause);
}

void writeFileWhole(const fs::path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

void requireWritable(const fs::path& path) {
    if (!isStream(path)) const OutputFile trial(path);
}

void refuseToReplace(const fs::path& output, std::span<const fs::path> inputs) {
    for (const fs::path& input : inputs) {
        if (std::error_code absent; fs::equivalent(output, input, absent))
            throw Error(output.string() + ": this would replace an input, " + input.string() + "; name another file");
    }
}

bool isStream(const fs::path& path) try {
    const Destination destination = destinationOf(path);
    return destination.descriptor || fs::is_other(destination.file);
} catch (const std::system_error& cause) {
    throwWriteError(path, cause);
}

fs::path withLinksFollowed(const fs::path& path) try {
    return destinationOf(path).file;
} catch (const std::system_error&) {
    return path;
}

ScratchFile::ScratchFile() try {
    std::string name = (fs::temp_directory_path() / "sinew-XXXXXX").string();
    descriptor_ = checked(mkostemp(name.data(), O_CLOEXEC));
    unlink(name.c_str());
} catch (const std::system_error& cause) {
    throwScratchError(cause);
}

ScratchFile::~ScratchFile() { close(descriptor_); }

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the file
std::uint64_t ScratchFile::append(std::string_view bytes) try {
    const auto offset = static_cast<std::uint64_t>(checked(lseek(descriptor_, 0, SEEK_END)));
    writeBytes(descriptor_, bytes);
    return offset;
} catch (const std::system_error& cause) {
    throwScratchError(cause);
}

std::string ScratchFile::read(std::uint64_t offset, std::size_t count) const {
    std::string bytes(count, '\0');
    if (pread(descriptor_, bytes.data(), count, static_cast<off_t>(offset)) != static_cast<ssize_t>(count))
        throw Error("a temporary file cannot be read back");
    return bytes;
}

void ScratchFile::copyTo(OutputFile& file) const {
    for (std::uint64_t offset = 0, end = size(); offset < end; offset += kCopyBytes)
        file.write(read(offset, std::min<std::uint64_t>(kCopyBytes, end - offset)));
}

std::uint64_t ScratchFile::size() const { return static_cast<std::uint64_t>(lseek(descriptor_, 0, SEEK_END)); }

}  // namespace sinew
