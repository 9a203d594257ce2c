// The document's bodies and joints, as a list that can be searched.
#pragma once

#include "ui/document/document.hpp"
#include "ui/measurement.hpp"

namespace sinew::viewer::ui {

class ItemList {
public:
    struct Row {
        Subject subject;
        std::string label;
        std::string_view kind;  ///< Of a body; empty for a joint.
    };

    /// Bodies, and then joints, whose label or kind holds each word of `search`, in any case.
    const std::vector<Row>& rows(const DocumentPtr& document, const std::string& search);

private:
    DocumentPtr document_;
    std::string search_;
    std::vector<Row> rows_;
};

}  // namespace sinew::viewer::ui
