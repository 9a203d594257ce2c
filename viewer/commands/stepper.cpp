#include "commands/stepper.hpp"

#include <sinew/internal/text.hpp>

namespace sinew::commands {

void Stepper::check(const viewer::Stage& stage) const {
    try {
        stage.requireNoCrowd();
    } catch (const Error& error) {
        throw Error(scene_ + ": " + error.what());
    }
}

void Stepper::step(viewer::Stage& stage) {
    try {
        stage.step();
    } catch (const Error& error) {
        throw Error(scene_ + ": step " + std::to_string(stage.steps() + 1) + ": " + error.what());
    }
    if (hasWarned_ || !feedback_.warn) return;
    const std::vector<BodyId> overloaded = stage.world().overloaded();
    if (overloaded.empty()) return;
    hasWarned_ = true;
    feedback_.warn(
        scene_ + ": step " + std::to_string(stage.steps()) + ": " + stage.namesOf(overloaded) +
        ": the load or speed needs substeps at more than " + numberText(stage.world().settings().maxSubstepRate) +
        " Hz, so contacts and joints there are less accurate than they should be; raise \"max_substep_rate\"");
}

}  // namespace sinew::commands
