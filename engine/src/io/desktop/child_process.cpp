// Runs an import in a fork of this process.
#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <sinew/error.hpp>

#include "geometry/progress.hpp"
#include "io/assimp_import.hpp"
#include "io/packer.hpp"

namespace sinew {
namespace {

/// What the child sends before its result or its message.
struct ReplyHeader {
    std::size_t size = 0;
    bool failed = false;
};

void setLimit(decltype(RLIMIT_AS) resource, rlim_t base, rlim_t more) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min((base > 0 ? base : limit.rlim_cur) + more, limit.rlim_max);
    setrlimit(resource, &limit);
}

/// Bytes of address space in use, or a vast number if the system does not say.
rlim_t addressSpaceInUse() {
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    return pages > 0 ? pages * static_cast<rlim_t>(sysconf(_SC_PAGESIZE)) : RLIM_INFINITY / 2;
}

void sendBytes(int pipe, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(pipe, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return;
        bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
}

[[noreturn]] void beChild(const AssimpInput& input, int pipe) noexcept {
    // The host's crash handlers, and its terminal, are not for this process.
    for (const int signal : {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGXCPU}) std::signal(signal, SIG_DFL);
    const int nowhere = open("/dev/null", O_WRONLY);
    for (const int output : {STDOUT_FILENO, STDERR_FILENO}) {
        if (output != pipe) dup2(nowhere, output);
    }
    const rlimit noCore{};
    setrlimit(RLIMIT_CORE, &noCore);
    setLimit(RLIMIT_AS, addressSpaceInUse(), kImportBaseMemory);
    setLimit(RLIMIT_CPU, kImportBaseSeconds, 0);

    const AssimpReply reply = importDirectly(input);
    Packer header;
    header(ReplyHeader{reply.bytes.size(), reply.failed});
    sendBytes(pipe, header.bytes);
    sendBytes(pipe, reply.bytes);
    _exit(0);
}

/// Ends the child, and waits for it.
class Child {
public:
    explicit Child(const AssimpInput& input) {
        std::array<int, 2> ends{};
        if (pipe2(ends.data(), O_CLOEXEC) != 0)
            throw Error("cannot be read: " + std::generic_category().message(errno));
        id_ = fork();
        if (id_ == 0) {
            close(ends[0]);
            beChild(input, ends[1]);
        }
        close(ends[1]);
        pipe_ = ends[0];
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        close(pipe_);
        if (id_ <= 0 || waitpid(id_, nullptr, WNOHANG) != 0) return;
        kill(id_, SIGKILL);
        waitpid(id_, nullptr, 0);
    }

    /// None if the child ends first.
    std::optional<std::string> receive(std::size_t size, const Feedback& feedback) const {
        constexpr int kMillisecondsPerReport = 100;
        if (id_ < 0) throw Error("cannot be read, because no process could be started for it");
        std::string bytes(size, '\0');
        for (std::size_t done = 0; done < size;) {
            pollfd waiting{pipe_, POLLIN, 0};
            if (poll(&waiting, 1, kMillisecondsPerReport) <= 0) {
                reportProgress(feedback, "Reading", 0);
                continue;
            }
            const ssize_t count = read(pipe_, &bytes[done], size - done);
            if (count <= 0) return std::nullopt;
            done += static_cast<std::size_t>(count);
        }
        return bytes;
    }

private:
    pid_t id_ = -1;
    int pipe_ = -1;
};

}  // namespace

std::optional<AssimpReply> importIsolated(const AssimpInput& input, const Feedback& feedback) {
    const Child child(input);
    const std::optional<std::string> packed = child.receive(sizeof(ReplyHeader), feedback);
    if (!packed) return std::nullopt;
    ReplyHeader header;
    Unpacker{*packed}(header);
    std::optional<std::string> bytes = child.receive(header.size, feedback);
    if (!bytes) return std::nullopt;
    return AssimpReply{header.failed, std::move(*bytes)};
}

void allowForInput(std::size_t bytes) {
    setLimit(RLIMIT_AS, 0, kImportMemoryPerByte * bytes);
    setLimit(RLIMIT_CPU, 0, bytes / kImportBytesPerSecond);
}

}  // namespace sinew
