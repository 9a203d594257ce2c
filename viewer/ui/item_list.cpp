#include "ui/item_list.hpp"

#include <sinew/internal/text.hpp>

namespace sinew::viewer::ui {

const std::vector<ItemList::Row>& ItemList::rows(const DocumentPtr& document, const std::string& search) {
    if (document == document_ && search == search_) return rows_;
    document_ = document;
    search_ = search;
    rows_.clear();
    const std::string lower = lowerCase(search);
    const std::vector<std::string_view> words = split(lower, " ");
    const auto add = [&](Row row) {
        const std::string text = lowerCase(row.label + ' ' + std::string(row.subject.isJoint ? "joint" : row.kind));
        if (std::ranges::all_of(words, [&](std::string_view word) { return text.find(word) != std::string::npos; }))
            rows_.push_back(std::move(row));
    };
    for (const auto& [id, body] : document->bodies) add({{id}, labelOf(*document, id), nameOf(body->def.type)});
    for (const auto& [id, joint] : document->joints) add({{id, true}, labelOf(*document, *joint), {}});
    return rows_;
}

}  // namespace sinew::viewer::ui
