// Measurements as CSV: UTF-8, with a header, and a row for each step.
#pragma once

#include "ui/session.hpp"

namespace sinew::viewer::ui {

/// A body's name, or a joint's type and bodies.
std::string labelOf(const Session& session, const Subject& subject);

/// Every quantity of the selection or, if it is empty, the totals of the scene.
class CsvTable {
public:
    /// Throws `Error` if too much is selected for a spreadsheet to open.
    explicit CsvTable(const Session& session);

    /// Adds a row for the stages as they are.
    void add(const Playback& playback);
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::vector<Subject> subjects_;
    std::string text_;
};

}  // namespace sinew::viewer::ui
