#include "ui/document/fragment.hpp"

#include <cmath>
#include <map>
#include <random>
#include <sinew/internal/vectors.hpp>

namespace sinew::viewer::ui {
namespace {

constexpr double kDropHeight = 0.4;  ///< As a fraction of the dropped body's size.
constexpr double kPasteGap = 0.2;    ///< As a fraction of the pasted bodies' width.

}  // namespace

ItemSet allBodiesOf(const Document& document) {
    ItemSet all;
    for (const auto& [id, body] : document.bodies) all.insert(all.end(), id);
    return all;
}

Document fragmentOf(const Document& document, const ItemSet& bodies) {
    Document fragment;
    for (const ItemId id : bodies) {
        DocumentBody body = document.bodies.at(id);
        body.isFloor = false;
        body.origin = ItemId::None;
        fragment.bodies.set(id, std::move(body));
    }
    for (const auto& [id, joint] : document.joints) {
        const bool isOnGround = joint->b != ItemId::None && document.bodies.at(joint->b).isGround();
        if (!bodies.contains(joint->a) || !(bodies.contains(joint->b) || joint->b == ItemId::None || isOnGround))
            continue;
        DocumentJoint copy = *joint;
        if (!bodies.contains(copy.b)) copy.b = ItemId::None;
        setEnds(fragment, copy, endsOf(document, *joint));
        fragment.joints.set(id, std::move(copy));
    }
    return fragment;
}

ItemSet paste(Document& document, Document fragment, const RigidTransform& transform) {
    moveBodies(fragment, allBodiesOf(fragment), transform);
    std::map<ItemId, ItemId> copies{{ItemId::None, ItemId::None}};
    ItemSet added;
    for (const auto& [id, body] : fragment.bodies) added.insert(copies[id] = document.add(*body));
    for (const auto& [id, joint] : fragment.joints)
        document.add(DocumentJoint{joint->def, copies.at(joint->a), copies.at(joint->b), joint->keys});
    return added;
}

Vec3 placeBeside(const Document& document, const Document& fragment, const Vec3& near) {
    const Aabb box = boundsOf(fragment, allBodiesOf(fragment));
    const Vec3 size = sizeOf(box);
    const int axis = size.x < size.z ? 0 : 2;
    const double gap = kPasteGap * std::max(size[axis], 0.25 * largest(size));
    Vec3 offset = (near - middleOf(box)) * Vec3{1, 0, 1};
    std::vector<Aabb> others;
    for (const auto& [id, body] : document.bodies) {
        const Aabb other = looseBoundsOf(body->def);
        // What it stands on is not in its way.
        if (!body->isGround() && other.high.y > box.low.y + 0.01 * size.y) others.push_back(other);
    }
    std::ranges::sort(others, {}, [axis](const Aabb& other) { return other.low[axis]; });
    for (const Aabb& other : others) {
        if (overlap({box.low + offset, box.high + offset}, other))
            offset[axis] = other.high[axis] + gap - box.low[axis];
    }
    return offset;
}

ItemSet dropCopies(Document& document, const DocumentBody& body, int count, const Vec3& position, double floorHeight) {
    const Aabb box = boundsOf(body.def);
    // The bounding sphere's diameter, so copies cannot touch at any rotation.
    const double spacing = glm::length(sizeOf(box));
    const int side = std::max(1, static_cast<int>(std::lround(std::cbrt(count))));
    const double corner = -spacing * (side - 1) / 2;
    const double lowest = floorHeight + (count > 1 ? spacing : sizeOf(box).y) / 2 + kDropHeight * largest(sizeOf(box));
    std::minstd_rand random(static_cast<unsigned>(document.bodies.size()));
    std::normal_distribution<double> normal;
    ItemSet copies;
    for (int i = 0; i < count; ++i) {
        const glm::ivec3 cell{i % side, i / (side * side), i / side % side};
        const Vec3 place = Vec3{position.x + corner, lowest, position.z + corner} + spacing * Vec3(cell);
        RigidTransform transform{.pivot = middleOf(box), .translation = place - middleOf(box)};
        if (count > 1)
            transform.rotation = glm::normalize(Quat{normal(random), normal(random), normal(random), normal(random)});
        DocumentBody copy = body;
        copy.paletteColor = defaultColor(copy.def, document.bodies.size());
        transformBody(copy.def, transform);
        copies.insert(document.add(std::move(copy)));
    }
    return copies;
}

}  // namespace sinew::viewer::ui
