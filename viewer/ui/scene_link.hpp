// What a link to the viewer holds. The page turns it into an address and back. Failures throw `Error`.
#pragma once

#include <map>

#include "ui/session.hpp"

namespace sinew::viewer::ui {

/// Of a link's bundle. Its address is then under 65,536 characters, which every browser takes.
inline constexpr std::size_t kMaxLinkBytes = 48'000;

struct SceneLink {
    /// "demo" and that demo's parameters, "camera", "orthographic", "overlays" and "see-through". Others are ignored.
    std::map<std::string, std::string> fields{};
    std::string bundle{};  ///< The scene, if it is no demo.
};

/// How a link shows its scene.
struct LinkView {
    std::optional<SceneCamera> camera{};
    bool orthographic = false;
    std::optional<Overlays> overlays{};
    std::optional<bool> seeThrough{};
};

/// "damping-ratio" for "Damping ratio", and "ball" for "Ball (kg)".
std::string fieldNameOf(const Parameter& parameter);
/// Names the session's demo if that has no edits. If not, it has no "demo", and needs `linkBundleOf`.
SceneLink linkTo(const Session& session, const Camera& camera);
/// Throws for a scene that is too large for a link.
std::string linkBundleOf(const Document& document, const Feedback& feedback);

// A link may come from anyone, so each of these checks what it reads.

/// Null if it names none.
const Demo* demoOf(const SceneLink& link);
Parameters parametersOf(const SceneLink& link, const Demo& demo);
Scene sceneOf(const SceneLink& link, const Feedback& feedback);
LinkView viewOf(const SceneLink& link);

}  // namespace sinew::viewer::ui
