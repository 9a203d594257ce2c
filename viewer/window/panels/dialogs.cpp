// The modal dialogs: the file dialog and the list of keys.
#include <sinew/internal/path_text.hpp>
#include <sinew/internal/text.hpp>

#include "window/panels/panels.hpp"
#include "window/shortcuts.hpp"

namespace sinew::viewer::ui {
namespace {

/// A modal dialog, which dims the window and captures its clicks. Returns false when the user closes it.
bool dialog(const char* title, const glm::vec2& wanted, const std::function<void()>& content) {
    const glm::vec2 window = toGlm(ImGui::GetIO().DisplaySize);
    const glm::vec2 size = glm::round(glm::min(wanted * px(1), window - px(16)));
    const Rect rect{glm::round((window - size) / 2.0F), glm::round((window - size) / 2.0F) + size};
    bool open = true;
    pane(title, {glm::vec2{0}, window},
         {.color = IM_COL32(8, 9, 12, 150), .padding = {0, 0}, .onTop = true, .takesFocus = true}, [&] {
             paintBox(rect, kPanelColor, px(10));
             ImGui::SetCursorScreenPos(toImVec(rect.low + px(16)));
             ImGui::BeginChild("dialog", toImVec(size - px(32)));
             paintLabel(title, reserve({availableWidth() - px(36), px(26)}), 0, kTextColor, Font::Title);
             ImGui::SameLine();
             open = !iconButton(Icon::Close, "Close  (Esc)");
             content();
             ImGui::EndChild();
             if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(0) && !rect.contains(toGlm(ImGui::GetIO().MousePos)))
                 open = false;
         });
    return open;
}

void drawHelp(const Editor& editor) {
    ImGui::BeginChild("keys");
    const int columns = std::clamp(static_cast<int>(availableWidth() / px(262)), 1, 3);
    const float width = columnWidth(columns);
    const auto columnOf = [&](std::size_t group) {
        return group * static_cast<std::size_t>(columns) / shortcutGroups().size();
    };
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, px(3)});
    for (std::size_t i = 0; i < shortcutGroups().size(); ++i) {
        if (i == 0 || columnOf(i) != columnOf(i - 1)) ImGui::BeginGroup();
        reserve({width, px(6)});
        text(shortcutGroups()[i].name, kAccentColor);
        for (const Shortcut& shortcut : shortcutGroups()[i].shortcuts) {
            if (shortcut.description.empty() || (shortcut.run && !editor.hasKey(shortcut.chord))) continue;
            Rect line = reserve({width, px(20)});
            Rect key = line.cutLeft(
                std::max(px(columnOf(i) == 0 ? 88 : 62), measureText(shortcut.chord, Font::Small).x + px(18)));
            key = key.cutLeft(std::max(measureText(shortcut.chord, Font::Small).x + px(12), px(22)));
            paintBox(key, kControlColor, px(4));
            paintLabel(shortcut.chord, key, 0.5, kTextColor, Font::Small);
            paintLabel(displayName(shortcut.description), line, 0, kTextColor);
        }
        if (columnOf(i + 1) == columnOf(i)) continue;
        ImGui::EndGroup();
        ImGui::SameLine();
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

std::string sizeText(std::uintmax_t bytes) {
    const double kilobytes = std::ceil(static_cast<double>(bytes) / 1000);
    return kilobytes < 1000 ? figure(kilobytes) + " kB" : figure(kilobytes / 1000) + " MB";
}

void drawEntry(Editor& editor, FileDialog& fileDialog, const FileChooser::Entry& entry) {
    const ButtonVariant variant = entry.name == fileDialog.name ? ButtonVariant::Selected : ButtonVariant::Flat;
    const bool clicked = button(entry.name, {entry.folder ? Icon::Open : Icon::File, variant, availableWidth(), 0});
    if (!entry.folder)
        paintLabel(sizeText(entry.bytes), {lastRect().low, lastRect().high - glm::vec2{px(8), 0}}, 1, kDimColor,
                   Font::Small);
    // Ignores the second click of a double click on a folder, which lands on an entry of the new listing.
    const bool stray =
        variant != ButtonVariant::Selected && ImGui::GetIO().MouseClickedLastCount[ImGuiMouseButton_Left] > 1;
    if (!clicked || stray) return;
    if (entry.folder || variant == ButtonVariant::Selected) {
        editor.defer([&editor, name = entry.name] { editor.submit(name); });
    } else {
        fileDialog.name = entry.name;
        fileDialog.focusName = true;
    }
}

std::string hintOf(FileAction action) {
    if (action == FileAction::SaveScene) return ".json refers to its meshes.  .sinew is one file that holds them.";
    return action == FileAction::Export
               ? ".obj, .png or .jpg: this moment.  .glb, .gif, .mp4 or .csv: the whole timeline."
               : "";
}

void drawExportProgress(const Progress& progress) {
    paintLabel(progress.title, reserve({availableWidth(), px(22)}), 0, kDimColor);
    paintProgressBar(reserve({availableWidth(), px(4)}), progress.done);
}

void drawFileDialog(Editor& editor, FileDialog& fileDialog) {
    const FileChooser& chooser = fileDialog.chooser;
    if (iconButton(Icon::Up, "The folder above")) editor.defer([&editor] { editor.submit(".."); });
    ImGui::SameLine();
    paintLabel(utf8Of(chooser.folder()), reserve({availableWidth(), px(26)}), 0, kDimColor);

    ImGui::PushStyleColor(ImGuiCol_ChildBg, kBarColor);
    const bool asks = !chooser.toReplace().empty();
    ImGui::BeginChild("entries", {0, -px(asks ? 65 : 54)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(chooser.entries().size()));
    while (clipper.Step()) {
        for (auto i = static_cast<std::size_t>(clipper.DisplayStart); std::cmp_less(i, clipper.DisplayEnd); ++i) {
            withId(i, [&] { drawEntry(editor, fileDialog, chooser.entries()[i]); });
        }
    }
    if (chooser.entries().empty())
        paintLabel("Nothing of this kind here", reserve({availableWidth(), px(60)}), 0.5, kDimColor);
    ImGui::PopStyleVar();
    ImGui::EndChild();
    ImGui::PopStyleColor();

    const bool failed = !chooser.error().empty();
    // It is away from the button and the entries that choose a file, so that a double click cannot reach it.
    if (asks && button("Replace it", {.width = px(100)})) editor.defer([&editor] { editor.confirmReplace(); });
    if (asks) ImGui::SameLine();
    paintLabel(failed ? chooser.error() : hintOf(fileDialog.action), reserve({availableWidth(), px(asks ? 26 : 15)}), 0,
               failed ? kWarningColor : kDimColor, Font::Small);
    if (std::exchange(fileDialog.focusName, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(availableWidth() - px(86));
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(1));
    bool chosen = textField("name", "A name, or a path", fileDialog.name);
    ImGui::SameLine();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(1));
    chosen |= button(chooser.mode() == FileChooser::Mode::Read ? "Open" : "Save",
                     {.variant = ButtonVariant::Primary, .width = availableWidth()});
    if (chosen) editor.defer([&editor, name = fileDialog.name] { editor.submit(name); });
}

/// A browser has no folders to choose among, so it asks only for a name.
void drawDownloadDialog(Editor& editor, FileDialog& fileDialog) {
    std::vector<std::string_view> kinds(fileDialog.chooser.extensions().begin(), fileDialog.chooser.extensions().end());
    std::erase_if(
        kinds, [](std::string_view kind) { return kind == ".jpeg" || std::ranges::count(kClipExtensions, kind) > 0; });
    std::filesystem::path name = pathFromUtf8(fileDialog.name);
    auto kind = static_cast<std::size_t>(std::ranges::find(kinds, extensionOf(name)) - kinds.begin());
    if (radioGroup("kind", kind, kinds, static_cast<int>(kinds.size())))
        fileDialog.name = utf8Of(name.replace_extension(kinds[kind]));
    if (fileDialog.action == FileAction::Export)
        hint(".obj, .png or .jpg: this moment.  .glb or .csv: the whole timeline.");
    if (fileDialog.action == FileAction::SaveScene) hint(".sinew is one file that holds the scene and its meshes.");
    if (std::exchange(fileDialog.focusName, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(availableWidth());
    bool chosen = textField("name", "A name", fileDialog.name);
    chosen |= button("Download", {.variant = ButtonVariant::Primary, .width = availableWidth()});
    if (chosen) editor.defer([&editor, typed = fileDialog.name] { editor.download(typed); });
}

const char* titleOf(FileAction action) {
    switch (action) {
        case FileAction::Open:
            return "Open a mesh or a scene";
        case FileAction::ChooseProxy:
            return "Choose a proxy";
        case FileAction::SaveScene:
            return "Save the scene";
        case FileAction::Export:
            return "Export";
        case FileAction::ExportTable:
            return "Export the readings";
        case FileAction::ExportProxy:
            return "Export the proxy";
    }
    return "";
}

}  // namespace

void drawDialogs(Editor& editor) {
    if (editor.exporting) {
        if (!dialog("Exporting", {340, 110}, [&] { drawExportProgress(editor.exporting->progress()); }))
            editor.defer([&editor] { editor.exporting.reset(); });
    } else if (editor.fileDialog) {
        const char* title = titleOf(editor.fileDialog->action);
        const auto draw = editor.browser ? drawDownloadDialog : drawFileDialog;
        if (!dialog(title, editor.browser ? glm::vec2{420, 186} : glm::vec2{560, 460},
                    [&] { draw(editor, *editor.fileDialog); }))
            editor.defer([&editor] { editor.fileDialog.reset(); });
    } else if (editor.helpOpen) {
        editor.helpOpen = dialog("Keys and mouse", {900, 745}, [&] { drawHelp(editor); });
    }
}

}  // namespace sinew::viewer::ui
