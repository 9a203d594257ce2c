#include "render/debug_pass.hpp"

#include <algorithm>

namespace sinew::viewer {
namespace {

/// The least opacity of occluded geometry in a see-through view, where the ground is still opaque.
constexpr float kSeenThroughMarkOpacity = 0.6F;

/// Makes positions eye-relative, and brings embedded marks to their surfaces.
class MarkPlacer {
public:
    explicit MarkPlacer(const RenderView& view)
        : eye_(view.camera.eye()),
          down_(-view.camera.axes()[1]),
          center_(view.camera.projectionCenter()),
          seeThrough_(view.seeThrough) {}

    /// `span` is the line that the point is an end of, if any.
    [[nodiscard]] Vec3 place(const Vec3& point, const Embedding& embedding = {}, const Vec3& span = Vec3{0}) const {
        const Vec3 position = point - eye_;
        if (seeThrough_ || (embedding.depth == 0 && embedding.ballRadius == 0)) return position;
        const Vec3 toViewer = toViewerFrom(position);
        const double depth = embedding.depth;
        const Vec3 normal = embedding.normal;
        if (normal == Vec3{0}) return position + directionAcross(unitOr(span, Vec3{0}), toViewer) * depth;
        if (glm::dot(normal, toViewer) < -kEdgeOnSine) return position - normal * depth;

        // A ball of radius r, seen from an elevation e, hides its plane out to r tan(e / 2) on the viewer's side. The
        // elevation is that of the sight line that grazes the ball, so it is found by iteration.
        const Vec3 outward = directionAcross(normal, toViewer);
        Vec3 placed = position + normal * depth;
        for (int i = 0; i < 3 && embedding.ballRadius > 0; ++i) {
            const Vec3 sight = toViewerFrom(placed);
            const double tanHalf = glm::dot(sight, normal) / std::max(1 + glm::dot(sight, outward), 0.5);
            placed = position + normal * depth + outward * (embedding.ballRadius * tanHalf);
        }
        // Where that line grazes the ball, the pixels beside it are much nearer. This stays within the ball's reach.
        return placed + toViewerFrom(placed) * (0.5 * embedding.ballRadius);
    }

private:
    static constexpr double kEdgeOnSine = 1e-3;

    [[nodiscard]] Vec3 toViewerFrom(const Vec3& position) const {
        return unitOr(Vec3(center_) - center_.w * position, Vec3{0});
    }

    /// The direction of the part of `toViewer` that is perpendicular to `axis`; down the screen if there is none.
    [[nodiscard]] Vec3 directionAcross(const Vec3& axis, const Vec3& toViewer) const {
        const Vec3 across = toViewer - axis * glm::dot(toViewer, axis);
        return glm::length(across) > kEdgeOnSine ? glm::normalize(across) : down_;
    }

    Vec3 eye_;
    Vec3 down_;
    glm::dvec4 center_;
    bool seeThrough_;
};

}  // namespace

DebugPass::DebugPass() {
    glBindVertexArray(vertexArray_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    gl::attribute(0, 3, sizeof(Primitive), offsetof(Primitive, first), gl::Per::Instance);
    gl::attribute(1, 3, sizeof(Primitive), offsetof(Primitive, second), gl::Per::Instance);
    gl::attribute(2, 3, sizeof(Primitive), offsetof(Primitive, third), gl::Per::Instance);
    gl::attribute(3, 4, sizeof(Primitive), offsetof(Primitive, color), gl::Per::Instance);
}

int DebugPass::draw(const RenderView& view, const Projection& projection, GLuint framebuffer) {
    const Camera& camera = view.camera;
    const double pixelSize = camera.viewHeightAt(camera.target()) / projection.size.y;
    for (const gl::Program* program : {&triangles_, &lines_, &points_}) {
        program->use();
        projection.apply(*program);
        program->set("uHalfViewport", glm::vec2(projection.size) / 2.0F);
        program->set("uPixelScale", view.pixelScale);
        program->set("uPixelSize", static_cast<float>(camera.orthographic ? pixelSize : pixelSize / camera.distance()));
    }
    const auto testsDepth = [](const DebugGeometry& each) { return !each.points.empty() && each.occludedOpacity < 1; };
    if (std::ranges::any_of(view.debugGeometry, testsDepth)) copyDepth(framebuffer, projection.size);
    glBindVertexArray(vertexArray_);
    glEnable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_FALSE);

    const MarkPlacer placer(view);
    int drawCalls = 0;
    for (const DebugGeometry& geometry : view.debugGeometry) {
        const float occludedOpacity = std::max(geometry.occludedOpacity, view.seeThrough ? kSeenThroughMarkOpacity : 0);
        for (const DebugGeometry::Triangle& triangle : geometry.triangles) {
            primitives_.push_back(
                {placer.place(triangle.a), placer.place(triangle.b), placer.place(triangle.c), triangle.color});
        }
        drawCalls += flush(triangles_, 3, occludedOpacity);
        for (const DebugGeometry::Line& line : geometry.lines) {
            const Vec3 span = line.to - line.from;
            primitives_.push_back({placer.place(line.from, line.embedding, span),
                                   placer.place(line.to, line.embedding, span),
                                   {line.width, line.arrow ? 1 : 0, 0},
                                   line.color});
        }
        drawCalls += flush(lines_, 9, occludedOpacity);
        for (const DebugGeometry::Point& point : geometry.points) {
            primitives_.push_back(
                {placer.place(point.at, point.embedding), glm::vec3{0}, {point.diameter, 0, 0}, point.color});
        }
        drawCalls += flush(points_, 6, occludedOpacity);
    }
    return drawCalls;
}

void DebugPass::copyDepth(GLuint framebuffer, const glm::ivec2& size) {
    if (size.x > depthSize_.x || size.y > depthSize_.y) {
        depth_.emplace(GL_DEPTH_COMPONENT24, glm::max(size, depthSize_));
        depthSize_ = glm::max(size, depthSize_);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, depth_.value().framebuffer());
    glDepthMask(GL_TRUE);
    glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl::bind(gl::Unit::Depth, depth_.value().texture());
}

int DebugPass::flush(const gl::Program& program, int vertices, float occludedOpacity) {
    if (primitives_.empty()) return 0;
    gl::fill(GL_ARRAY_BUFFER, buffer_, primitives_);
    program.use();
    int drawCalls = 0;
    const auto drawWhere = [&](GLenum depthTest, float opacity) {
        glDepthFunc(depthTest);
        program.set("uOpacity", opacity);
        glDrawArraysInstanced(GL_TRIANGLES, 0, vertices, static_cast<GLsizei>(primitives_.size()));
        ++drawCalls;
    };
    glEnable(GL_DEPTH_TEST);
    if (&program == &points_) {
        program.set("uOccludedOpacity", occludedOpacity);
        drawWhere(GL_ALWAYS, 1);
    } else {
        if (occludedOpacity > 0) drawWhere(GL_GREATER, occludedOpacity);
        drawWhere(GL_LEQUAL, 1);
    }
    primitives_.clear();
    return drawCalls;
}

}  // namespace sinew::viewer
