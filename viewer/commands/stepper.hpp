// Steps a stage for a command, which reports on standard error.
#pragma once

#include <sinew/files.hpp>

#include "stage/stage.hpp"

namespace sinew::commands {

/// Its errors and warnings begin with `scene`.
class Stepper {
public:
    Stepper(std::string scene, Feedback feedback) : scene_(std::move(scene)), feedback_(std::move(feedback)) {}

    /// Throws the `Error` that the next step would for a crowd, so that a command can fail before it writes anything.
    void check(const viewer::Stage& stage) const;
    /// Warns, once only, when a step meets the limit on substeps.
    void step(viewer::Stage& stage);

private:
    std::string scene_;
    Feedback feedback_;
    bool hasWarned_ = false;
};

}  // namespace sinew::commands
