// Half-edge collapses in the order of their quadric error (Garland and Heckbert, 1997), with edge flips between passes.
// Each triangle carries the samples of the original nearest it, and a change that leaves one out of tolerance is
// refused.
#include "lattice/decimation.hpp"

#include <meshoptimizer.h>

#include <queue>
#include <sinew/internal/yield.hpp>

#include "lattice/refinement.hpp"

namespace sinew {
namespace {

/// A larger mesh is simplified by meshoptimizer, which is faster but has no limit on shape or length.
constexpr std::size_t kMaxUnreducedTriangles = 1000;
/// Vertices on the bounding box, which a body is likely to stand on, get this fraction of the tolerance in height.
constexpr double kSoleToleranceFraction = 0.25;
/// No collapse makes a triangle worse than this, unless it replaces one that was.
constexpr double kMinTriangleQuality = 0.2;
/// Cosines: of the most that a collapse may turn a triangle, and of the sharpest edge that may be flipped.
constexpr double kMinCollapseCosine = 0.3;
constexpr double kMinFlipCosine = 0.85;
/// A vertex is on a crease if the cosine between its normal and a triangle's is under this.
constexpr double kMinSmoothCosine = 0.75;
/// An edge does not collapse in a direction with this many times the error of the other. So a face's vertices move to
/// its creases and a crease's to its corners, and never the reverse.
constexpr double kMaxDirectionErrorRatio = 12;
/// An edge's length counts as an error of this fraction of it, so that flat regions coarsen evenly.
constexpr double kLengthErrorFraction = 0.02;
/// In tolerances, and for each edge.
constexpr double kCreaseSampleSpacing = 3;
constexpr int kMaxCreaseSamples = 3;
constexpr int kDecimationPasses = 4;

/// A weighted sum of squared distances from planes.
struct PlaneQuadric {
    glm::dmat4 form{0};
    double weight = 0;

    void add(const Vec3& normal, const Vec3& point, double area) {
        const glm::dvec4 plane{normal, -glm::dot(normal, point)};
        form += area * glm::outerProduct(plane, plane);
        weight += area;
    }
    /// m², the mean
    [[nodiscard]] double errorAt(const Vec3& point) const {
        const glm::dvec4 p{point, 1};
        return weight > 0 ? std::max(glm::dot(p, form * p), 0.0) / weight : 0;
    }
};

bool areNearlyCoplanar(const std::array<Triangle, 2>& pair) {
    return glm::dot(areaVector(pair[0]), areaVector(pair[1])) >= kMinFlipCosine * areaOf(pair[0]) * areaOf(pair[1]);
}

class Decimator {
public:
    Decimator(Mesh mesh, const LatticeGrid& grid, const RemeshLimits& limits)
        : mesh_(std::move(mesh)),
          originals_(mesh_.vertices),
          grid_(grid),
          tolerance_(limits.tolerance),
          inner_(grown(grid.bounds, -limits.depth - 0.1 * limits.tolerance)),
          vertexCount_(mesh_.vertices.size()),
          fans_(mesh_.vertices.size()),
          quadrics_(mesh_.vertices.size()),
          versions_(mesh_.vertices.size()),
          samples_(mesh_.triangles.size()) {
        for (std::uint32_t face = 0; face < mesh_.triangles.size(); ++face) attach(face);
        for (const TriangleIndices& corners : mesh_.triangles) addPlanes(corners);
        for (std::uint32_t face = 0; face < mesh_.triangles.size(); ++face) sampleCreases(face);
    }

    /// Collapses edges until none can be, or only `minVertices` are left.
    void decimate(double tolerance, std::size_t minVertices) {
        tolerance_ = tolerance;
        for (int pass = 0; pass < kDecimationPasses && vertexCount_ > minVertices; ++pass) {
            flipEdges();
            if (!collapseEdges(minVertices)) break;
            for (std::uint32_t vertex = 0; vertex < fans_.size(); ++vertex) refit(vertex);
        }
    }

    Mesh finish() && {
        flipEdges();
        std::erase(mesh_.triangles, kRemoved);
        removeUnusedVertices(mesh_);
        return std::move(mesh_);
    }

private:
    static constexpr TriangleIndices kRemoved{kNoIndex, kNoIndex, kNoIndex};

    struct Collapse {
        double cost = 0;
        std::uint32_t from = 0;
        std::uint32_t to = 0;
        std::uint32_t version = 0;  ///< The sum of the two vertices' when it was queued.

        bool operator<(const Collapse& other) const {
            return std::tie(other.cost, other.from, other.to, other.version) < std::tie(cost, from, to, version);
        }
    };

    void attach(std::uint32_t face) {
        for (const std::uint32_t vertex : mesh_.triangles[face]) fans_[vertex].push_back(face);
    }

    /// Moves its samples to `loose_`.
    void detach(std::uint32_t face) {
        for (const std::uint32_t vertex : mesh_.triangles[face]) std::erase(fans_[vertex], face);
        loose_.insert(loose_.end(), samples_[face].begin(), samples_[face].end());
        samples_[face].clear();
    }

    [[nodiscard]] std::ptrdiff_t facesOnEdge(std::uint32_t a, std::uint32_t b) const {
        return std::ranges::count_if(fans_[a], [&](std::uint32_t face) { return hasCorner(mesh_.triangles[face], b); });
    }

    void findRing(std::uint32_t vertex, std::vector<std::uint32_t>& ring) const {
        ring.clear();
        for (const std::uint32_t face : fans_[vertex]) {
            for (const std::uint32_t other : mesh_.triangles[face]) {
                if (other != vertex && std::ranges::find(ring, other) == ring.end()) ring.push_back(other);
            }
        }
    }

    /// The triangle's own, and one at right angles to it through each boundary edge.
    void addPlanes(const TriangleIndices& corners) {
        const Triangle triangle = triangleOf(mesh_, corners);
        const Vec3 normal = unitOr(areaVector(triangle) / (tolerance_ * tolerance_), Vec3{0});
        for (std::size_t i = 0; i < 3; ++i) {
            const std::size_t next = (i + 1) % 3;
            quadrics_[corners[i]].add(normal, triangle[i], areaOf(triangle));
            if (facesOnEdge(corners[i], corners[next]) != 1) continue;
            const Vec3 edge = triangle[next] - triangle[i];
            for (const std::uint32_t end : {corners[i], corners[next]})
                quadrics_[end].add(unitOr(glm::cross(edge, normal), Vec3{0}), triangle[i], lengthSquared(edge));
        }
    }

    /// Vertices alone would let a collapse cut through the middle of a long crease.
    void sampleCreases(std::uint32_t face) {
        const TriangleIndices& corners = mesh_.triangles[face];
        const Triangle triangle = triangleOf(mesh_, corners);
        for (std::size_t i = 0; i < 3; ++i) {
            const std::size_t next = (i + 1) % 3;
            const double spacings = glm::distance(triangle[i], triangle[next]) / (kCreaseSampleSpacing * tolerance_);
            const int count = static_cast<int>(std::min<double>(spacings, kMaxCreaseSamples));
            // One of the edge's triangles takes the samples.
            const auto isSmoothOrLater = [&](std::uint32_t other) {
                return other != face && hasCorner(mesh_.triangles[other], corners[next]) &&
                       (other > face || areNearlyCoplanar({triangle, triangleOf(mesh_, mesh_.triangles[other])}));
            };
            if (count == 0 || std::ranges::any_of(fans_[corners[i]], isSmoothOrLater)) continue;
            for (int k = 1; k <= count; ++k) {
                samples_[face].push_back(static_cast<std::uint32_t>(originals_.size()));
                originals_.push_back(glm::mix(triangle[i], triangle[next], k / (count + 1.0)));
            }
        }
    }

    /// 1 if it is equilateral in cell units, and 0 if it has no area.
    [[nodiscard]] double qualityOf(Triangle t) const {
        for (Vec3& corner : t) corner /= grid_.cellSize;
        const double squares = lengthSquared(t[1] - t[0]) + lengthSquared(t[2] - t[1]) + lengthSquared(t[0] - t[2]);
        return squares > 0 ? 4 * std::sqrt(3.0) * areaOf(t) / squares : 0;
    }

    /// For each axis, 1 if `point` is on the bounding box at either end of it, and else 0.
    [[nodiscard]] Vec3 soleAxesAt(const Vec3& point) const {
        return glm::max(glm::step(point, inner_.low), glm::step(inner_.high, point));
    }

    [[nodiscard]] bool isCovered(std::uint32_t sample, std::span<const Triangle> triangles) const {
        const Vec3& point = originals_[sample];
        const Vec3 soleAxes = soleAxesAt(point);
        return std::ranges::any_of(triangles, [&](const Triangle& triangle) {
            const Vec3 error = closestPointOnTriangle(triangle, point) - point;
            return lengthSquared(error) <= tolerance_ * tolerance_ &&
                   largest(magnitudes(error) * soleAxes) <= kSoleToleranceFraction * tolerance_;
        });
    }

    [[nodiscard]] bool areCovered(std::span<const std::uint32_t> faces, std::span<const Triangle> triangles) const {
        return std::ranges::all_of(faces, [&](std::uint32_t face) {
            return std::ranges::all_of(samples_[face], [&](std::uint32_t i) { return isCovered(i, triangles); });
        });
    }

    /// Gives each loose sample to the nearest of `faces`.
    void assignSamples(std::span<const std::uint32_t> faces) {
        for (const std::uint32_t sample : loose_) {
            const Vec3& point = originals_[sample];
            std::uint32_t nearest = faces.front();
            double least = kInfinity;
            for (const std::uint32_t face : faces) {
                const Triangle triangle = triangleOf(mesh_, mesh_.triangles[face]);
                const double squared = lengthSquared(closestPointOnTriangle(triangle, point) - point);
                if (!(squared < least)) continue;
                least = squared;
                nearest = face;
            }
            samples_[nearest].push_back(sample);
        }
        loose_.clear();
    }

    void enqueue(std::uint32_t a, std::uint32_t b) {
        const double squared = lengthSquared(mesh_.vertices[a] - mesh_.vertices[b]);
        const double forward = quadrics_[a].errorAt(mesh_.vertices[b]);
        const double backward = quadrics_[b].errorAt(mesh_.vertices[a]);
        const double limit = kMaxDirectionErrorRatio * std::min(forward, backward) + 1e-6 * tolerance_ * tolerance_;
        const double base = kLengthErrorFraction * kLengthErrorFraction * squared;
        if (forward <= limit) queue_.push({base + forward, a, b, versions_[a] + versions_[b]});
        if (backward <= limit) queue_.push({base + backward, b, a, versions_[a] + versions_[b]});
    }

    /// The link condition, with a boundary vertex held to the boundary. It also refuses an edge that would be too long.
    [[nodiscard]] bool keepsTopology(std::uint32_t from, std::uint32_t to) {
        const std::ptrdiff_t shared = facesOnEdge(from, to);
        findRing(from, ring_);
        const bool onBoundary = ring_.size() != fans_[from].size();
        if (shared != (onBoundary ? 1 : 2)) return false;
        std::ptrdiff_t common = 0;
        for (const std::uint32_t other : ring_) {
            if (other == to) continue;
            if (grid_.cellsAlong(mesh_.vertices[other] - mesh_.vertices[to]) > kMaxShellEdge) return false;
            common += facesOnEdge(other, to) > 0 ? 1 : 0;
        }
        // A tetrahedron and a lone triangle are as small as a component gets.
        return common == shared && fans_[from].size() + fans_[to].size() > (onBoundary ? 2U : 6U);
    }

    [[nodiscard]] bool keepsShape(std::uint32_t from, std::uint32_t to) {
        moved_.clear();
        double worstBefore = kMinTriangleQuality;
        double worstAfter = 1;
        for (const std::uint32_t face : fans_[from]) {
            TriangleIndices corners = mesh_.triangles[face];
            const Triangle before = triangleOf(mesh_, corners);
            worstBefore = std::min(worstBefore, qualityOf(before));
            if (hasCorner(corners, to)) continue;
            std::ranges::replace(corners, from, to);
            const Triangle& after = moved_.emplace_back(triangleOf(mesh_, corners));
            if (glm::dot(areaVector(before), areaVector(after)) < kMinCollapseCosine * areaOf(before) * areaOf(after))
                return false;
            worstAfter = std::min(worstAfter, qualityOf(after));
        }
        if (worstAfter < std::max(worstBefore, 1e-6)) return false;
        for (const std::uint32_t face : fans_[to]) {
            if (!hasCorner(mesh_.triangles[face], from)) moved_.push_back(triangleOf(mesh_, mesh_.triangles[face]));
        }
        return isCovered(from, moved_) && areCovered(fans_[from], moved_);
    }

    void collapse(std::uint32_t from, std::uint32_t to) {
        loose_.push_back(from);
        --vertexCount_;
        while (!fans_[from].empty()) {
            const std::uint32_t face = fans_[from].back();
            detach(face);
            if (hasCorner(mesh_.triangles[face], to)) {
                mesh_.triangles[face] = kRemoved;
            } else {
                std::ranges::replace(mesh_.triangles[face], from, to);
                attach(face);
            }
        }
        assignSamples(fans_[to]);
        quadrics_[to].form += quadrics_[from].form;
        quadrics_[to].weight += quadrics_[from].weight;
        ++versions_[from];
        ++versions_[to];
        findRing(to, ring_);
        for (const std::uint32_t other : ring_) enqueue(to, other);
    }

    /// Returns whether any collapsed.
    bool collapseEdges(std::size_t minVertices) {
        queue_ = {};
        for (std::uint32_t vertex = 0; vertex < fans_.size(); ++vertex) {
            yieldToHost();
            findRing(vertex, ring_);
            for (const std::uint32_t other : ring_) {
                if (vertex < other) enqueue(vertex, other);
            }
        }
        bool changed = false;
        while (!queue_.empty() && vertexCount_ > minVertices) {
            yieldToHost();
            const auto [cost, from, to, version] = queue_.top();
            queue_.pop();
            if (version != versions_[from] + versions_[to] || !keepsTopology(from, to) || !keepsShape(from, to))
                continue;
            collapse(from, to);
            changed = true;
        }
        return changed;
    }

    /// The mean normal at `vertex`; nothing if it is on a boundary, a crease, a flat face or a sole.
    [[nodiscard]] std::optional<Vec3> smoothNormalAt(std::uint32_t vertex) {
        findRing(vertex, ring_);
        if (ring_.empty() || ring_.size() != fans_[vertex].size() || soleAxesAt(originals_[vertex]) != Vec3{0})
            return std::nullopt;
        std::vector<Vec3> normals;
        Vec3 sum{0};
        for (const std::uint32_t face : fans_[vertex]) {
            const Vec3 normal = glm::normalize(areaVector(triangleOf(mesh_, mesh_.triangles[face])));
            if (std::ranges::any_of(normals, [&](const Vec3& other) { return glm::dot(normal, other) > 1 - 1e-8; }))
                return std::nullopt;
            sum += normals.emplace_back(normal);
        }
        const Vec3 mean = glm::normalize(sum);
        const auto isSmooth = [&](const Vec3& normal) { return glm::dot(normal, mean) > kMinSmoothCosine; };
        return std::ranges::all_of(normals, isSmooth) ? std::optional(mean) : std::nullopt;
    }

    /// Chords lie to one side of a curved surface. Moving `vertex` along its normal by the mean error of the samples
    /// around it leaves errors of both signs, about half as large.
    void refit(std::uint32_t vertex) {
        const std::optional<Vec3> normal = smoothNormalAt(vertex);
        if (!normal) return;
        const Vec3 before = mesh_.vertices[vertex];
        Vec3 error = originals_[vertex] - before;
        double weight = 1;
        for (const std::uint32_t face : fans_[vertex]) {
            TriangleIndices corners = mesh_.triangles[face];
            std::ranges::rotate(corners, std::ranges::find(corners, vertex));
            const Triangle triangle = triangleOf(mesh_, corners);
            for (const std::uint32_t sample : samples_[face]) {
                const Vec3 closest = closestPointOnTriangle(triangle, originals_[sample]);
                const double barycentric = areaOf({closest, triangle[1], triangle[2]}) / areaOf(triangle);
                error += barycentric * (originals_[sample] - closest);
                weight += barycentric;
            }
        }
        const Vec3 after = before + glm::dot(error, *normal) / weight * *normal;
        const auto isShort = [&](std::uint32_t i) {
            return grid_.cellsAlong(mesh_.vertices[i] - after) <= kMaxShellEdge;
        };
        if (soleAxesAt(after) != Vec3{0} || !std::ranges::all_of(ring_, isShort)) return;
        mesh_.vertices[vertex] = after;
        moved_.clear();
        for (const std::uint32_t face : fans_[vertex]) moved_.push_back(triangleOf(mesh_, mesh_.triangles[face]));
        if (!isCovered(vertex, moved_) || !areCovered(fans_[vertex], moved_)) mesh_.vertices[vertex] = before;
    }

    /// Flips the edge from corner `side` of `face` if its two triangles are nearly coplanar and the worse improves.
    bool tryFlip(std::uint32_t face, std::size_t side) {
        const TriangleIndices corners = mesh_.triangles[face];
        const std::uint32_t a = corners[side];
        const std::uint32_t b = corners[(side + 1) % 3];
        const std::uint32_t c = corners[(side + 2) % 3];
        if (a > b || facesOnEdge(a, b) != 2) return false;
        const std::uint32_t twin = *std::ranges::find_if(
            fans_[a], [&](std::uint32_t other) { return other != face && hasCorner(mesh_.triangles[other], b); });
        const TriangleIndices& across = mesh_.triangles[twin];
        const std::uint32_t d = across[0] ^ across[1] ^ across[2] ^ a ^ b;
        if (grid_.cellsAlong(mesh_.vertices[c] - mesh_.vertices[d]) > kMaxShellEdge) return false;

        const std::array before{triangleOf(mesh_, corners), triangleOf(mesh_, across)};
        const std::array after{triangleOf(mesh_, {c, a, d}), triangleOf(mesh_, {d, b, c})};
        const auto worst = [&](const std::array<Triangle, 2>& pair) {
            return std::min(qualityOf(pair[0]), qualityOf(pair[1]));
        };
        const std::array faces{face, twin};
        if (!areNearlyCoplanar(before) || !areNearlyCoplanar(after) || worst(after) < worst(before) + 1e-3 ||
            facesOnEdge(c, d) > 0 || !areCovered(faces, after))
            return false;
        for (const std::uint32_t old : faces) detach(old);
        mesh_.triangles[face] = {c, a, d};
        mesh_.triangles[twin] = {d, b, c};
        for (const std::uint32_t flipped : faces) attach(flipped);
        assignSamples(faces);
        return true;
    }

    void flipEdges() {
        bool changed = true;
        for (int sweep = 0; sweep < kDecimationPasses && changed; ++sweep) {
            changed = false;
            for (std::uint32_t face = 0; face < mesh_.triangles.size(); ++face) {
                yieldToHost();
                if (mesh_.triangles[face] == kRemoved) continue;
                for (std::size_t side = 0; side < 3; ++side) changed = tryFlip(face, side) || changed;
            }
        }
    }

    Mesh mesh_;
    std::vector<Vec3> originals_;  ///< The samples: where the vertices began, then points on creases.
    const LatticeGrid& grid_;
    double tolerance_;                              ///< m
    Aabb inner_;                                    ///< Vertices outside it are on the bounding box.
    std::size_t vertexCount_;                       ///< Of those still in use.
    std::vector<std::vector<std::uint32_t>> fans_;  ///< The triangles at each vertex.
    std::vector<PlaneQuadric> quadrics_;
    std::vector<std::uint32_t> versions_;
    std::vector<std::vector<std::uint32_t>> samples_;  ///< Those that each triangle stands for.
    std::priority_queue<Collapse> queue_;
    // Scratch.
    std::vector<std::uint32_t> loose_;
    std::vector<std::uint32_t> ring_;
    std::vector<Triangle> moved_;
};

void reduceWithMeshoptimizer(Mesh& mesh, double tolerance) {
    const Aabb box = boxAround(mesh.vertices);
    std::vector<glm::vec3> positions;
    positions.reserve(mesh.vertices.size());
    for (const Vec3& vertex : mesh.vertices) positions.emplace_back((vertex - box.low) / longestSide(box));
    std::vector<std::uint32_t> indices;
    indices.reserve(3 * mesh.triangles.size());
    for (const TriangleIndices& corners : mesh.triangles) indices.insert(indices.end(), corners.begin(), corners.end());
    const std::size_t count = meshopt_simplify(indices.data(), indices.data(), indices.size(), &positions.front().x,
                                               positions.size(), sizeof(glm::vec3), 3 * kMaxUnreducedTriangles,
                                               static_cast<float>(tolerance / longestSide(box)), 0, nullptr);
    if (count == 0) return;
    mesh.triangles.clear();
    for (std::size_t i = 0; i < count; i += 3) mesh.triangles.push_back({indices[i], indices[i + 1], indices[i + 2]});
}

}  // namespace

Mesh remeshed(Mesh mesh, const LatticeGrid& grid, const RemeshLimits& limits) {
    removeUnusedVertices(mesh);
    splitLongEdges(mesh, grid);
    Decimator decimator(std::move(mesh), grid, limits);
    decimator.decimate(limits.tolerance, 0);
    if (limits.relaxedTolerance > limits.tolerance) decimator.decimate(limits.relaxedTolerance, limits.vertexBudget);
    return std::move(decimator).finish();
}

Mesh simplified(Mesh mesh, const LatticeGrid& grid, double tolerance) {
    if (mesh.triangles.size() <= kMaxUnreducedTriangles)
        return remeshed(std::move(mesh), grid, {.tolerance = tolerance});
    reduceWithMeshoptimizer(mesh, tolerance);
    removeUnusedVertices(mesh);
    splitLongEdges(mesh, grid);
    return mesh;
}

}  // namespace sinew
