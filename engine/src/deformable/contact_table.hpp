// A pair's contacts from its last search, and a hash table to find one by its key.
#pragma once

#include <bit>
#include <span>
#include <vector>

#include "deformable/surface_contact.hpp"

namespace sinew {

class ContactTable {
public:
    /// They are in order of their keys, and must outlast its use.
    void assign(std::span<const SurfaceContact> contacts) {
        contacts_ = contacts;
        slots_.assign(std::bit_ceil(4 * contacts.size() + 1), kNoIndex);
        for (std::uint32_t i = 0; i < contacts.size(); ++i) {
            std::size_t slot = slotOf(contacts[i].key);
            while (slots_[slot] != kNoIndex) slot = nextAfter(slot);
            slots_[slot] = i;
        }
    }

    [[nodiscard]] std::span<const SurfaceContact> all() const { return contacts_; }
    /// Null if there is none.
    [[nodiscard]] const SurfaceContact* find(const FeatureKey& key) const {
        for (std::size_t slot = slotOf(key); slots_[slot] != kNoIndex; slot = nextAfter(slot)) {
            if (contacts_[slots_[slot]].key == key) return &contacts_[slots_[slot]];
        }
        return nullptr;
    }

private:
    /// Fibonacci hashing.
    [[nodiscard]] std::size_t slotOf(const FeatureKey& key) const {
        constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
        return static_cast<std::size_t>((key.group * kGoldenRatio + key.member) * kGoldenRatio >> 36U) &
               (slots_.size() - 1);
    }
    [[nodiscard]] std::size_t nextAfter(std::size_t slot) const { return (slot + 1) & (slots_.size() - 1); }

    std::span<const SurfaceContact> contacts_;
    std::vector<std::uint32_t> slots_;
};

}  // namespace sinew
