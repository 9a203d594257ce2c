// The tabs that make and change bodies.
#include "window/panels/panels.hpp"

namespace sinew::viewer::ui {
namespace {

std::string triple(const Vec3& vector) {
    const auto tidy = [](double value) { return figure(std::round(value * 1000) / 1000, 4); };
    return tidy(vector.x) + ",  " + tidy(vector.y) + ",  " + tidy(vector.z);
}

void redefine(Desk& desk, const std::string& name, const std::function<void(SceneBody&)>& change) {
    desk.later([&desk, name, change] { desk.session.redefineSelection(name, change); });
}

void property(Desk& desk, const BodyDef& shown, std::string_view label, double BodyDef::* member, const Range& range,
              std::string_view tip) {
    double value = shown.*member;
    if (slider(label, value, range))
        redefine(desk, "material change", [=](SceneBody& body) { body.def.*member = value; });
    tooltip(tip);
}

void drawIdentity(Desk& desk, const Actor& actor) {
    const std::size_t others = desk.session.selection().size() - 1;
    glm::vec3 color = glm::vec3(actor.color[0], actor.color[1], actor.color[2]) / 255.0F;
    if (ImGui::ColorEdit3("##colour", &color.r,
                          ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoLabel | ImGuiColorEditFlags_NoOptions |
                              ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoTooltip)) {
        const glm::u8vec3 bytes(glm::round(color * 255.0F));
        redefine(desk, "colour change", [bytes](SceneBody& body) { body.color = Color{bytes.r, bytes.g, bytes.b}; });
    }
    tooltip("Colour");
    ImGui::SameLine(0, px(9));
    const std::string title = others == 0 ? titleOf(actor) : counted(others + 1, "body", "bodies");
    paintLabel(title, reserve({room(), ImGui::GetFrameHeight()}), 0, kTextColor, Font::Title);
}

void drawSubstance(Desk& desk, const BodyDef& def, double mass) {
    heading("Kind");
    BodyType type = def.type;
    if (choice("kind", type, {"Static", "Kinematic", "Rigid", "Skeleton"}, 2)) {
        redefine(desk, "change of kind", [type](SceneBody& body) { setKind(body.def, type); });
    }
    if (!isLoose(def.type)) return;
    double softness = def.softness;
    if (slider("Softness", softness)) {
        const auto change = [softness](Stage& stage, BodyId body) { soften(stage, body, softness); };
        desk.later([&desk, change] { desk.session.editSelection("softness change", change, Lasting::Always); });
    }
    tooltip("0 is stone and 1 is jelly. A rigid body becomes a skeleton.");
    if (slider("Mass", mass, {1e-3, 1e6, mass < 10 ? "%.3f kg" : "%.1f kg", true})) {
        redefine(desk, "mass change", [mass](SceneBody& body) {
            if (body.def.type != BodyType::Particles) body.def.mass = mass;
        });
    }
}

void drawMaterial(Desk& desk, const BodyDef& def) {
    heading("Material");
    property(desk, def, "Friction", &BodyDef::friction, {0, 2}, "A pair of bodies uses the geometric mean.");
    property(desk, def, "Restitution", &BodyDef::restitution, {},
             "How much of its speed an impact gives back. A pair uses the larger.");
    if (def.type != BodyType::Particles) {
        property(desk, def, "Rolling drag", &BodyDef::rollingResistance, {0, 0.5},
                 "Rolling resistance: torque over normal force and radius.");
    }
    if (isLoose(def.type)) property(desk, def, "Damping", &BodyDef::damping, {0, 5, "%.2f /s"}, "Drag on all motion.");
}

void drawMotion(const World& world, BodyId body, const BodyState& state) {
    heading("Now");
    fact("Centre", triple(state.center) + " m");
    fact("Speed", state.asleep ? "asleep" : figure(std::round(glm::length(state.velocity) * 1000) / 1000) + " m/s");
    fact("Spin", figure(std::round(glm::length(state.angularVelocity) * 1000) / 1000) + " rad/s");
    const ParticleCloud cloud = world.particles(body);
    if (cloud.positions.empty()) return;
    fact("Made of", counted(cloud.positions.size(), "particle", "particles") + ", " +
                        counted(cloud.links.size(), "link", "links"));
}

void drawFit(const ShelvedMesh& mesh) {
    const ProxyReport& proxy = mesh.report.proxy;
    const auto percent = [](std::string_view label, double part, std::string_view tip) {
        fact(label, figure(std::round(part * 1000) / 10) + "% of its size");
        tooltip(tip);
    };
    fact("Convex parts", std::to_string(proxy.parts) + ", with " + counted(proxy.vertices, "corner", "corners"));
    percent("Uncovered", proxy.uncovered, "The farthest that the surface lies outside the proxy");
    percent("Overhang", proxy.overhang, "The farthest that the proxy lies outside the solid");
    percent("Resting gap", proxy.restingGap, "The most that the surface floats over, or sinks into, a flat floor");
    fact("Skeleton", counted(mesh.particles, "particle", "particles") + ", " + counted(mesh.links, "link", "links"));
}

/// Returns whether anything was changed.
bool drawPlacement(const ShelvedMesh& mesh, ImportOptions& options) {
    double scale = options.scale.value_or(mesh.imported.scale);
    const Vec3& size = mesh.imported.size;
    labelled("Scale");
    ImGui::InputDouble("##scale", &scale, 0, 0, "%.4g", ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemEdited()) options.scale = scale;
    bool changed = ImGui::IsItemDeactivatedAfterEdit();
    tooltip("Metres for each of the file's units");
    labelled("");
    std::size_t preset = !options.scale ? 0 : *options.scale == 1 ? 1 : 2;
    if (choice("preset", preset, {"Fit 1 m", "As is"}, 2)) {
        options.scale = preset == 0 ? std::nullopt : std::optional(1.0);
        changed = true;
    }
    labelled("Up axis");
    changed |= choice("up", options.up, {"Y", "Z", "X"});
    fact("Size", figure(size.x) + " × " + figure(size.y) + " × " + figure(size.z) + " m");
    return changed;
}

bool drawProxyChoice(Desk& desk, const ShelvedMesh& mesh, ImportOptions& options) {
    const bool generated = mesh.imported.proxy.empty();
    const float width = share(2);
    bool changed = button("Generated", {.look = generated ? Look::Chosen : Look::Raised, .width = width}) && !generated;
    options.generateProxy |= changed;
    ImGui::SameLine();
    if (button("From a file", {.look = generated ? Look::Raised : Look::Chosen, .width = width})) {
        desk.later([&desk] { desk.browse(Errand::ChooseProxy); });
    }
    if (!generated) {
        fact("File", utf8(mesh.imported.proxy.filename()));
        return changed;
    }
    slider("Detail", options.detail);
    changed |= ImGui::IsItemDeactivatedAfterEdit();
    tooltip("0 is one convex hull, and 1 is the closest fit.");
    return changed;
}

void overlayToggle(Desk& desk, std::string_view label, const Overlays& overlays) {
    Overlays& shown = desk.session.view.overlays;
    bool on = std::ranges::includes(shown, overlays);
    if (!toggle(label, on)) return;
    std::erase_if(shown, [&](Overlay overlay) { return overlays.contains(overlay); });
    if (on) shown.insert(overlays.begin(), overlays.end());
    desk.session.view.seeThrough = shown.contains(Overlay::Links);
}

void drawDropping(Desk& desk) {
    const float width = share(2);
    chordButton(desk, "Drop one", "D", {.look = Look::Primary, .width = width});
    ImGui::SameLine();
    if (button("Show alone", {.width = width, .tip = "Drop it on an empty floor"}))
        desk.later([&desk] { desk.library.showAlone(); });
    if (button("Drop " + std::to_string(desk.copies), {.width = width}))
        desk.later([&desk] { desk.library.drop(desk.copies); });
    ImGui::SameLine();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(1));
    ImGui::SetNextItemWidth(width);
    double copies = desk.copies;
    if (bareSlider("copies", copies, {2, 500, "%.0f copies", true}))
        desk.copies = static_cast<int>(std::lround(copies));
}

}  // namespace

void drawTools(Desk& desk) {
    ToolOptions& options = desk.tools.options;
    heading("Tool");
    choice("tool", desk.tools.tool, {"Grab", "Shoot", "Add"});
    if (desk.tools.tool == Tool::Grab) {
        hint(
            "Drag a body or a particle to pull it, and let go to throw it. While paused, drag a body to slide it, or "
            "select it and use its arrows and rings.");
    } else {
        if (desk.tools.tool == Tool::Shoot) {
            heading("Shot");
            slider("Radius", options.shotRadius, {0.005, 5, "%.3f m", true});
            slider("Speed", options.shotSpeed, {1, 500, "%.0f m/s", true});
        } else {
            heading("New body");
            choice("primitive", options.primitive, {"Box", "Ball", "Capsule", "Cylinder", "Plank"}, 3);
            slider("Size", options.size, {0.01, 10, "%.2f m", true});
        }
        slider("Softness", options.softness);
    }
    heading("While paused");
    toggle("Snap", options.snap.on, "S");
    enabledIf(options.snap.on, [&] {
        slider("Grid", options.snap.distance, {0.001, 2, "%.3f m", true});
        slider("Angle", options.snap.degrees, {1, 90, "%.0f°"});
    });
}

void drawBody(Desk& desk) {
    const Session& session = desk.session;
    if (session.selection().empty()) {
        heading("Body");
        hint("Click a body to see and change it. Shift+click selects more, and the ground as well.");
        return;
    }
    const BodyId body = session.selection().back();
    const World& world = session.stage().world();
    const BodyDef def = world.describe(body);
    const BodyState state = world.state(body);
    drawIdentity(desk, session.stage().actor(body));
    const float width = share(3);
    enabledIf(isLoose(def.type), [&] {
        const std::string_view tip =
            def.type == BodyType::Particles ? "Hold the particle that was clicked" : "Hold it where it is";
        chordButton(desk, "Pin", "H",
                    {.look = session.selectionPinned() ? Look::Chosen : Look::Raised, .width = width, .tip = tip});
    });
    ImGui::SameLine();
    chordButton(desk, "Duplicate", "Ctrl+D", {.width = width});
    ImGui::SameLine();
    chordButton(desk, "Delete", "Delete", {.width = width});
    if (def.type != BodyType::Particles) drawSubstance(desk, def, state.mass);
    drawMaterial(desk, def);
    drawMotion(world, body, state);
}

void drawMesh(Desk& desk) {
    const ShelvedMesh* mesh = desk.library.mesh();
    if (mesh == nullptr) {
        heading("Mesh");
        hint("Drop an OBJ file on the window to make a body of it, or click a mesh that is in the scene.");
        chordButton(desk, "Open a mesh", "Ctrl+O", {.icon = Icon::Open, .look = Look::Primary, .width = room()});
        return;
    }
    paintLabel(mesh->name(), reserve({room(), px(20)}), 0, kTextColor, Font::Title);
    hint(counted(mesh->report.triangles, "triangle", "triangles") + (mesh->report.closed ? ", closed" : ", open"));
    drawDropping(desk);

    ImportOptions options = desk.import.value_or(mesh->options);
    bool changed = false;
    enabledIf(!mesh->file.empty(), [&] {
        heading("Placement");
        changed |= drawPlacement(*mesh, options);
        heading("Proxy: what collides");
        changed |= drawProxyChoice(desk, *mesh, options);
    });
    if (changed) desk.later([&desk, options] { desk.library.reimport(options); });
    const bool pending = changed || ImGui::IsAnyItemActive() || (desk.import && desk.library.jobs.progress());
    desk.import = pending ? std::optional(options) : std::nullopt;
    drawFit(*mesh);
    overlayToggle(desk, "Show the proxy", {Overlay::Proxies});
    overlayToggle(desk, "Show the skeleton", {Overlay::Particles, Overlay::Links});
    if (button("Export the proxy", {.width = room()})) desk.later([&desk] { desk.browse(Errand::ExportProxy); });

    if (!mesh->report.warnings.empty()) heading("Repairs and warnings");
    for (const std::string& warning : mesh->report.warnings) text(warning, kWarningColor, Font::Small);
    const std::vector<ShelvedMesh>& all = desk.library.meshes();
    if (all.size() > 1) heading("Other meshes");
    for (std::size_t i = 0; i < all.size(); ++i) {
        item(i, [&] {
            if (&all[i] != mesh && button(all[i].name(), {.width = room(), .align = 0}))
                desk.later([&desk, i] { desk.library.chooseMesh(i); });
        });
    }
}

}  // namespace sinew::viewer::ui
