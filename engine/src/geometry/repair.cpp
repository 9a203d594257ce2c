#include "geometry/repair.hpp"

#include "geometry/checks.hpp"
#include "geometry/weld.hpp"

namespace sinew {
namespace {

/// A triangle lower than this share of its longest edge is a line.
constexpr double kSliverShare = 1e-9;

void check(const Mesh& mesh) {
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

bool isEmpty(const Triangle& t) {
    const double longest =
        std::max({lengthSquared(t[1] - t[0]), lengthSquared(t[2] - t[1]), lengthSquared(t[0] - t[2])});
    return 2 * areaOf(t) <= kSliverShare * longest;
}

class Repairer {
public:
    explicit Repairer(Mesh mesh) : result_{.mesh = std::move(mesh)}, mesh_(result_.mesh) {
        result_.origins.resize(mesh_.triangles.size());
        for (std::uint32_t i = 0; i < mesh_.triangles.size(); ++i) result_.origins[i].triangle = i;
    }

    RepairedMesh run(const Feedback& feedback) && {
        constexpr std::string_view kRepairStage = "Repairing";
        reportProgress(feedback, kRepairStage, 0);
        dropRepeated();
        welded_ = weld(mesh_);
        reportProgress(feedback, kRepairStage, 0.4);
        empty_ = dropTriangles([&](std::size_t i) { return isEmpty(triangleOf(mesh_, mesh_.triangles[i])); });
        if (welded_ > 0) dropRepeated();
        if (mesh_.triangles.empty()) throw Error("the mesh has no face with any area");
        reportProgress(feedback, kRepairStage, 0.6);
        sortIntoShells();
        turnOutward();
        dropUnused();
        result_.bounds = boxAround(mesh_.vertices);
        checkSize(longestSide(result_.bounds), "the mesh's size");
        describe();
        return std::move(result_);
    }

private:
    template <class Unwanted>
    std::size_t dropTriangles(Unwanted unwanted) {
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

    /// Whichever way they are wound: every face is drawn, and collides, from both sides.
    void dropRepeated() {
        const auto key = [&](std::uint32_t i) {
            const auto& [a, b, c] = mesh_.triangles[i];
            return std::pair(std::max({a, b, c}), a + b + c);
        };
        std::vector<bool> repeats(mesh_.triangles.size());
        Groups byLowest(mesh_.vertices.size(), repeats.size(),
                        [&](std::uint32_t i) { return std::ranges::min(mesh_.triangles[i]); });
        for (std::size_t vertex = 0; vertex < byLowest.size(); ++vertex) {
            const auto fan = byLowest[vertex];
            std::ranges::sort(fan, {}, [&](std::uint32_t i) { return std::pair(key(i), i); });
            for (std::size_t i = 1; i < fan.size(); ++i) repeats[fan[i]] = key(fan[i]) == key(fan[i - 1]);
        }
        repeated_ += dropTriangles([&](std::size_t i) { return static_cast<bool>(repeats[i]); });
    }

    void turn(std::size_t triangle) {
        std::swap(mesh_.triangles[triangle][1], mesh_.triangles[triangle][2]);
        result_.origins[triangle].turned = !result_.origins[triangle].turned;
    }

    void sortIntoShells() {
        const Topology topology = topologyOf(mesh_);
        const Mesh before{.triangles = mesh_.triangles};
        const std::vector<TriangleOrigin> origins = result_.origins;
        // An edge whose faces still disagree, as on a Möbius strip, counts as open.
        const auto isOpen = [&](std::uint32_t edge) {
            const std::uint32_t twin = topology.twins[edge];
            return twin == kNoIndex || (edgeStart(before, edge) == edgeStart(before, twin)) ==
                                           (topology.reversed[edge / 3] == topology.reversed[twin / 3]);
        };
        Groups members(topology.shellCount, origins.size(), [&](std::uint32_t i) { return topology.shellOf[i]; });
        std::uint32_t next = 0;
        for (std::size_t shell = 0; shell < members.size(); ++shell) {
            const std::uint32_t first = next;
            std::vector<std::uint32_t> rim;
            for (const std::uint32_t triangle : members[shell]) {
                mesh_.triangles[next] = before.triangles[triangle];
                result_.origins[next] = origins[triangle];
                if (topology.reversed[triangle]) turn(next);
                for (std::uint32_t i = 0; i < 3; ++i) {
                    if (isOpen(3 * triangle + i)) rim.push_back(3 * next + (topology.reversed[triangle] ? 2 - i : i));
                }
                ++next;
            }
            result_.shells.push_back(shellOf(mesh_, first, next - first, rim));
        }
    }

    void turnOutward() {
        findCavities(mesh_, result_.shells);
        for (Shell& shell : result_.shells) {
            if (shell.kind == ShellKind::Sheet || (shell.volume > 0) == (shell.kind == ShellKind::Solid)) continue;
            for (std::size_t i = shell.first; i < shell.first + shell.count; ++i) turn(i);
            for (Triangle& lid : shell.lids) std::swap(lid[1], lid[2]);
            shell.volume = -shell.volume;
        }
    }

    void dropUnused() {
        std::vector<std::uint32_t> renamed(mesh_.vertices.size(), kNoIndex);
        std::vector<Vec3> used;
        for (TriangleIndices& corners : mesh_.triangles) {
            for (std::uint32_t& vertex : corners) {
                if (renamed[vertex] == kNoIndex) {
                    renamed[vertex] = static_cast<std::uint32_t>(used.size());
                    used.push_back(mesh_.vertices[vertex]);
                }
                vertex = renamed[vertex];
            }
        }
        unused_ = renamed.size() - std::min(renamed.size(), used.size() + welded_);
        mesh_.vertices = std::move(used);
    }

    void note(std::string_view verb, std::size_t count, std::string_view one, std::string_view many) {
        if (count > 0) result_.repairs.push_back(std::string(verb) + ' ' + counted(count, one, many));
    }

    void noteOpenings(std::size_t count, std::string_view one, std::string_view many) {
        if (count > 0) result_.openings.push_back("found " + counted(count, one, many));
    }

    void describe() {
        std::size_t holes = 0;
        std::size_t sheets = 0;
        for (const Shell& shell : result_.shells) {
            if (shell.kind == ShellKind::Sheet) ++sheets;
            if (shell.kind != ShellKind::Sheet) holes += shell.holes;
        }
        result_.closed = holes == 0 && sheets == 0;
        const auto turned =
            static_cast<std::size_t>(std::ranges::count(result_.origins, true, &TriangleOrigin::turned));
        note("welded", welded_, "vertex that lay on another", "vertices that lay on others");
        note("dropped", empty_, "triangle with no area", "triangles with no area");
        note("dropped", repeated_, "repeated triangle", "repeated triangles");
        note("dropped", unused_, "vertex that no face uses", "vertices that no face uses");
        note("turned", turned, "triangle that faced the wrong way", "triangles that faced the wrong way");
        noteOpenings(holes, "hole, which counts as closed", "holes, which count as closed");
        noteOpenings(sheets, "sheet with no volume, which gets a small thickness",
                     "sheets with no volume, which get a small thickness");
    }

    RepairedMesh result_;
    Mesh& mesh_;
    std::size_t welded_ = 0;
    std::size_t empty_ = 0;
    std::size_t repeated_ = 0;
    std::size_t unused_ = 0;
};

}  // namespace

RepairedMesh repaired(Mesh mesh, const Feedback& feedback) {
    check(mesh);
    return Repairer(std::move(mesh)).run(feedback);
}

}  // namespace sinew
