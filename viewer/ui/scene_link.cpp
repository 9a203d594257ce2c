#include "ui/scene_link.hpp"

#include <sinew/internal/bundle.hpp>
#include <sinew/internal/text.hpp>

namespace sinew::viewer::ui {
namespace {

constexpr double kMaxCameraCoordinate = 1e9;  ///< m

const std::string* fieldOf(const SceneLink& link, const std::string& name) {
    const auto found = link.fields.find(name);
    return found == link.fields.end() ? nullptr : &found->second;
}

double linkNumber(std::string_view name, std::string_view text, double low, double high) {
    const std::optional value = numberFrom<double>(text);
    if (value && *value >= low && *value <= high) return *value;
    throw Error("The link's " + inQuotes(name) + " must be a number from " + numberText(low) + " to " +
                numberText(high) + ", not " + inQuotes(text) + ".");
}

std::optional<bool> flagOf(const SceneLink& link, const std::string& name) {
    const std::string* text = fieldOf(link, name);
    return text == nullptr ? std::nullopt : std::optional(linkNumber(name, *text, 0, 1) != 0);
}

SceneCamera linkCamera(std::string_view text) {
    std::vector<double> numbers;
    for (const std::string_view number : split(text, ","))
        numbers.push_back(linkNumber("camera", number, -kMaxCameraCoordinate, kMaxCameraCoordinate));
    if (numbers.size() != 6) throw Error("The link's camera must be six numbers: the eye, and what it looks at.");
    return Camera({{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}}).placement();
}

/// To a ten-thousandth of the camera's distance, which keeps the link short.
std::string cameraText(const Camera& camera) {
    const double perMetre = std::pow(10, std::max(std::ceil(4 - std::log10(camera.distance())), 0.0));
    std::string text;
    for (const Vec3& point : {camera.eye(), camera.target()}) {
        for (int axis = 0; axis < 3; ++axis)
            text += (text.empty() ? "" : ",") + numberText(std::round(point[axis] * perMetre) / perMetre + 0.0);
    }
    return text;
}

std::string kilobytesOf(std::size_t bytes) { return std::to_string((bytes + 999) / 1000) + " kB"; }

}  // namespace

std::string fieldNameOf(const Parameter& parameter) {
    std::string name = lowerCase(parameter.name.substr(0, parameter.name.find(" (")));
    std::ranges::replace(name, ' ', '-');
    return name;
}

SceneLink linkTo(const Session& session, const Camera& camera) {
    Camera framed = camera;
    framed.adaptToAspect(session.aspect(), kReferenceAspect);
    SceneLink link{{{"camera", cameraText(framed)}, {"see-through", session.view.seeThrough ? "1" : "0"}}};
    if (camera.orthographic) link.fields["orthographic"] = "1";
    std::string& overlays = link.fields["overlays"];
    for (const Overlay overlay : session.view.overlays) overlays.append(overlays.empty() ? "" : ",") += nameOf(overlay);

    const SceneSource& source = session.source();
    if (source.demo == nullptr || !source.file.empty() || session.unsaved()) return link;
    link.fields["demo"] = source.demo->name;
    const Parameters& parameters = session.document().script->parameters;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        if (parameters[i].value != source.demo->parameters[i].value)
            link.fields[fieldNameOf(parameters[i])] = numberText(parameters[i].value);
    }
    return link;
}

std::string linkBundleOf(const Document& document, const Feedback& feedback) {
    std::string bundle = bundleOf(sceneOf(document), feedback);
    if (bundle.size() > kMaxLinkBytes)
        throw Error("This scene needs " + kilobytesOf(bundle.size()) + ", and a link holds " +
                    kilobytesOf(kMaxLinkBytes) + ". Save it as a bundle, and share that file.");
    return bundle;
}

const Demo* demoOf(const SceneLink& link) {
    const std::string* name = fieldOf(link, "demo");
    if (name == nullptr) return nullptr;
    if (const Demo* demo = findDemo(*name)) return demo;
    throw Error("There is no demo named " + inQuotes(*name) + ". The nearest is " +
                inQuotes(nearestWord(*name, demoNames())) + ".");
}

Parameters parametersOf(const SceneLink& link, const Demo& demo) {
    Parameters parameters = demo.parameters;
    for (Parameter& parameter : parameters) {
        const std::string name = fieldNameOf(parameter);
        if (const std::string* text = fieldOf(link, name))
            parameter.value = linkNumber(name, *text, parameter.low, parameter.high);
        if (parameter.integer) parameter.value = std::round(parameter.value);
    }
    return parameters;
}

Scene sceneOf(const SceneLink& link, const Feedback& feedback) {
    if (link.bundle.size() > kMaxLinkBytes)
        throw Error("The link's scene has " + kilobytesOf(link.bundle.size()) + ", over the limit of " +
                    kilobytesOf(kMaxLinkBytes) + ".");
    return sceneInBundle("The link", link.bundle, feedback);
}

LinkView viewOf(const SceneLink& link) {
    LinkView view{.orthographic = flagOf(link, "orthographic").value_or(false),
                  .seeThrough = flagOf(link, "see-through")};
    if (const std::string* camera = fieldOf(link, "camera")) view.camera = linkCamera(*camera);
    if (const std::string* overlays = fieldOf(link, "overlays")) view.overlays = parseOverlays(*overlays);
    return view;
}

}  // namespace sinew::viewer::ui
