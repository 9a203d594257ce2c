#include "io/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "geometry/checks.hpp"

namespace sinew {
namespace {

// docs/meshes.md states these.
constexpr rlim_t kBaseMemory = rlim_t{512} << 20U;
constexpr rlim_t kMemoryPerByte = 200;
constexpr rlim_t kBaseSeconds = 4;
constexpr rlim_t kBytesPerSecond = 500'000;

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

[[noreturn]] void beChild(const std::function<std::string()>& work, int pipe) noexcept {
    // The host's crash handlers, and its terminal, are not for this process.
    for (const int signal : {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGXCPU}) std::signal(signal, SIG_DFL);
    const int nowhere = open("/dev/null", O_WRONLY);
    for (const int output : {STDOUT_FILENO, STDERR_FILENO}) {
        if (output != pipe) dup2(nowhere, output);
    }
    const rlimit noCore{};
    setrlimit(RLIMIT_CORE, &noCore);
    setLimit(RLIMIT_AS, addressSpaceInUse(), kBaseMemory);
    setLimit(RLIMIT_CPU, kBaseSeconds, 0);

    std::string reply;
    bool failed = true;
    try {
        reply = work();
        failed = false;
    } catch (const Error& error) {
        reply = error.what();
    } catch (...) {
        reply = "the file is damaged, or needs far more memory than one of its size should";
    }
    Packer header;
    header(ReplyHeader{reply.size(), failed});
    sendBytes(pipe, header.bytes);
    sendBytes(pipe, reply);
    _exit(0);
}

/// Ends the child, and waits for it.
class Child {
public:
    explicit Child(const std::function<std::string()>& work) {
        std::array<int, 2> ends{};
        if (pipe2(ends.data(), O_CLOEXEC) != 0)
            throw Error("cannot be read: " + std::generic_category().message(errno));
        id_ = fork();
        if (id_ == 0) {
            close(ends[0]);
            beChild(work, ends[1]);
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

    std::string receive(std::size_t size, const Feedback& feedback) const {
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
            if (count <= 0)
                throw Error(
                    "the file is damaged: reading it crashed, or took far more time or memory than one of its size "
                    "should");
            done += static_cast<std::size_t>(count);
        }
        return bytes;
    }

private:
    pid_t id_ = -1;
    int pipe_ = -1;
};

}  // namespace

std::string runInChildProcess(const std::function<std::string()>& work, const Feedback& feedback) {
    const Child child(work);
    ReplyHeader header;
    Unpacker(child.receive(sizeof(ReplyHeader), feedback))(header);
    std::string reply = child.receive(header.size, feedback);
    if (header.failed) throw Error(reply);
    return reply;
}

void allowForInput(std::size_t bytes) {
    setLimit(RLIMIT_AS, 0, kMemoryPerByte * bytes);
    setLimit(RLIMIT_CPU, 0, bytes / kBytesPerSecond);
}

}  // namespace sinew
