// The shapes of Sinew's own models.
#pragma once

#include "models/models.hpp"

namespace sinew::viewer {

/// Cached, so that moving a slider does not rebuild the model's proxy.
template <auto Model, auto... Proxy>
const Shape& shapeOf() {
    static const Shape shape = mesh(Model(), Proxy()...);
    return shape;
}

}  // namespace sinew::viewer
