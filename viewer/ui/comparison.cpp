#include "ui/comparison.hpp"

#include <sinew/internal/text.hpp>

namespace sinew::viewer::ui {
namespace {

Scenario withSolver(Scenario scenario, Solver solver, const Comparison& comparison) {
    Settings& settings = scenario.scene.settings;
    settings.solver = solver;
    settings.integrator = comparison.integrator;
    settings.iterations = comparison.iterations;
    scenario.caption = solver == Solver::Default ? "Default solver" : "Classic solver";
    return scenario;
}

Scenario withSoftness(Scenario scenario, double softness) {
    scenario.scene.settings.solver = Solver::Default;
    for (SceneBody& body : scenario.scene.bodies) {
        if (body.def.type != BodyType::Rigid && body.def.type != BodyType::Skeleton) continue;
        if (softness > 0) body.def.type = BodyType::Skeleton;
        body.def.softness = softness;
        body.def.deformation.clear();
    }
    scenario.caption = softness > 0 ? "Softness " + figure(softness, 2) : "Stiff";
    return scenario;
}

}  // namespace

std::vector<Scenario> compared(const Scenario& scenario, const Comparison& comparison) {
    switch (comparison.kind) {
        case Comparison::Kind::Solvers:
            return {withSolver(scenario, Solver::Default, comparison),
                    withSolver(scenario, Solver::Classic, comparison)};
        case Comparison::Kind::Softness:
            return {withSoftness(scenario, 0), withSoftness(scenario, comparison.softness)};
        case Comparison::Kind::None:
            break;
    }
    return {scenario};
}

}  // namespace sinew::viewer::ui
