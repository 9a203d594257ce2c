#include "geometry/repair.hpp"

#include <sinew/internal/portable_sort.hpp>

#include "geometry/checks.hpp"
#include "geometry/progress.hpp"
#include "geometry/weld.hpp"

namespace sinew {
namespace {

/// A triangle whose height is under this fraction of its longest edge is degenerate.
constexpr double kDegenerateHeightFraction = 1e-9;

void checkMesh(const Mesh& mesh) {
    if (mesh.triangles.size() > kMaxTriangles || mesh.vertices.size() > kMaxVertices) {
        throw Error("the mesh is over the limit of " + std::to_string(kMaxTriangles) + " triangles or " +
                    std::to_string(kMaxVertices) + " vertices; simplify it");
    }
    for (const Vec3& vertex : mesh.vertices) checkPoint(vertex, "a mesh's vertices");
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        const std::uint32_t highest = std::ranges::max(mesh.triangles[i]);
        if (highest < mesh.vertices.size()) continue;
        throw Error("triangle " + std::to_string(i) + " of the mesh uses vertex " + std::to_string(highest) +
                    ", but there are only " + std::to_string(mesh.vertices.size()));
    }
}

bool isDegenerate(const Triangle& t) {
    const double longest =
        std::max({lengthSquared(t[1] - t[0]), lengthSquared(t[2] - t[1]), lengthSquared(t[0] - t[2])});
    return 2 * areaOf(t) <= kDegenerateHeightFraction * longest;
}

class MeshRepairer {
public:
    explicit MeshRepairer(Mesh mesh) : result_{.mesh = std::move(mesh)}, mesh_(result_.mesh) {
        result_.origins.resize(mesh_.triangles.size());
        for (std::uint32_t i = 0; i < mesh_.triangles.size(); ++i) result_.origins[i].triangle = i;
    }

    RepairedMesh run(const Feedback& feedback) && {
        constexpr std::string_view kStage = "Repairing";
        reportProgress(feedback, kStage, 0);
        removeDuplicates();
        result_.welded = weld(mesh_);
        reportProgress(feedback, kStage, 0.4);
        degenerate_ =
            removeTriangles([&](std::size_t i) { return isDegenerate(triangleOf(mesh_, mesh_.triangles[i])); });
        if (result_.welded > 0) removeDuplicates();
        if (mesh_.triangles.empty()) throw Error("the mesh has no face with any area");
        reportProgress(feedback, kStage, 0.6);
        sortIntoComponents();
        orientOutward();
        removeUnreferencedVertices();
        result_.bounds = boxAround(mesh_.vertices);
        checkSize(longestSide(result_.bounds), "the mesh's size");
        writeMessages();
        return std::move(result_);
    }

private:
    template <class Unwanted>
    std::size_t removeTriangles(Unwanted unwanted) {
        const std::size_t before = mesh_.triangles.size();
        std::size_t kept = 0;
        for (std::size_t i = 0; i < before; ++i) {
            if (unwanted(i)) continue;
            mesh_.triangles[kept] = mesh_.triangles[i];
            result_.origins[kept++] = result_.origins[i];
        }
        mesh_.triangles.resize(kept);
        result_.origins.resize(kept);
        return before - kept;
    }

    /// Ignores winding, since every face is drawn, and collides, from both sides.
    void removeDuplicates() {
        const auto key = [&](std::uint32_t i) {
            const auto& [a, b, c] = mesh_.triangles[i];
            return std::pair(std::max({a, b, c}), a + b + c);
        };
        std::vector<bool> repeats(mesh_.triangles.size());
        Buckets byLowest(mesh_.vertices.size(), repeats.size(),
                         [&](std::uint32_t i) { return std::ranges::min(mesh_.triangles[i]); });
        for (std::size_t vertex = 0; vertex < byLowest.size(); ++vertex) {
            const auto fan = byLowest[vertex];
            portable::sort(fan, {}, [&](std::uint32_t i) { return std::pair(key(i), i); });
            for (std::size_t i = 1; i < fan.size(); ++i) repeats[fan[i]] = key(fan[i]) == key(fan[i - 1]);
        }
        duplicates_ += removeTriangles([&](std::size_t i) { return static_cast<bool>(repeats[i]); });
    }

    void flip(std::size_t triangle) {
        std::swap(mesh_.triangles[triangle][1], mesh_.triangles[triangle][2]);
        result_.origins[triangle].flipped = !result_.origins[triangle].flipped;
    }

    void sortIntoComponents() {
        const Topology topology = topologyOf(mesh_);
        const Mesh before{.triangles = mesh_.triangles};
        const std::vector<TriangleOrigin> origins = result_.origins;
        // An edge whose faces cannot be oriented alike, as on a Möbius strip, counts as a boundary.
        const auto isBoundary = [&](std::uint32_t edge) {
            const std::uint32_t twin = topology.twins[edge];
            return twin == kNoIndex || (edgeStart(before, edge) == edgeStart(before, twin)) ==
                                           (topology.reversed[edge / 3] == topology.reversed[twin / 3]);
        };
        Buckets members(topology.componentCount, origins.size(),
                        [&](std::uint32_t i) { return topology.componentOf[i]; });
        std::uint32_t next = 0;
        for (std::size_t component = 0; component < members.size(); ++component) {
            const std::uint32_t first = next;
            std::vector<std::uint32_t> boundary;
            for (const std::uint32_t triangle : members[component]) {
                mesh_.triangles[next] = before.triangles[triangle];
                result_.origins[next] = origins[triangle];
                if (topology.reversed[triangle]) flip(next);
                for (std::uint32_t i = 0; i < 3; ++i) {
                    if (isBoundary(3 * triangle + i))
                        boundary.push_back(3 * next + (topology.reversed[triangle] ? 2 - i : i));
                }
                ++next;
            }
            result_.components.push_back(componentOf(mesh_, first, next - first, boundary));
        }
    }

    void orientOutward() {
        findCavities(mesh_, result_.components);
        for (Component& component : result_.components) {
            if (component.kind == ComponentKind::Sheet ||
                (component.volume > 0) == (component.kind == ComponentKind::Solid))
                continue;
            for (std::size_t i = component.first; i < component.first + component.count; ++i) flip(i);
            for (Triangle& cap : component.caps) std::swap(cap[1], cap[2]);
            component.volume = -component.volume;
        }
    }

    void removeUnreferencedVertices() {
        const std::size_t before = mesh_.vertices.size();
        removeUnusedVertices(mesh_);
        unused_ = before - std::min(before, mesh_.vertices.size() + result_.welded);
    }

    void note(std::string_view verb, std::size_t count, std::string_view one, std::string_view many) {
        if (count > 0) result_.repairs.push_back(std::string(verb) + ' ' + counted(count, one, many));
    }

    void noteOpenings(std::size_t count, std::string_view one, std::string_view many) {
        if (count > 0) result_.openings.push_back("found " + counted(count, one, many));
    }

    void writeMessages() {
        std::size_t holes = 0;
        std::size_t sheets = 0;
        for (const Component& component : result_.components) {
            if (component.kind == ComponentKind::Sheet) ++sheets;
            if (component.kind != ComponentKind::Sheet) holes += component.holes;
        }
        result_.closed = holes == 0 && sheets == 0;
        const auto flipped =
            static_cast<std::size_t>(std::ranges::count(result_.origins, true, &TriangleOrigin::flipped));
        note("welded", result_.welded, "vertex that lay on another", "vertices that lay on others");
        note("dropped", degenerate_, "triangle with no area", "triangles with no area");
        note("dropped", duplicates_, "repeated triangle", "repeated triangles");
        note("dropped", unused_, "vertex that no face uses", "vertices that no face uses");
        note("turned", flipped, "triangle that faced the wrong way", "triangles that faced the wrong way");
        noteOpenings(holes, "hole, which counts as closed", "holes, which count as closed");
        noteOpenings(sheets, "sheet with no volume, which gets a small thickness",
                     "sheets with no volume, which get a small thickness");
    }

    RepairedMesh result_;
    Mesh& mesh_;
    std::size_t degenerate_ = 0;
    std::size_t duplicates_ = 0;
    std::size_t unused_ = 0;
};

}  // namespace

RepairedMesh repaired(Mesh mesh, const Feedback& feedback) {
    checkMesh(mesh);
    return MeshRepairer(std::move(mesh)).run(feedback);
}

}  // namespace sinew
