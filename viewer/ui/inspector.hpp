// Steps through the engine's GJK and EPA on a pair of bodies.
#pragma once

#include <sinew/debug/trace.hpp>

#include "render/overlays.hpp"
#include "ui/session.hpp"

namespace sinew::viewer::ui {

struct BodyPair {
    BodyId a{};
    BodyId b{};
    friend bool operator==(const BodyPair&, const BodyPair&) = default;
};

/// The last two selected bodies. With fewer selected, the missing ones are chosen by contact and distance.
std::optional<BodyPair> pairToInspect(const Stage& stage, std::span<const BodyId> selection);

class Inspector {
public:
    /// Traces the selected pair again if anything has changed.
    void update(const Session& session);
    [[nodiscard]] const std::optional<BodyPair>& pair() const { return pair_; }
    /// None if there is no pair, or `problem` says why.
    [[nodiscard]] const std::optional<debug::CollisionTrace>& trace() const { return trace_; }
    [[nodiscard]] const std::string& problem() const { return problem_; }

    // The remaining calls need a trace. There is a page for each iteration, and a last one for the result.
    [[nodiscard]] std::size_t page() const { return std::min(page_, trace_->steps.size()); }
    void setPage(std::size_t page);
    void movePage(int pages);
    [[nodiscard]] std::string title() const;
    [[nodiscard]] std::string explanation() const;
    /// In the space of the Minkowski difference.
    [[nodiscard]] DebugGeometry differenceGeometry() const;
    /// The two bodies' proxies, their nearest or deepest points, and the normal.
    [[nodiscard]] DebugGeometry sceneGeometry(const Stage& stage) const;
    void frame(const Session& session);
    /// Moves one body into the other, so that EPA has work to do.
    void pushTogether(Session& session);

    static std::vector<LegendEntry> legend();

    Camera camera{};  ///< Looks at the Minkowski difference.

private:
    [[nodiscard]] const debug::TraceStep* step() const;

    std::optional<BodyPair> pair_;
    std::optional<debug::CollisionTrace> trace_;
    std::string problem_;
    std::uint64_t revision_ = 0;
    std::size_t page_ = 0;
    double bodySize_ = 1;  ///< m, the smaller body's diagonal
};

}  // namespace sinew::viewer::ui
