// `EditorCore` plus the state of the panels and dialogs. This is what the panels and shortcuts read and change.
#pragma once

#include "ui/editor_core.hpp"
#include "ui/file_chooser.hpp"
#include "ui/item_list.hpp"
#include "ui/layout.hpp"
#include "window/touch.hpp"

namespace sinew::viewer::ui {

enum class Tab : std::uint8_t { Demos, World, Tools, List, Body, Mesh, Overlays, Collide, Compare, Plots, Count };

/// What the file dialog does with the chosen file.
enum class FileAction : std::uint8_t { Open, ChooseProxy, SaveScene, Export, ExportTable, ExportProxy };

struct FileDialog {
    FileAction action;
    FileChooser chooser;
    std::string name{};
    bool focusName = true;
};

struct PlotChoice {
    Quantity quantity;
    std::size_t channel = infoOf(quantity).chief;
};

/// The letters that the viewer takes with Ctrl in a browser, which keeps all its other shortcuts.
inline constexpr std::string_view kBrowserControlKeys = "ACOSVXYZ";

/// What a browser does for the viewer, which has no other way to files there. It also downloads each file that appears
/// in `Editor::folder`.
struct Browser {
    using Files = std::vector<std::filesystem::path>;

    /// Asks the user for files, and gives `use` copies of them if any are chosen.
    std::function<void(std::function<void(const Files&)> use)> pickFiles{};
    /// Puts it in the page's address, and on the clipboard.
    std::function<void(const SceneLink&)> shareLink{};
};

struct Editor : EditorCore {
    /// Queues an action to run after the panels are drawn, when a failure can become a notice.
    void defer(std::function<void()> action) { actions.push_back(std::move(action)); }

    void showTab(Tab shown);
    /// Also shows its options.
    void chooseTool(Tool tool);
    /// Whether the collision inspector's viewport is shown.
    [[nodiscard]] bool inspecting() const { return panelOpen && tab == Tab::Collide && inspector.trace(); }
    /// A viewport for each stage, and then the inspector's.
    [[nodiscard]] std::vector<Rect> viewports() const;
    /// Whether the keys of this chord reach the viewer. In a browser it must agree with web/site/keyboard.js.
    [[nodiscard]] bool hasKey(std::string_view chord) const;
    /// A narrow page is taken to be on a phone, which has no keys.
    [[nodiscard]] bool isOnPhone() const { return browser && layout.compact; }
    void openFileDialog(FileAction action);
    /// If the chooser accepts the name, performs the dialog's action and closes it.
    void submit(const std::string& name);
    /// Likewise, for a browser, where whatever was typed is a file's name and never a path.
    void download(std::string name);
    /// Does so for the existing file that the dialog has asked about.
    void confirmReplace();
    /// Saves over the file that was last saved to, or else asks for a name.
    void saveOrAsk();

    /// Writes whatever the file's extension says.
    void exportTo(const std::filesystem::path& file);

    /// Makes a function that draws the scene alone, at the size that the viewport has now.
    std::function<TimelineExport::Draw()> makeDraw{};
    std::optional<Browser> browser{};  ///< None on the desktop.
    Tab tab = Tab::Demos;
    bool panelOpen = true;
    bool hidden = false;  ///< Hides everything but the viewports.
    bool helpOpen = false;
    std::optional<FileDialog> fileDialog{};
    std::filesystem::path folder = ".";  ///< Where the file dialog opens and screenshots go.
    float zoom = 1;                      ///< The scale of the panels.
    bool wantsScreenshot = false;
    bool wantsQuit = false;
    Layout layout{};

    // Values being edited in controls, and not yet applied.
    std::optional<Parameters> parameters{};
    std::optional<ImportOptions> import{};
    std::optional<int> resolution{};
    Comparison comparison{};
    int copies = 10;

    ItemList list{};
    std::string search{};
    std::size_t bodyPage = 0;  ///< Its properties, or its readings.
    int jointAxis = 0;         ///< The one that is shown of a general joint.
    PlotChoice bodyPlot{Quantity::Velocity};
    PlotChoice jointPlot{Quantity::Load};
    std::uint64_t firstPlotted = 0;  ///< A step.
    HeldKeys screenKeys{};           ///< Those whose buttons are held.
    // Of this frame.
    Pinch pinch{};
    std::vector<glm::vec2> fingers{};

    const Demo* listedDemo = nullptr;             ///< The demo that the list last scrolled to.
    std::optional<std::size_t> activeViewport{};  ///< The viewport in which a mouse button went down.

    std::vector<std::function<void()>> actions{};

private:
    void useProxy(const std::filesystem::path& file);
    void finishDialog(const std::filesystem::path& file);
};

}  // namespace sinew::viewer::ui
