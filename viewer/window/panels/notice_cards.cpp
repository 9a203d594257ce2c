// The cards that show notices, the progress of a job, and work that can be restored.
#include "window/panels/panels.hpp"

namespace sinew::viewer::ui {
namespace {

constexpr double kProgressDelay = 0.2;  ///< s. Shorter jobs show no progress card, which would only flash.
constexpr float kCardMargin = 10;
constexpr float kProgressHeight = 62;
constexpr float kOfferHeight = 84;

float noticeWrap(float width) { return width - px(48); }

float noticeHeight(const Notice& notice, float width) {
    return std::max(measureText(notice.text, Font::Small, noticeWrap(width)).y, px(14)) + px(20);
}

/// Draws a card's background and close button. Returns whether that was clicked.
bool card(const Rect& rect, ImU32 color, std::string_view closeTip) {
    paintBox(rect, kBarColor);
    paintBox(rect, withOpacity(color, 0.13F));
    paintBox({rect.low, {rect.low.x + px(3), rect.high.y}}, color);
    ImGui::SetCursorScreenPos({rect.high.x - px(33), rect.low.y + px(4)});
    const bool closed = iconButton(Icon::Close, closeTip);
    ImGui::SetCursorScreenPos(toImVec(rect.low));
    reserve(rect.size());
    return closed;
}

Rect nextCard(float height) {
    const glm::vec2 corner = toGlm(ImGui::GetCursorScreenPos());
    return {corner, corner + glm::vec2{availableWidth(), height}};
}

ImU32 colorOf(Severity severity) {
    switch (severity) {
        case Severity::Info:
            return kInfoColor;
        case Severity::Warning:
            return kWarningColor;
        case Severity::Error:
            break;
    }
    return kErrorColor;
}

void drawNotice(Editor& editor, std::size_t index, float width) {
    const Notice& notice = editor.session.notices.all()[index];
    const Rect rect = nextCard(noticeHeight(notice, width));
    if (card(rect, colorOf(notice.severity), "Dismiss  (Esc)")) {
        editor.defer([&editor, index] { editor.session.notices.dismiss(index); });
    }
    paintText(notice.text, rect.low + glm::vec2{px(13), px(10)}, kTextColor, Font::Small, noticeWrap(width));
}

void drawProgress(Editor& editor, const Progress& progress) {
    Rect rect = nextCard(px(kProgressHeight));
    if (card(rect, kAccentColor, "Cancel  (Esc)")) editor.defer([&editor] { editor.jobs.cancel(); });
    rect = {rect.low + glm::vec2{px(13), px(8)}, rect.high - glm::vec2{px(35), px(10)}};
    paintLabel(progress.title, rect.cutTop(px(18)), 0, kTextColor);
    paintLabel(progress.stage, rect.cutTop(px(18)), 0, kDimColor, Font::Small);
    paintProgressBar(rect.cutBottom(px(4)), progress.done);
}

void drawOffer(Editor& editor, const Recovery::Offer& offer) {
    const Rect whole = nextCard(px(kOfferHeight));
    paintBox(whole, kBarColor);
    paintBox(whole, withOpacity(kAccentColor, 0.13F));
    Rect rect{whole.low + glm::vec2{px(13), px(8)}, whole.high - px(10)};
    paintLabel(offer.source.title, rect.cutTop(px(18)), 0, kTextColor);
    paintLabel("It was not saved when Sinew last stopped.", rect.cutTop(px(22)), 0, kDimColor, Font::Small);
    ImGui::SetCursorScreenPos(toImVec(rect.low));
    if (button("Restore", {.variant = ButtonVariant::Primary}))
        editor.defer([&editor, offer] { editor.loader.recover(editor.recovery, offer); });
    ImGui::SameLine();
    if (button("Discard", {.tip = "Delete it for good"}))
        editor.defer([&editor, offer] { editor.recovery.discard(offer); });
    ImGui::SetCursorScreenPos(toImVec(whole.low));
    reserve(whole.size());
}

}  // namespace

void paintProgressBar(Rect bar, double done) {
    paintBox(bar, kHoverColor);
    paintBox(bar.cutLeft(bar.size().x * static_cast<float>(std::clamp(done, 0.03, 1.0))), kAccentColor);
}

void drawNotices(Editor& editor) {
    const std::vector<Notice>& notices = editor.session.notices.all();
    std::optional<Progress> progress = editor.jobs.progress();
    if (progress && progress->seconds < kProgressDelay) progress.reset();
    const std::vector<Recovery::Offer>& offers = editor.recovery.offers();
    if (notices.empty() && !progress && offers.empty()) return;

    const bool inPanel = !editor.layout.panel.empty() && !editor.fileDialog;
    Rect corner = editor.layout.view;
    if (!inPanel) corner = corner.cutLeft(px(320));
    Rect& host = inPanel ? editor.layout.panel : corner;
    const float width = host.size().x - 2 * px(kCardMargin);
    const float gap = ImGui::GetStyle().ItemSpacing.y;
    float height = 2 * px(kCardMargin) - gap + (progress ? px(kProgressHeight) + gap : 0);
    for (const Notice& notice : notices) height += noticeHeight(notice, width) + gap;
    height += static_cast<float>(offers.size()) * (px(kOfferHeight) + gap);
    const Rect area = host.cutBottom(std::min(height + 1, 0.7F * host.size().y));
    pane("notices", area,
         {inPanel ? kPanelColor : 0, glm::vec2{kCardMargin}, true, true, editor.fileDialog.has_value()}, [&] {
             if (progress) drawProgress(editor, *progress);
             for (std::size_t i = notices.size(); i-- > 0;) withId(i, [&] { drawNotice(editor, i, width); });
             for (std::size_t i = 0; i < offers.size(); ++i) withId(i, [&] { drawOffer(editor, offers[i]); });
         });
}

}  // namespace sinew::viewer::ui
