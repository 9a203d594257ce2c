#include "ui/comparison.hpp"

#include "ui/edits.hpp"
#include "ui/text.hpp"

namespace sinew::viewer::ui {
namespace {

Act withSolver(Act act, Solver solver, const Comparison& comparison) {
    Settings& settings = act.scene.settings;
    settings.solver = solver;
    settings.integrator = comparison.integrator;
    settings.iterations = comparison.iterations;
    act.caption = solver == Solver::Default ? "Default solver" : "Classic solver";
    return act;
}

Act withSoftness(Act act, double softness) {
    act.scene.settings.solver = Solver::Default;
    for (SceneBody& body : act.scene.bodies) {
        if (body.def.type != BodyType::Rigid && body.def.type != BodyType::Skeleton) continue;
        if (softness > 0) body.def.type = BodyType::Skeleton;
        body.def.softness = softness;
        body.def.deformation.clear();
    }
    act.caption = softness > 0 ? "Softness " + figure(softness, 2) : "Stiff";
    return act;
}

}  // namespace

std::vector<Act> compared(const Act& act, const Comparison& comparison) {
    switch (comparison.kind) {
        case Comparison::Kind::Solvers:
            return {withSolver(act, Solver::Default, comparison), withSolver(act, Solver::Classic, comparison)};
        case Comparison::Kind::Softness:
            return {withSoftness(act, 0), withSoftness(act, comparison.softness)};
        case Comparison::Kind::None:
            break;
    }
    return {act};
}

}  // namespace sinew::viewer::ui
