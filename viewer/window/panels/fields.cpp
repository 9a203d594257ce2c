// Rows of typed numbers, and the readings of a body or a joint.
#include <cmath>
#include <sinew/internal/text.hpp>

#include "ui/typed_edits.hpp"
#include "window/panels/panels.hpp"

namespace sinew::viewer::ui {
namespace {

/// Rounds away what is tiny beside the largest of a row, such as 6e-17.
std::string textAmong(double value, std::span<const double> row, int digits) {
    double largest = 0;
    for (const double other : row) largest = std::max(largest, std::abs(other));
    const double noise = row.size() == 3 ? 1e-7 : 1e-9;  // A short field would cut off the exponent.
    return figure(std::abs(value) < std::max(largest * std::pow(10, -digits), noise) ? 0 : value, digits);
}

}  // namespace

void numberRow(Editor& editor, std::string_view label, std::span<const double> values,
               const std::function<void(int, double)>& apply) {
    rowLabel(label, values.size() == 3 ? kVectorLabelFraction : kLabelFraction);
    ImGui::PushID(label.data(), label.data() + label.size());
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(3), ImGui::GetStyle().ItemSpacing.y});
    const float width = columnWidth(static_cast<int>(values.size()));
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (i > 0) ImGui::SameLine();
        ImGui::SetNextItemWidth(width);
        if (const auto typed =
                entryField(std::to_string(i), "", textAmong(values[i], values, values.size() == 3 ? 4 : 6)))
            editor.defer([apply, i, text = *typed] { apply(static_cast<int>(i), parseNumber(text)); });
    }
    ImGui::PopStyleVar();
    ImGui::PopID();
}

void numberRow(Editor& editor, std::string_view label, const Vec3& values,
               const std::function<void(int, double)>& apply) {
    numberRow(editor, label, std::array{values.x, values.y, values.z}, apply);
}

void numberRow(Editor& editor, std::string_view label, double value, const std::function<void(double)>& apply) {
    numberRow(editor, label, std::array{value}, [apply](int /*index*/, double typed) { apply(typed); });
}

void readingRow(std::string_view label, std::span<const double> values, std::string_view unit) {
    std::string shown;
    for (const double value : values)
        shown += (shown.empty() ? "" : ",  ") + textAmong(std::abs(value) < 5e-6 ? 0 : value, values, 4);
    labelValue(label, shown + " " + std::string(unit));
}

void drawTraceToggles(Editor& editor) {
    toggle("Arrows", editor.session.view.arrows, "U");
    tooltip("The selection's velocity, and the forces on it");
    toggle("Trails", editor.session.view.trails, "Y");
    tooltip("The selection's paths over the last 10 s");
}

}  // namespace sinew::viewer::ui
