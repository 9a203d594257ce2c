// The Mesh tab: the import options and report of the current mesh.
#include <algorithm>
#include <sinew/internal/path_text.hpp>
#include <sinew/internal/text.hpp>

#include "window/panels/panels.hpp"

namespace sinew::viewer::ui {
namespace {

void drawProxyFit(const MeshAsset& mesh) {
    const ProxyReport& proxy = mesh.report.proxy;
    const auto percent = [](std::string_view label, double part, std::string_view tip) {
        labelValue(label, figure(std::round(part * 1000) / 10) + "% of its size");
        tooltip(tip);
    };
    labelValue("Convex parts",
               std::to_string(proxy.parts) + ", with " + countedWithCommas(proxy.vertices, "corner", "corners"));
    percent("Uncovered", proxy.uncovered, "The farthest that the surface lies outside the proxy");
    percent("Overhang", proxy.overhang, "The farthest that the proxy lies outside the solid");
    percent("Resting gap", proxy.restingGap, "The most that the surface floats over, or sinks into, a flat floor");
    labelValue("Skeleton", countedWithCommas(mesh.particles, "particle", "particles") + ", " +
                               countedWithCommas(mesh.links, "link", "links"));
}

/// A choice of what the file states, or any value in its place. Returns whether it was changed.
template <class Enum>
bool drawOverride(std::string_view label, std::optional<Enum>& value, int columns) {
    std::vector<std::string_view> names{"file"};
    names.insert(names.end(), kEnumNames<Enum>.begin(), kEnumNames<Enum>.end());
    std::size_t chosen = value ? static_cast<std::size_t>(*value) + 1 : 0;
    rowLabel(label);
    if (!radioGroup(label, chosen, names, columns)) return false;
    value = chosen > 0 ? std::optional(static_cast<Enum>(chosen - 1)) : std::nullopt;
    return true;
}

/// Returns whether anything was changed.
bool drawPlacement(const MeshAsset& mesh, ImportOptions& options) {
    double scale = options.scale.value_or(mesh.imported.scale);
    const Vec3& size = mesh.imported.size;
    rowLabel("Scale");
    ImGui::InputDouble("##scale", &scale, 0, 0, "%.4g", ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemEdited()) options.scale = scale;
    bool changed = ImGui::IsItemDeactivatedAfterEdit();
    tooltip("Times its real size");
    rowLabel("");
    std::size_t preset = !options.scale && !options.units ? 0 : options.scale.value_or(1) == 1 ? 1 : 2;
    constexpr std::array<std::string_view, 2> kScalePresets{"Fit 1 m", "Real size"};
    if (radioGroup("preset", preset, kScalePresets, 2)) {
        options.scale = preset == 0 ? std::nullopt : std::optional(1.0);
        if (preset == 0) options.units.reset();
        changed = true;
    }
    if (drawOverride("Units", options.units, 3)) {
        options.scale = 1;
        changed = true;
    }
    changed |= drawOverride("Up axis", options.up, 4);
    labelValue("Size", figure(size.x) + " × " + figure(size.y) + " × " + figure(size.z) + " m");
    return changed;
}

bool drawProxyChoice(Editor& editor, const MeshAsset& mesh, ImportOptions& options) {
    const bool generated = mesh.imported.proxy.empty();
    const float width = columnWidth(2);
    bool changed =
        button("Generated", {.variant = generated ? ButtonVariant::Selected : ButtonVariant::Raised, .width = width}) &&
        !generated;
    options.generateProxy |= changed;
    ImGui::SameLine();
    if (button("From a file",
               {.variant = generated ? ButtonVariant::Raised : ButtonVariant::Selected, .width = width})) {
        editor.defer([&editor] { editor.openFileDialog(FileAction::ChooseProxy); });
    }
    if (!generated) {
        labelValue("File", utf8Of(mesh.imported.proxy.filename()));
        return changed;
    }
    slider("Detail", options.detail);
    changed |= ImGui::IsItemDeactivatedAfterEdit();
    tooltip("0 is one convex hull, and 1 is the closest fit.");
    return changed;
}

void overlayToggle(Editor& editor, std::string_view label, const Overlays& overlays) {
    Overlays& shown = editor.session.view.overlays;
    bool on = std::ranges::includes(shown, overlays);
    if (!toggle(label, on)) return;
    std::erase_if(shown, [&](Overlay overlay) { return overlays.contains(overlay); });
    if (on) shown.insert(overlays.begin(), overlays.end());
    editor.session.view.seeThrough = shown.contains(Overlay::Links);
}

void drawDropButtons(Editor& editor) {
    const float width = columnWidth(2);
    shortcutButton(editor, "Drop one", "D", {.variant = ButtonVariant::Primary, .width = width});
    ImGui::SameLine();
    if (button("Show alone", {.width = width, .tip = "Drop it on an empty floor"}))
        editor.defer([&editor] { editor.meshes.showAlone(); });
    if (button("Drop " + std::to_string(editor.copies), {.width = width}))
        editor.defer([&editor] { editor.meshes.drop(editor.copies); });
    ImGui::SameLine();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(1));
    ImGui::SetNextItemWidth(width);
    double copies = editor.copies;
    if (unlabelledSlider("copies", copies, {2, 500, "%.0f copies", true}))
        editor.copies = static_cast<int>(std::lround(copies));
    if (button("Drop as cloth", {.width = availableWidth(), .tip = "For a sheet, such as a flag or a shirt"}))
        editor.defer([&editor] { editor.meshes.dropAsCloth(); });
}

}  // namespace

void drawMesh(Editor& editor) {
    const MeshAsset* mesh = editor.meshes.current();
    if (mesh == nullptr) {
        heading("Mesh");
        hint("Drop a mesh file on the window to make a body of it, or click a mesh that is in the scene.");
        shortcutButton(editor, "Open a mesh", "Ctrl+O",
                       {.icon = Icon::Open, .variant = ButtonVariant::Primary, .width = availableWidth()});
        return;
    }
    paintLabel(mesh->name(), reserve({availableWidth(), px(20)}), 0, kTextColor, Font::Title);
    hint(countedWithCommas(mesh->report.triangles, "triangle", "triangles") +
         (mesh->report.closed ? ", closed" : ", open"));
    drawDropButtons(editor);

    ImportOptions options = editor.import.value_or(mesh->options);
    bool changed = false;
    enabledIf(!mesh->file.empty(), [&] {
        heading("Placement");
        changed |= drawPlacement(*mesh, options);
        heading("Proxy: what collides");
        changed |= drawProxyChoice(editor, *mesh, options);
    });
    if (changed) editor.defer([&editor, options] { editor.meshes.reimport(options); });
    const bool pending = changed || ImGui::IsAnyItemActive() || (editor.import && editor.jobs.progress());
    editor.import = pending ? std::optional(options) : std::nullopt;
    drawProxyFit(*mesh);
    overlayToggle(editor, "Show the proxy", {Overlay::Proxies});
    overlayToggle(editor, "Show the skeleton", {Overlay::Particles, Overlay::Links});
    if (button("Export the proxy", {.width = availableWidth()}))
        editor.defer([&editor] { editor.openFileDialog(FileAction::ExportProxy); });

    if (!mesh->report.warnings.empty()) heading("Repairs and warnings");
    for (const std::string& warning : mesh->report.warnings) text(warning, kWarningColor, Font::Small);
    if (editor.meshes.count() > 1) heading("Other meshes");
    for (std::size_t i = 0; i < editor.meshes.count(); ++i) {
        const MeshAsset& other = editor.meshes.at(i);
        withId(i, [&] {
            if (&other != mesh && button(other.name(), {.width = availableWidth(), .align = 0}))
                editor.defer([&editor, i] { editor.meshes.select(i); });
        });
    }
}

}  // namespace sinew::viewer::ui
