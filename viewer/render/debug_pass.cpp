#include "render/debug_pass.hpp"

namespace sinew::viewer {

DebugPass::DebugPass() {
    glBindVertexArray(vertexArray_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    gl::attribute(0, 3, sizeof(Primitive), offsetof(Primitive, first), gl::Per::Instance);
    gl::attribute(1, 3, sizeof(Primitive), offsetof(Primitive, second), gl::Per::Instance);
    gl::attribute(2, 3, sizeof(Primitive), offsetof(Primitive, third), gl::Per::Instance);
    gl::attribute(3, 4, sizeof(Primitive), offsetof(Primitive, color), gl::Per::Instance);
}

int DebugPass::draw(const RenderView& view, const glm::ivec2& size) {
    for (const gl::Program* program : {&triangles_, &lines_, &points_}) {
        program->use();
        program->set("uClipFromEye", glm::mat4(view.camera.clipFromEye(static_cast<double>(size.x) / size.y)));
        program->set("uHalfViewport", glm::vec2(size) / 2.0F);
        program->set("uPixelScale", view.pixelScale);
    }
    glBindVertexArray(vertexArray_);
    glEnable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_FALSE);

    const Vec3 eye = view.camera.eye();
    int drawCalls = 0;
    for (const DebugGeometry& geometry : view.debugGeometry) {
        for (const DebugGeometry::Triangle& triangle : geometry.triangles) {
            primitives_.push_back({triangle.a - eye, triangle.b - eye, triangle.c - eye, triangle.color});
        }
        drawCalls += flush(triangles_, 3, geometry.occludedOpacity);
        for (const DebugGeometry::Line& line : geometry.lines) {
            primitives_.push_back({line.from - eye, line.to - eye, {line.width, line.arrow ? 1 : 0, 0}, line.color});
        }
        drawCalls += flush(lines_, 9, geometry.occludedOpacity);
        for (const DebugGeometry::Point& point : geometry.points) {
            primitives_.push_back({point.at - eye, glm::vec3{0}, {point.diameter, 0, 0}, point.color});
        }
        drawCalls += flush(points_, 6, geometry.occludedOpacity);
    }
    return drawCalls;
}

int DebugPass::flush(const gl::Program& program, int vertices, float occludedOpacity) {
    if (primitives_.empty()) return 0;
    gl::fill(GL_ARRAY_BUFFER, buffer_, primitives_);
    program.use();
    for (const bool hidden : {true, false}) {
        glDepthFunc(hidden ? GL_GREATER : GL_LEQUAL);
        program.set("uOpacity", hidden ? occludedOpacity : 1.0F);
        glDrawArraysInstanced(GL_TRIANGLES, 0, vertices, static_cast<GLsizei>(primitives_.size()));
    }
    primitives_.clear();
    return 2;
}

}  // namespace sinew::viewer
