// What the adapters share.
#pragma once

#include <map>
#include <sinew/internal/shapes.hpp>

#include "engine.hpp"

namespace sinew::bench {

inline float single(double value) { return static_cast<float>(value); }

/// Whether the body moves. Throws for a kind that the peers lack.
inline bool moves(const BodyDef& def) {
    if (def.type != BodyType::Static && def.type != BodyType::Rigid)
        throw Error("peers have only static and rigid bodies");
    return def.type == BodyType::Rigid;
}

[[noreturn]] inline void refuseShape() { throw Error("peers are given no cylinders or compounds"); }

inline std::string versioned(const std::string& name, int major, int minor) {
    return name + ' ' + std::to_string(major) + '.' + std::to_string(minor);
}

/// A peer's form of each shape, made once for all the bodies that share it.
template <class Made>
class ShapeCache {
public:
    const Made& get(const Shape& shape, const auto& make) {
        auto found = made_.find(shape.data());
        if (found == made_.end()) found = made_.emplace(shape.data(), make(sourceOf(shape))).first;
        return found->second;
    }

private:
    std::map<const ShapeData*, Made> made_;
};

}  // namespace sinew::bench
