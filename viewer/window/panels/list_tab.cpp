// The List tab: every body and joint of the document.
#include <utility>

#include "window/panels/panels.hpp"

namespace sinew::viewer::ui {
namespace {

void drawRow(Editor& editor, const ItemList::Row& row) {
    Session& session = editor.session;
    const bool isSelected = session.selected().contains(row.subject);
    const float kindWidth = measureText(row.kind, Font::Small).x + px(12);
    const bool clicked = invisibleButton("row", {availableWidth(), px(24)});
    Rect line = lastRect();
    paintBox(line, isSelected ? kSelectedColor : ImGui::IsItemHovered() ? kControlColor : 0);
    paintIcon(row.subject.isJoint ? Icon::Link : Icon::Cube, line.cutLeft(px(26)).at({0.5, 0.5}), px(13), kDimColor);
    paintLabel(row.label, line.cutLeft(line.size().x - kindWidth), 0, isSelected ? kAccentColor : kTextColor);
    paintLabel(row.kind, line, 0.5, kDimColor, Font::Small);
    if (!clicked) return;
    const ImGuiIO& io = ImGui::GetIO();
    const bool extend = io.KeyShift || io.KeyCtrl || editor.tools.tool() == Tool::Select;
    const bool opens = isSelected && !extend && session.selected().all().size() == 1;
    editor.defer([&editor, subject = row.subject, extend, opens] {
        if (opens) return editor.showTab(Tab::Body);
        editor.session.select(subject, extend);
    });
}

void selectRows(Editor& editor, const std::vector<ItemList::Row>& rows) {
    ItemSet bodies;
    ItemSet joints;
    for (const ItemList::Row& row : rows) (row.subject.isJoint ? joints : bodies).insert(row.subject.item);
    editor.defer([&editor, bodies, joints] { editor.session.selectItems(bodies, joints); });
}

}  // namespace

void drawList(Editor& editor) {
    ImGui::SetNextItemWidth(availableWidth());
    textField("search", "Search by name or kind", editor.search);
    const std::vector<ItemList::Row>& rows = editor.list.rows(editor.session.playback().document(), editor.search);
    const float width = columnWidth(3);
    if (editor.search.empty()) {
        shortcutButton(editor, "Select all", "Ctrl+A", {.width = width});
    } else if (button("Select these", {.width = width})) {
        selectRows(editor, rows);
    }
    const auto action = [&](bool enabled, std::string_view label, std::string_view chord, bool startsLine = false) {
        if (!startsLine) ImGui::SameLine();
        enabledIf(enabled, [&] { shortcutButton(editor, label, chord, {.width = width}); });
    };
    const bool any = !editor.session.selected().empty();
    action(any, "Duplicate", "Ctrl+D");
    action(any, "Delete", "Delete");
    action(any, "Cut", "Ctrl+X", true);
    action(any, "Copy", "Ctrl+C");
    action(editor.clipboard.has_value(), "Paste", "Ctrl+V");
    hint(rows.empty()         ? "Nothing matches."
         : editor.isOnPhone() ? "Tap to select, and again to edit. The Select tool selects more."
                              : "Click to select, and again to edit. Shift+click selects more.");

    ImGui::BeginChild("rows");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows.size()));
    while (clipper.Step()) {
        for (auto i = static_cast<std::size_t>(clipper.DisplayStart); std::cmp_less(i, clipper.DisplayEnd); ++i)
            withId(i, [&] { drawRow(editor, rows[i]); });
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

}  // namespace sinew::viewer::ui
