// Notices, the file browser and the list of keys.
#include "window/panels/panels.hpp"
#include "window/shortcuts.hpp"

namespace sinew::viewer::ui {
namespace {

constexpr double kQuickJob = 0.2;  ///< s. A job that ends sooner would only flash.
constexpr float kCardMargin = 10;
constexpr float kProgressHeight = 62;

float noticeWrap(float width) { return width - px(48); }

float noticeHeight(const Notice& notice, float width) {
    return std::max(measureText(notice.text, Font::Small, noticeWrap(width)).y, px(14)) + px(20);
}

/// Returns whether its cross was clicked.
bool card(const Rect& rect, ImU32 color, std::string_view closeTip) {
    paintBox(rect, kBarColor);
    paintBox(rect, faded(color, 0.13F));
    paintBox({rect.low, {rect.low.x + px(3), rect.high.y}}, color);
    ImGui::SetCursorScreenPos({rect.high.x - px(33), rect.low.y + px(4)});
    const bool closed = iconButton(Icon::Close, closeTip);
    ImGui::SetCursorScreenPos(im(rect.low));
    reserve(rect.size());
    return closed;
}

Rect nextCard(float height) {
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    return {corner, corner + glm::vec2{room(), height}};
}

void drawNotice(Desk& desk, std::size_t index, float width) {
    constexpr std::array kColors{kInfoColor, kWarningColor, kErrorColor};
    const Notice& notice = desk.session.notices.all()[index];
    const Rect rect = nextCard(noticeHeight(notice, width));
    if (card(rect, kColors[static_cast<std::size_t>(notice.severity)], "Dismiss  (Esc)")) {
        desk.later([&desk, index] { desk.session.notices.dismiss(index); });
    }
    paintText(notice.text, rect.low + glm::vec2{px(13), px(10)}, kTextColor, Font::Small, noticeWrap(width));
}

void drawProgress(Desk& desk, const Progress& progress) {
    Rect rect = nextCard(px(kProgressHeight));
    if (card(rect, kAccentColor, "Cancel  (Esc)")) desk.later([&desk] { desk.library.jobs.cancel(); });
    rect = {rect.low + glm::vec2{px(13), px(8)}, rect.high - glm::vec2{px(35), px(10)}};
    paintLabel(progress.title, rect.cutTop(px(18)), 0, kTextColor);
    paintLabel(progress.stage, rect.cutTop(px(18)), 0, kDimColor, Font::Small);
    Rect bar = rect.cutBottom(px(4));
    paintBox(bar, kHoverColor);
    paintBox(bar.cutLeft(bar.size().x * static_cast<float>(std::clamp(progress.done, 0.03, 1.0))), kAccentColor);
}

/// Dims the window and takes all its clicks. Returns false when the user closes it.
bool dialog(const char* title, const glm::vec2& wanted, const std::function<void()>& content) {
    const glm::vec2 window = vec(ImGui::GetIO().DisplaySize);
    const glm::vec2 size = glm::round(glm::min(wanted * px(1), window - px(16)));
    const Rect rect{glm::round((window - size) / 2.0F), glm::round((window - size) / 2.0F) + size};
    bool open = true;
    pane(title, {glm::vec2{0}, window}, {.color = IM_COL32(8, 9, 12, 150), .padding = {0, 0}, .onTop = true}, [&] {
        paintBox(rect, kPanelColor, px(10));
        ImGui::SetCursorScreenPos(im(rect.low + px(16)));
        ImGui::BeginChild("dialog", im(size - px(32)));
        paintLabel(title, reserve({room() - px(36), px(26)}), 0, kTextColor, Font::Title);
        ImGui::SameLine();
        open = !iconButton(Icon::Close, "Close  (Esc)");
        content();
        ImGui::EndChild();
        if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(0) && !rect.contains(vec(ImGui::GetIO().MousePos)))
            open = false;
    });
    return open;
}

void drawHelp() {
    ImGui::BeginChild("keys");
    const int columns = std::clamp(static_cast<int>(room() / px(262)), 1, 3);
    const float width = share(columns);
    const std::size_t groupsInColumn = shortcutGroups().size() / static_cast<std::size_t>(columns);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, px(3)});
    for (std::size_t i = 0; i < shortcutGroups().size(); ++i) {
        if (i % groupsInColumn == 0) ImGui::BeginGroup();
        reserve({width, px(6)});
        text(shortcutGroups()[i].name, kAccentColor);
        for (const Shortcut& shortcut : shortcutGroups()[i].shortcuts) {
            if (shortcut.meaning.empty()) continue;
            Rect line = reserve({width, px(20)});
            Rect key = line.cutLeft(px(i < groupsInColumn ? 88 : 62));
            key = key.cutLeft(std::max(measureText(shortcut.chord, Font::Small).x + px(12), px(22)));
            paintBox(key, kWellColor, px(4));
            paintLabel(shortcut.chord, key, 0.5, kTextColor, Font::Small);
            paintLabel(spoken(shortcut.meaning), line, 0, kTextColor);
        }
        if ((i + 1) % groupsInColumn != 0) continue;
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

void drawEntry(Desk& desk, Browser& browser, const FileChooser::Entry& entry) {
    const Look look = entry.name == browser.name ? Look::Chosen : Look::Flat;
    const bool clicked = button(entry.name, {entry.folder ? Icon::Open : Icon::File, look, room(), 0});
    if (!entry.folder)
        paintLabel(sizeText(entry.bytes), {lastRect().low, lastRect().high - glm::vec2{px(8), 0}}, 1, kDimColor,
                   Font::Small);
    // The second click of a double one on a folder lands on whatever is in that folder.
    const bool stray = look != Look::Chosen && ImGui::GetIO().MouseClickedLastCount[ImGuiMouseButton_Left] > 1;
    if (!clicked || stray) return;
    if (entry.folder || look == Look::Chosen) {
        desk.later([&desk, name = entry.name] { desk.submit(name); });
    } else {
        browser.name = entry.name;
        browser.focusName = true;
    }
}

void drawBrowser(Desk& desk, Browser& browser) {
    const FileChooser& chooser = browser.chooser;
    if (iconButton(Icon::Up, "The folder above")) desk.later([&desk] { desk.submit(".."); });
    ImGui::SameLine();
    paintLabel(utf8(chooser.folder()), reserve({room(), px(26)}), 0, kDimColor);

    ImGui::PushStyleColor(ImGuiCol_ChildBg, kBarColor);
    ImGui::BeginChild("entries", {0, -px(54)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(chooser.entries().size()));
    while (clipper.Step()) {
        for (auto i = static_cast<std::size_t>(clipper.DisplayStart); std::cmp_less(i, clipper.DisplayEnd); ++i) {
            item(i, [&] { drawEntry(desk, browser, chooser.entries()[i]); });
        }
    }
    if (chooser.entries().empty()) paintLabel("Nothing of this kind here", reserve({room(), px(60)}), 0.5, kDimColor);
    ImGui::PopStyleVar();
    ImGui::EndChild();
    ImGui::PopStyleColor();

    paintLabel(chooser.objection(), reserve({room(), px(15)}), 0, kWarningColor, Font::Small);
    if (std::exchange(browser.focusName, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(room() - px(86));
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(1));
    bool chosen = textField("name", "A name, or a path", browser.name);
    ImGui::SameLine();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(1));
    chosen |=
        button(chooser.mode() == FileChooser::Mode::Read ? "Open" : "Save", {.look = Look::Primary, .width = room()});
    if (chosen) desk.later([&desk, name = browser.name] { desk.submit(name); });
}

}  // namespace

void drawNotices(Desk& desk) {
    const std::vector<Notice>& notices = desk.session.notices.all();
    std::optional<Progress> progress = desk.library.jobs.progress();
    if (progress && progress->seconds < kQuickJob) progress.reset();
    if (notices.empty() && !progress) return;

    const bool inPanel = !desk.layout.panel.empty() && !desk.browser;
    Rect corner = desk.layout.view;
    if (!inPanel) corner = corner.cutLeft(px(320));
    Rect& host = inPanel ? desk.layout.panel : corner;
    const float width = host.size().x - 2 * px(kCardMargin);
    const float gap = ImGui::GetStyle().ItemSpacing.y;
    float height = 2 * px(kCardMargin) - gap + (progress ? px(kProgressHeight) + gap : 0);
    for (const Notice& notice : notices) height += noticeHeight(notice, width) + gap;
    const Rect area = host.cutBottom(std::min(height + 1, 0.7F * host.size().y));
    pane("notices", area, {inPanel ? kPanelColor : 0, glm::vec2{kCardMargin}, true, true}, [&] {
        if (progress) drawProgress(desk, *progress);
        for (std::size_t i = notices.size(); i-- > 0;) item(i, [&] { drawNotice(desk, i, width); });
    });
}

void drawDialogs(Desk& desk) {
    constexpr std::array kErrands{"Open a mesh or a scene", "Choose a proxy", "Save the scene", "Export as OBJ",
                                  "Export the proxy"};
    if (desk.browser) {
        const char* title = kErrands[static_cast<std::size_t>(desk.browser->errand)];
        if (!dialog(title, {560, 460}, [&] { drawBrowser(desk, *desk.browser); }))
            desk.later([&desk] { desk.browser.reset(); });
    } else if (desk.helpOpen) {
        desk.helpOpen = dialog("Keys and mouse", {880, 560}, drawHelp);
    }
}

}  // namespace sinew::viewer::ui
