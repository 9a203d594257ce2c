#include "ui/selection.hpp"

namespace sinew::viewer::ui {

void Selection::set(std::vector<Subject> subjects) {
    *this = {};
    subjects_ = std::move(subjects);
}

void Selection::toggle(const Subject& subject) {
    std::vector<Subject> subjects = std::move(subjects_);
    if (std::erase(subjects, subject) == 0) subjects.push_back(subject);
    set(std::move(subjects));
}

void Selection::update(const Document& document, const Stage& stage) {
    std::erase_if(subjects_, [&](const Subject& subject) {
        if (subject.isJoint) return document.joints.find(subject.item) == nullptr;
        return subject.item == ItemId::None ? stage.find(subject.body) == nullptr
                                            : document.bodies.find(subject.item) == nullptr;
    });
    onStage_.clear();
    for (const Subject& subject : subjects_) {
        if (const BodyId body = subject.bodyOn(stage); body != BodyId{}) onStage_.push_back(body);
    }
}

ItemSet Selection::itemsOf(bool ofJoints) const {
    ItemSet items;
    for (const Subject& subject : subjects_) {
        if (subject.isJoint == ofJoints && subject.item != ItemId::None) items.insert(subject.item);
    }
    return items;
}

}  // namespace sinew::viewer::ui
