// A particle is split by the plane square to the link, and the faces and links beyond that plane go to the new particle
// (Müller and others, "Position Based Dynamics", 2007). The load then passes round the tip of the slit, which runs on.
#include "cloth/tearing.hpp"

#include <numeric>
#include <set>
#include <sinew/internal/vectors.hpp>

#include "deformable/rest_faces.hpp"
#include "geometry/triangles.hpp"

namespace sinew {
namespace {

std::uint32_t farEndOf(const Link& link, std::uint32_t particle) { return link.a + link.b - particle; }

class ClothTearer {
public:
    explicit ClothTearer(BodyDef& cloth)
        : cloth_(cloth),
          facesAt_(cloth.particles.size()),
          linksAt_(cloth.particles.size()),
          origins_(cloth.links.size()),
          removed_(cloth.links.size()),
          wasSplit_(cloth.particles.size()) {
        std::iota(origins_.begin(), origins_.end(), 0U);
        std::erase_if(cloth.faces,
                      [](const TriangleIndices& f) { return f[0] == f[1] || f[1] == f[2] || f[2] == f[0]; });
        const RestFaces rest(cloth);
        for (std::uint32_t i = 0; i < cloth.faces.size(); ++i) {
            sides_.push_back(rest.sidesOf(cloth.faces[i]));
            for (const std::uint32_t corner : cloth.faces[i]) facesAt_[corner].push_back(i);
        }
        for (std::uint32_t i = 0; i < cloth.links.size(); ++i) {
            for (const std::uint32_t end : {cloth.links[i].a, cloth.links[i].b}) linksAt_[end].push_back(i);
        }
    }

    void part(std::uint32_t index) {
        origins_[index] = kNoIndex;
        const Link link = cloth_.links[index];
        const std::vector<std::uint32_t> faces = facesBetween(link.a, link.b);
        // One split relieves all the links at its particle.
        if (!faces.empty() && (wasSplit_[link.a] || wasSplit_[link.b])) return;
        const std::array splits{planSplit(link.a, link.b), planSplit(link.b, link.a)};
        const Split& best = splits[splits[1].merit > splits[0].merit ? 1 : 0];
        if (!faces.empty() && best.merit > 0) return apply(best, index);
        removed_[index] = true;
        for (const std::uint32_t face : faces) {
            for (const std::uint32_t corner : cloth_.faces[face]) std::erase(facesAt_[corner], face);
            cloth_.faces[face].fill(kNoIndex);
        }
    }

    std::vector<std::uint32_t> finish() && {
        std::erase_if(cloth_.faces, [](const TriangleIndices& face) { return face[0] == kNoIndex; });
        std::size_t kept = 0;
        for (std::size_t i = 0; i < cloth_.links.size(); ++i) {
            if (removed_[i]) continue;
            cloth_.links[kept] = cloth_.links[i];
            origins_[kept++] = origins_[i];
        }
        cloth_.links.resize(kept);
        origins_.resize(kept);
        return std::move(origins_);
    }

private:
    struct Split {
        std::uint32_t particle = 0;
        Vec3 direction{0};                 ///< Along the link.
        std::vector<std::uint32_t> faces;  ///< Those that go to the new particle.
        std::size_t merit = 0;             ///< 0 if no face would stay.
    };

    [[nodiscard]] std::vector<std::uint32_t> facesBetween(std::uint32_t particle, std::uint32_t other) const {
        std::vector<std::uint32_t> faces = facesAt_[particle];
        std::erase_if(faces, [&](std::uint32_t face) { return !hasCorner(cloth_.faces[face], other); });
        return faces;
    }

    /// Each once.
    [[nodiscard]] std::set<std::uint32_t> cornersAround(std::uint32_t particle,
                                                        std::span<const std::uint32_t> faces) const {
        std::set<std::uint32_t> corners;
        for (const std::uint32_t face : faces) corners.insert(cloth_.faces[face].begin(), cloth_.faces[face].end());
        corners.erase(particle);
        return corners;
    }

    /// A particle on a border has more merit than an inner one, by its number of faces, so the tip of a slit has most.
    [[nodiscard]] Split planSplit(std::uint32_t particle, std::uint32_t toward) const {
        const Vec3& at = cloth_.particles[particle].position;
        const auto directionTo = [&](std::uint32_t other) {
            return unitOr(cloth_.particles[other].position - at, Vec3{0});
        };
        const std::vector<std::uint32_t>& all = facesAt_[particle];
        Split split{particle, directionTo(toward), all};
        std::erase_if(split.faces, [&](std::uint32_t index) {
            const TriangleIndices& face = cloth_.faces[index];
            return !hasCorner(face, toward) &&
                   glm::dot(directionTo(face[0]) + directionTo(face[1]) + directionTo(face[2]), split.direction) <= 0;
        });
        if (split.faces.size() < all.size())
            split.merit = cornersAround(particle, all).size() > all.size() ? 1 + all.size() : 1;
        return split;
    }

    void addLink(const Link& link) {
        for (const std::uint32_t end : {link.a, link.b})
            linksAt_[end].push_back(static_cast<std::uint32_t>(cloth_.links.size()));
        cloth_.links.push_back(link);
        origins_.push_back(kNoIndex);
        removed_.push_back(false);
    }

    /// The old particle keeps its pin, force, target and joints. The new one springs back along the link.
    void apply(const Split& split, std::uint32_t link) {
        const std::uint32_t old = split.particle;
        const auto twin = static_cast<std::uint32_t>(cloth_.particles.size());
        Particle& original = cloth_.particles[old];
        const double mass =
            original.mass * static_cast<double>(split.faces.size()) / static_cast<double>(facesAt_[old].size());
        original.mass -= mass;
        const Vec3& far = cloth_.particles[farEndOf(cloth_.links[link], old)].position;
        const double stretch = glm::distance(far, original.position) - cloth_.links[link].length.value_or(0);
        cloth_.particles.push_back(
            {original.position + split.direction * std::max(stretch, 0.0), original.velocity, mass});
        if (old < cloth_.drawnPoints.size()) {
            const Vec3 point = cloth_.drawnPoints[old];
            cloth_.drawnPoints.resize(twin + 1, point);
            cloth_.drawnPoints[twin] = point;
        }
        wasSplit_[old] = true;
        wasSplit_.push_back(true);

        const std::set<std::uint32_t> beyond = cornersAround(old, split.faces);
        std::erase_if(facesAt_[old], [&](std::uint32_t face) { return std::ranges::count(split.faces, face) > 0; });
        const std::set<std::uint32_t> behind = cornersAround(old, facesAt_[old]);
        for (const std::uint32_t face : split.faces) std::ranges::replace(cloth_.faces[face], old, twin);
        facesAt_.push_back(split.faces);

        linksAt_.emplace_back();
        std::erase_if(linksAt_[old], [&](std::uint32_t index) {
            Link& each = cloth_.links[index];
            const std::uint32_t other = farEndOf(each, old);
            const Vec3 span = cloth_.particles[other].position - cloth_.particles[old].position;
            if (behind.contains(other) || (!beyond.contains(other) && glm::dot(span, split.direction) <= 0))
                return false;
            (each.a == old ? each.a : each.b) = twin;
            linksAt_[twin].push_back(index);
            return true;
        });
        for (const std::uint32_t other : beyond) {
            if (behind.contains(other)) hem(old, twin, other);
        }
    }

    /// Gives a link to both lips of a slit. A face that had none there would hang by a corner.
    void hem(std::uint32_t old, std::uint32_t twin, std::uint32_t tip) {
        const auto found = std::ranges::find_if(
            linksAt_[old], [&](std::uint32_t i) { return !removed_[i] && farEndOf(cloth_.links[i], old) == tip; });
        if (found != linksAt_[old].end()) return addLink({twin, tip, cloth_.links[*found].length});
        const std::uint32_t index = facesBetween(old, tip).front();
        const TriangleIndices& face = cloth_.faces[index];
        const auto opposite =
            std::ranges::find_if(face, [&](std::uint32_t corner) { return corner != old && corner != tip; });
        for (const std::uint32_t lip : {old, twin})
            addLink({lip, tip, sides_[index][static_cast<int>(opposite - face.begin())]});
    }

    BodyDef& cloth_;
    std::vector<Vec3> sides_;                          ///< For each face: m at rest, opposite each corner.
    std::vector<std::vector<std::uint32_t>> facesAt_;  ///< For each particle.
    std::vector<std::vector<std::uint32_t>> linksAt_;  ///< Likewise.
    std::vector<std::uint32_t> origins_;               ///< For each link.
    std::vector<bool> removed_;                        ///< Likewise.
    std::vector<bool> wasSplit_;                       ///< For each particle.
};

}  // namespace

std::vector<std::uint32_t> tear(BodyDef& particles, std::span<const std::uint32_t> parted) {
    ClothTearer tearer(particles);
    for (const std::uint32_t link : parted) tearer.part(link);
    return std::move(tearer).finish();
}

}  // namespace sinew
