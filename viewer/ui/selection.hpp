// The selected bodies and joints. They stay selected through restarts and rewinds, which change their handles.
#pragma once

#include "ui/document/document.hpp"
#include "ui/measurement.hpp"

namespace sinew::viewer::ui {

class Selection {
public:
    /// In the order of selection.
    [[nodiscard]] const std::vector<Subject>& all() const { return subjects_; }
    [[nodiscard]] bool empty() const { return subjects_.empty(); }
    [[nodiscard]] bool contains(const Subject& subject) const { return std::ranges::count(subjects_, subject) > 0; }
    /// The bodies that are on the stage, in that order.
    [[nodiscard]] const std::vector<BodyId>& onStage() const { return onStage_; }
    /// Those of the document.
    [[nodiscard]] ItemSet bodies() const { return itemsOf(false); }
    [[nodiscard]] ItemSet joints() const { return itemsOf(true); }

    void set(std::vector<Subject> subjects);
    void toggle(const Subject& subject);
    /// Finds the handles again, and drops what is neither in the document nor on the stage.
    void update(const Document& document, const Stage& stage);

    // Which part of the last subject was clicked.
    std::optional<std::size_t> particle{};
    bool endB = false;  ///< Of a distance joint.

private:
    [[nodiscard]] ItemSet itemsOf(bool ofJoints) const;

    std::vector<Subject> subjects_;
    std::vector<BodyId> onStage_;
};

}  // namespace sinew::viewer::ui
