// The shapes of a cloth's faces at rest, which its links give however it is crumpled.
#pragma once

#include <map>
#include <sinew/body.hpp>
#include <sinew/internal/portable_math.hpp>

namespace sinew {

/// A face's third corner over the opposite side.
struct Apex {
    double along = 0;   ///< From 0 to 1.
    double height = 0;  ///< m
    double base = 0;    ///< m, that side's length
};

class RestFaces {
public:
    /// Each link has its length.
    explicit RestFaces(const BodyDef& cloth) : particles_(&cloth.particles) {
        for (const Link& link : cloth.links) linked_[std::minmax(link.a, link.b)] = link.length.value_or(0);
    }

    [[nodiscard]] Apex apexOf(const std::array<std::uint32_t, 3>& face) const {
        const Vec3 sides = sidesOf(face);
        const double base = sides.z;
        const double foot = (base * base + sides.y * sides.y - sides.x * sides.x) / (2 * base);
        return {foot / base, std::sqrt(std::max(sides.y * sides.y - foot * foot, 0.0)), base};
    }

    /// m, opposite each corner. One side with no link is the diagonal of a weave, which is square at rest.
    [[nodiscard]] Vec3 sidesOf(const std::array<std::uint32_t, 3>& face) const {
        Vec3 sides{0};
        int unlinked = 0;
        int last = 0;
        for (int i = 0; i < 3; ++i) {
            const auto [a, b] = std::minmax(face[(i + 1) % 3], face[(i + 2) % 3]);
            const auto found = linked_.find({a, b});
            sides[i] = found != linked_.end() ? found->second
                                              : glm::distance((*particles_)[a].position, (*particles_)[b].position);
            if (found != linked_.end()) continue;
            ++unlinked;
            last = i;
        }
        if (unlinked == 1) sides[last] = portable::hypot(sides[(last + 1) % 3], sides[(last + 2) % 3]);
        return sides;
    }

private:
    const std::vector<Particle>* particles_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, double> linked_;
};

}  // namespace sinew
