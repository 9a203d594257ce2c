// The bodies that the Add tool makes. Failures throw `Error`.
#pragma once

#include "ui/document/joint_design.hpp"

namespace sinew::viewer::ui {

enum class Primitive : std::uint8_t { Box, Ball, Capsule, Cylinder, Plank, Slab, Wedge, Wheel, Cloth };

constexpr std::string_view nameOf(Primitive primitive) {
    switch (primitive) {
        case Primitive::Box:
            return "box";
        case Primitive::Ball:
            return "ball";
        case Primitive::Capsule:
            return "capsule";
        case Primitive::Cylinder:
            return "cylinder";
        case Primitive::Plank:
            return "plank";
        case Primitive::Slab:
            return "slab";
        case Primitive::Wedge:
            return "wedge";
        case Primitive::Wheel:
            return "wheel";
        case Primitive::Cloth:
            return "cloth";
    }
    return {};
}

struct NewBody {
    Primitive primitive = Primitive::Box;
    double size = 0.5;  ///< m
    double softness = 0;
    bool isStatic = false;
    // Of a wheel that is put on a body.
    bool inPairs = true;
    bool isDriven = true;
};

/// One that rests against a surface. A wheel is flat against it if it is on a body, and a cloth starts above it.
BodyDef bodyAgainst(const NewBody& options, const Attachment& surface);

/// Adds that body. A wheel on a body gets a hinge, and raises the body if it would reach into the ground.
ItemSet addBody(Document& document, const NewBody& options, const Attachment& surface);

}  // namespace sinew::viewer::ui
