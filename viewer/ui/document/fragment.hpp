// Copies part of a document, to paste into that one or another.
#pragma once

#include "ui/document/assembly.hpp"

namespace sinew::viewer::ui {

/// `bodies`, with the joints among them, and those that hold them to the world or the ground.
Document fragmentOf(const Document& document, const ItemSet& bodies);

/// Adds a copy of all of a fragment, and returns the new bodies.
ItemSet paste(Document& document, Document fragment, const RigidTransform& transform);

/// A translation that sets a fragment beside `near`, clear of the bounds of every body but the ground.
Vec3 placeBeside(const Document& document, const Document& fragment, const Vec3& near);

/// Adds `count` copies of `body` over the x and z of `position`, above `floorHeight`. A single copy stays upright, and
/// several get random rotations.
ItemSet dropCopies(Document& document, const DocumentBody& body, int count, const Vec3& position, double floorHeight);

ItemSet allBodiesOf(const Document& document);

}  // namespace sinew::viewer::ui
