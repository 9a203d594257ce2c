// Runs a library that trusts its input in a process of its own, with limits on memory and time.
#pragma once

#include <cstring>
#include <sinew/error.hpp>
#include <sinew/files.hpp>

namespace sinew {

/// Returns what `work` returns in a fork of this process. Throws `Error` with the message of an `Error` there, or if
/// that process crashes or passes a limit, or the user cancels. It is no guard against a hostile file.
std::string runInChildProcess(const std::function<std::string()>& work, const Feedback& feedback);

/// Within `work`: raises its limits by what reading this many more bytes may take.
void allowForInput(std::size_t bytes);

/// Carry values between two processes of one program, as they are in memory.
class Packer {
public:
    template <class Value>
    void operator()(const Value& value) {
        if constexpr (std::is_trivially_copyable_v<Value>) {
            bytes.append(reinterpret_cast<const char*>(&value), sizeof(Value));
        } else {
            (*this)(value.size());
            for (const auto& item : value) (*this)(item);
        }
    }

    std::string bytes{};
};

class Unpacker {
public:
    explicit Unpacker(std::string_view bytes) : bytes_(bytes) {}

    template <class Value>
    void operator()(Value& value) {
        if constexpr (std::is_trivially_copyable_v<Value>) {
            require(sizeof(Value));
            std::memcpy(static_cast<void*>(&value), bytes_.data(), sizeof(Value));
            bytes_.remove_prefix(sizeof(Value));
        } else {
            std::size_t count = 0;
            (*this)(count);
            require(count);
            value.resize(count);
            for (auto& item : value) (*this)(item);
        }
    }

private:
    void require(std::size_t count) const {
        if (count > bytes_.size()) throw Error("the file is damaged");
    }

    std::string_view bytes_;
};

}  // namespace sinew
