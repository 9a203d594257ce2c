// Atomic file writes, through a temporary file and a rename. Failures throw `Error`.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace sinew {

/// Bytes that replace a file's on `commit`. Until then it is as it was. Links are followed, and its permissions and
/// owner are kept. A stream is written to at once.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    void commit();

private:
    class Sink;
    std::filesystem::path path_;
    std::unique_ptr<Sink> sink_;
};

void writeFileWhole(const std::filesystem::path& path, std::string_view bytes);

/// Throws what `OutputFile` would for a missing or read-only folder, so long work can fail early.
void requireWritable(const std::filesystem::path& path);
/// Throws if `output` is one of `inputs`, under any name.
void refuseToReplace(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs);

/// A device, a pipe, or a file that is open as this process's output. It is never replaced, and has no folder.
bool isStream(const std::filesystem::path& path);
/// Absolute, with every link followed, even one to a file that is not there.
std::filesystem::path withLinksFollowed(const std::filesystem::path& path);

/// A temporary file with no name, so nothing is left of it however the process ends.
class ScratchFile {
public:
    ScratchFile();
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;
    ~ScratchFile();

    /// Returns where the bytes begin.
    std::uint64_t append(std::string_view bytes);
    [[nodiscard]] std::string read(std::uint64_t offset, std::size_t count) const;
    void copyTo(OutputFile& file) const;
    [[nodiscard]] std::uint64_t size() const;
    /// For another process to write to.
    [[nodiscard]] int descriptor() const { return descriptor_; }

private:
    int descriptor_;
};

}  // namespace sinew
