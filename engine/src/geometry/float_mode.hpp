#pragma once

#include <cfenv>

namespace sinew {

/// While it lives, this thread rounds to nearest, keeps denormals and traps nothing, whatever the host has chosen. A
/// thread that is started meanwhile inherits that mode. The host's mode and flags come back afterwards.
class DefaultFloatMode {
public:
    DefaultFloatMode() {
        std::fegetenv(&saved_);
        std::fesetenv(FE_DFL_ENV);
    }
    DefaultFloatMode(const DefaultFloatMode&) = delete;
    DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;
    ~DefaultFloatMode() { std::fesetenv(&saved_); }

private:
    std::fenv_t saved_{};
};

}  // namespace sinew
