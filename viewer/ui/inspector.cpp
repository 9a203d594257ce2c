#include "ui/inspector.hpp"

#include <map>
#include <sinew/internal/text.hpp>
#include <sinew/internal/vectors.hpp>
#include <utility>

#include "ui/document/assembly.hpp"

namespace sinew::viewer::ui {
namespace {

using Phase = debug::TraceStep::Phase;

constexpr Rgba kDifference{0.6, 0.67, 0.8, 0.8};
constexpr Rgba kOrigin{1, 1, 1, 1};
constexpr Rgba kSimplex{1, 0.62, 0.2, 1};
constexpr Rgba kPolytope{0.3, 0.7, 1, 1};
constexpr Rgba kSupport{0.4, 0.92, 0.5, 1};
constexpr Rgba kProxy{0.08, 0.1, 0.15, 0.75};
constexpr Rgba kResult{1, 0.35, 0.55, 1};

constexpr double kCreaseCosine = 0.9999;
constexpr double kHalfViewAspect = 0.75;  ///< The aspect of half the view, which a new pair is framed for.
constexpr double kPushFraction = 0.15;    ///< Of the smaller body's diagonal.
constexpr double kMaxViewRadius = 2.5;    ///< In such diagonals. A floor's difference is too large to frame whole.

Rgba withAlpha(const Rgba& color, float opacity) { return {glm::vec3(color), opacity}; }

double diagonal(const Aabb& box) { return glm::distance(box.low, box.high); }

std::string lengthText(double metres) {
    return std::abs(metres) < 1 ? figure(metres * 1000) + " mm" : figure(metres) + " m";
}

/// Draws a polyhedron's faces, and its edges except those between coplanar triangles.
void drawPolyhedron(DebugGeometry& geometry, const Mesh& mesh) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, Vec3> edges;
    for (const Face& face : mesh.triangles) {
        const Vec3& corner = mesh.vertices[face[0]];
        const Vec3 normal =
            glm::normalize(glm::cross(mesh.vertices[face[1]] - corner, mesh.vertices[face[2]] - corner));
        geometry.triangle(corner, mesh.vertices[face[1]], mesh.vertices[face[2]], withAlpha(kDifference, 0.07F));
        for (std::size_t i = 0; i < 3; ++i) {
            const auto [edge, isNew] = edges.emplace(std::minmax(face[i], face[(i + 1) % 3]), normal);
            if (!isNew && glm::dot(edge->second, normal) > kCreaseCosine) edges.erase(edge);
        }
    }
    for (const auto& [ends, normal] : edges) {
        geometry.line(mesh.vertices[ends.first], mesh.vertices[ends.second], withAlpha(kDifference, 0.55F), 1);
    }
    if (!mesh.triangles.empty()) return;
    for (const Vec3& vertex : mesh.vertices) geometry.point(vertex, kDifference);
}

/// Every corner, edge and face among the points.
void drawSimplex(DebugGeometry& geometry, std::span<const Vec3> points, const Rgba& color, float width) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        geometry.point(points[i], color, 3.5F * width);
        for (std::size_t j = 0; j < i; ++j) {
            geometry.line(points[i], points[j], color, width);
            for (std::size_t k = 0; k < j; ++k)
                geometry.triangle(points[i], points[j], points[k], withAlpha(color, 0.08F * width));
        }
    }
}

/// The nearest body that has a shape. The ground is chosen only if there is no other.
std::optional<BodyId> nearestBody(const Stage& stage, BodyId body) {
    const Aabb own = stage.world().bounds(body);
    std::optional<BodyId> best;
    std::pair<bool, double> nearest{true, kInfinity};
    for (const Entity& entity : stage.entities()) {
        if (entity.id == body || entity.type == BodyType::Particles) continue;
        const Aabb box = stage.world().bounds(entity.id);
        const double gap = glm::length(glm::max(glm::max(box.low - own.high, own.low - box.high), 0.0));
        const std::pair rank{entity.ground, gap + 0.01 * glm::distance(middleOf(box), middleOf(own))};
        if (rank >= nearest) continue;
        nearest = rank;
        best = entity.id;
    }
    return best;
}

/// A dynamic body of the deepest contact that excludes the ground and particles, or else the first dynamic solid.
std::optional<BodyId> defaultBody(const Stage& stage) {
    const auto isCandidate = [&](BodyId body) {
        return stage.entity(body).type != BodyType::Particles && !stage.entity(body).ground;
    };
    std::optional<Contact> deepest;
    for (const Contact& contact : stage.world().contacts()) {
        if (isCandidate(contact.a) && isCandidate(contact.b) && (!deepest || contact.depth > deepest->depth))
            deepest = contact;
    }
    if (deepest) return isDynamic(stage.entity(deepest->a).type) ? deepest->a : deepest->b;
    for (const Entity& entity : stage.entities()) {
        if (isDynamic(entity.type) && isCandidate(entity.id)) return entity.id;
    }
    return std::nullopt;
}

}  // namespace

std::optional<BodyPair> pairToInspect(const Stage& stage, std::span<const BodyId> selection) {
    if (selection.size() >= 2) return BodyPair{selection[selection.size() - 2], selection.back()};
    const std::optional<BodyId> a = selection.empty() ? defaultBody(stage) : selection.front();
    const std::optional<BodyId> b = a ? nearestBody(stage, *a) : std::nullopt;
    return b ? std::optional(BodyPair{*a, *b}) : std::nullopt;
}

void Inspector::update(const Session& session) {
    const Stage& stage = session.stage();
    const std::optional<BodyPair> pair =
        session.selection().empty() ? std::nullopt : pairToInspect(stage, session.selection());
    if (pair == pair_ && revision_ == session.revision()) return;
    const bool isNew = std::exchange(pair_, pair) != pair;
    revision_ = session.revision();
    trace_.reset();
    problem_.clear();
    if (!pair) return;
    try {
        trace_ = debug::traceCollision(stage.world(), pair->a, pair->b);
    } catch (const Error& error) {
        problem_ = error.what();
        return;
    }
    bodySize_ = std::min(diagonal(stage.world().bounds(pair->a)), diagonal(stage.world().bounds(pair->b)));
    if (!isNew) return;
    page_ = 0;
    frame(session);
}

void Inspector::setPage(std::size_t page) {
    // The result page is stored as the maximum, so it stays selected when the number of iterations changes.
    page_ = page < trace_->steps.size() ? page : std::numeric_limits<std::size_t>::max();
}

void Inspector::movePage(int pages) {
    setPage(static_cast<std::size_t>(std::max(static_cast<int>(page()) + pages, 0)));
}

const debug::TraceStep* Inspector::step() const {
    return page_ < trace_->steps.size() ? &trace_->steps[page_] : nullptr;
}

std::string Inspector::title() const {
    if (step() == nullptr) return "Result";
    const auto samePhase = [&](const debug::TraceStep& other) { return other.phase == step()->phase; };
    const auto number = std::ranges::count_if(std::span(trace_->steps).first(page_ + 1), samePhase);
    return std::string(step()->phase == Phase::Gjk ? "GJK" : "EPA") + ", iteration " + std::to_string(number) + " of " +
           std::to_string(std::ranges::count_if(trace_->steps, samePhase));
}

std::string Inspector::explanation() const {
    if (step() == nullptr) {
        std::string text = trace_->separation < 0 ? "The bodies overlap by " : "The bodies are apart by ";
        text += lengthText(std::abs(trace_->separation));
        text +=
            trace_->separation + trace_->rounding < 0
                ? ". The origin is inside the difference, and the shortest way out gives the normal and the depth."
                : ". The origin is outside the difference, and the shortest way to it gives the normal and the gap.";
        if (trace_->rounding > 0)
            text += " Round shapes are cores with radii, which take off " + lengthText(trace_->rounding) + ".";
        return text;
    }
    const std::string distance = lengthText(glm::length(step()->closest));
    if (step()->phase == Phase::Epa) {
        return "Of the polytope's " + countedWithCommas(step()->polytope.size(), "face", "faces") +
               ", the nearest is " + distance +
               " from the origin. EPA looks beyond it for a support point, and grows the polytope to it. It stops when "
               "there is nothing beyond.";
    }
    constexpr std::array<const char*, 4> kNames{"point", "segment", "triangle", "tetrahedron"};
    const std::string simplex =
        std::string("The simplex is a ") + kNames[std::clamp<std::size_t>(step()->simplex.size(), 1, 4) - 1];
    if (glm::length(step()->closest) < 1e-6 * bodySize_)
        return simplex + " that holds the origin, so the bodies overlap.";
    return simplex + ", " + distance +
           " from the origin. GJK looks toward the origin for the farthest point of the difference, the support point, "
           "and adds it. It stops when that comes no nearer.";
}

DebugGeometry Inspector::differenceGeometry() const {
    DebugGeometry geometry{.occludedOpacity = 1};
    drawPolyhedron(geometry, trace_->difference);
    const double tick = 0.06 * camera.viewHeightAt(Vec3{0});
    for (int axis = 0; axis < 3; ++axis)
        geometry.line(Mat3{-tick}[axis], Mat3{tick}[axis], withAlpha(kOrigin, 0.5F), 1);
    if (!trace_->steps.empty()) {
        const debug::TraceStep& shown = step() != nullptr ? *step() : trace_->steps.back();
        for (const std::array<Vec3, 3>& face : shown.polytope) drawSimplex(geometry, face, kPolytope, 1.5F);
        drawSimplex(geometry, shown.simplex, kSimplex, 2.5F);
    }
    if (step() != nullptr) {
        geometry.line(Vec3{0}, step()->closest, kResult, 2);
        geometry.point(step()->closest, kResult);
        geometry.line(step()->closest, step()->support, withAlpha(kSupport, 0.6F), 1);
        geometry.point(step()->support, kSupport, 13);
    } else {
        const Vec3 nearest = -trace_->normal * (trace_->separation + trace_->rounding);
        geometry.line(Vec3{0}, nearest, kResult, 4);
        geometry.point(nearest, kResult, 10);
        geometry.arrow(nearest, nearest + trace_->normal * 3.0 * tick, kResult);
    }
    geometry.point(Vec3{0}, kOrigin, 9);
    return geometry;
}

DebugGeometry Inspector::sceneGeometry(const Stage& stage) const {
    DebugGeometry geometry{.occludedOpacity = 1};
    std::vector<debug::Segment> edges;
    for (const BodyId body : {pair_->a, pair_->b}) {
        const Entity* entity = stage.find(body);
        if (entity != nullptr && isDynamic(entity->type)) debug::appendProxyEdges(stage.world(), body, edges);
    }
    for (const debug::Segment& edge : edges) geometry.line(edge.from, edge.to, kProxy, 1.2F);
    geometry.line(trace_->pointA, trace_->pointB, kResult, 4);
    geometry.arrow(trace_->pointA, trace_->pointA + trace_->normal * bodySize_ / 2.0, kResult);
    geometry.point(trace_->pointA, kResult);
    geometry.point(trace_->pointB, kResult);
    return geometry;
}

void Inspector::frame(const Session& session) {
    const double radius = kMaxViewRadius * bodySize_ + std::abs(trace_->separation);
    Aabb box{Vec3{-0.1 * bodySize_}, Vec3{0.1 * bodySize_}};
    for (const Vec3& vertex : trace_->difference.vertices) {
        const Vec3 near = glm::clamp(vertex, -radius, radius);
        box = merged(box, near);
    }
    camera = session.camera;
    camera.frame(box, std::min(session.aspect(), kHalfViewAspect));
}

void Inspector::pushTogether(Session& session) {
    const Entity& a = session.stage().entity(pair_->a);
    const Entity& b = session.stage().entity(pair_->b);
    const bool movesB = isDynamic(b.type) && b.item != ItemId::None;
    const ItemId moved = movesB ? b.item : a.item;
    if (moved == ItemId::None) throw Error("These belong to this run only. Keep this moment to move them.");
    const double travel = std::max(trace_->separation + trace_->rounding, 0.0) + kPushFraction * bodySize_;
    ItemSet bodies{a.item, b.item};
    bodies.erase(ItemId::None);
    session.paused = true;
    session.editInPlace("push together", bodies, [&](Document& document) {
        moveBodies(document, {moved}, {.translation = trace_->normal * (movesB ? -travel : travel)});
    });
    pair_.reset();  // The next update then treats the pair as new, and resets the camera and the page.
}

std::vector<LegendEntry> Inspector::legend() {
    return {{kDifference, "difference A − B"}, {kOrigin, "origin"},         {kSimplex, "simplex"},
            {kPolytope, "polytope"},           {kSupport, "support point"}, {kResult, "nearest point"}};
}

}  // namespace sinew::viewer::ui
