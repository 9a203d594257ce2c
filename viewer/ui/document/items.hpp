// The bodies, or the joints, of a document.
#pragma once

#include <algorithm>
#include <memory>

#include "stage/identity.hpp"

namespace sinew::viewer::ui {

/// A map in the order of its ids. A copy shares its values, so one that has not changed keeps its address.
template <class T>
class Items {
public:
    struct Entry {
        ItemId id;
        std::shared_ptr<const T> value;
    };

    [[nodiscard]] auto begin() const { return entries_.begin(); }
    [[nodiscard]] auto end() const { return entries_.end(); }
    [[nodiscard]] std::size_t size() const { return entries_.size(); }

    /// The number of entries before `id`.
    [[nodiscard]] std::size_t rankOf(ItemId id) const {
        return static_cast<std::size_t>(std::ranges::lower_bound(entries_, id, {}, &Entry::id) - entries_.begin());
    }
    /// Null if there is none.
    [[nodiscard]] const T* find(ItemId id) const {
        const std::size_t rank = rankOf(id);
        return rank < size() && entries_[rank].id == id ? entries_[rank].value.get() : nullptr;
    }
    [[nodiscard]] const T& at(ItemId id) const {
        const T* found = find(id);
        if (found == nullptr) throw Error("That is no longer in the scene.");
        return *found;
    }

    void set(ItemId id, T value) {
        auto place = entries_.begin() + static_cast<std::ptrdiff_t>(rankOf(id));
        if (place == entries_.end() || place->id != id) place = entries_.insert(place, {id, nullptr});
        place->value = std::make_shared<const T>(std::move(value));
    }
    /// Replaces a value with a copy that `edit(T&)` has changed.
    void change(ItemId id, const auto& edit) {
        T copy = at(id);
        edit(copy);
        set(id, std::move(copy));
    }
    /// Erases each for which `test(id, value)` holds.
    void eraseIf(const auto& test) {
        std::erase_if(entries_, [&](const Entry& entry) { return test(entry.id, *entry.value); });
    }

private:
    std::vector<Entry> entries_;
};

}  // namespace sinew::viewer::ui
