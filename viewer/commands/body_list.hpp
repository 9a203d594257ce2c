// The bodies of a run, by the indices that its output gives them.
#pragma once

#include <map>

#include "stage/stage.hpp"

namespace sinew::commands {

/// A body that breaks keeps its place, and its pieces go to the end.
class BodyList {
public:
    struct Row {
        BodyId id{};
        std::string name{};
        std::optional<std::size_t> parent{};
        std::optional<Fracture> end{};  ///< Once it has come apart.
    };

    explicit BodyList(const viewer::Stage& stage);

    /// After each step.
    void update(const World& world);

    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
    [[nodiscard]] std::size_t indexOf(BodyId body) const { return indices_.at(body); }

private:
    void add(Row row);

    std::vector<Row> rows_;
    std::map<BodyId, std::size_t> indices_;
};

}  // namespace sinew::commands
