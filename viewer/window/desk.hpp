// All that the panels and shortcuts see and change.
#pragma once

#include "ui/layout.hpp"
#include "ui/workbench.hpp"

namespace sinew::viewer::ui {

enum class Tab : std::uint8_t { Demos, World, Tools, Body, Mesh, Overlays, Collide, Compare, Plots };

/// What the file browser is open for.
enum class Errand : std::uint8_t { Open, ChooseProxy, SaveScene, ExportMeshes, ExportProxy };

struct Browser {
    Errand errand;
    FileChooser chooser;
    std::string name{};
    bool focusName = true;
};

struct Desk : Workbench {
    /// Panels only look while they are drawn. What they change is done afterwards, where a failure becomes a notice.
    void later(std::function<void()> action) { actions.push_back(std::move(action)); }

    void showTab(Tab shown);
    /// Whether the inspector has a picture of its own.
    [[nodiscard]] bool inspecting() const { return panelOpen && tab == Tab::Collide && inspector.trace(); }
    /// One for each stage, and then the inspector's.
    [[nodiscard]] std::vector<Rect> pictures() const;
    void browse(Errand errand);
    /// Closes the browser and does its errand, if the name is one that it accepts.
    void submit(const std::string& name);

    Tab tab = Tab::Demos;
    bool panelOpen = true;
    bool hidden = false;  ///< Everything but the pictures.
    bool helpOpen = false;
    std::optional<Browser> browser{};
    std::filesystem::path folder = ".";  ///< Where the browser opens and screenshots go.
    float zoom = 1;                      ///< Of the panels.
    bool wantsScreenshot = false;
    bool wantsQuit = false;
    Layout layout{};

    // What controls hold before it is applied.
    std::optional<Parameters> parameters{};
    std::optional<ImportOptions> import{};
    Comparison comparison{};
    bool compareFromNow = false;
    int copies = 10;

    const Demo* listedDemo = nullptr;          ///< The one that the list last scrolled to.
    std::optional<std::size_t> heldPicture{};  ///< The one in which a mouse button went down.

    std::vector<std::function<void()>> actions{};
};

}  // namespace sinew::viewer::ui
