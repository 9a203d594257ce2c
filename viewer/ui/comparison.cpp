#include "ui/comparison.hpp"

#include <sinew/internal/text.hpp>

#include "ui/document/body_properties.hpp"

namespace sinew::viewer::ui {
namespace {

Side withSolver(Solver solver, const Comparison& comparison) {
    return {solver == Solver::Default ? "Default solver" : "Classic solver", [=](Settings& settings) {
                settings.solver = solver;
                settings.integrator = comparison.integrator;
                settings.iterations = comparison.iterations;
            }};
}

Side withSoftness(double softness) {
    return {softness > 0 ? "Softness " + figure(softness, 2) : "Stiff",
            [](Settings& settings) { settings.solver = Solver::Default; },
            [softness](ItemId /*item*/, SceneBody& body) {
                if (!body.def.sensor) setSoftness(body.def, softness);
            }};
}

}  // namespace

std::vector<Side> sidesOf(const Comparison& comparison) {
    switch (comparison.kind) {
        case Comparison::Kind::Solvers:
            return {withSolver(Solver::Default, comparison), withSolver(Solver::Classic, comparison)};
        case Comparison::Kind::Softness:
            return {withSoftness(0), withSoftness(comparison.softness)};
        case Comparison::Kind::None:
            break;
    }
    return {};
}

}  // namespace sinew::viewer::ui
