#include "commands/body_list.hpp"

namespace sinew::commands {

BodyList::BodyList(const viewer::Stage& stage) {
    for (const viewer::Entity& entity : stage.entities()) add({entity.id, entity.name});
}

void BodyList::update(const World& world) {
    for (const Fracture& fracture : world.fractures()) {
        if (fracture.pieces.empty()) continue;
        const std::size_t parent = indexOf(fracture.body);
        rows_[parent].end = fracture;
        for (const BodyId piece : fracture.pieces) add({.id = piece, .parent = parent});
    }
}

void BodyList::add(Row row) {
    indices_[row.id] = rows_.size();
    rows_.push_back(std::move(row));
}

}  // namespace sinew::commands
