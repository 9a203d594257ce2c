// Carries values between two processes of one program, as they are in memory.
#pragma once

#include <cstring>
#include <sinew/error.hpp>
#include <string>
#include <string_view>

namespace sinew {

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
