#pragma once

#include <stdexcept>

namespace sinew {

/// Thrown for any bad argument or file. The message names the cause, and the call has changed nothing.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace sinew
