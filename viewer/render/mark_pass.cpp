#include "render/mark_pass.hpp"

namespace sinew::viewer {

MarkPass::MarkPass() {
    glBindVertexArray(layout_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    gl::attribute(0, 3, sizeof(Mark), offsetof(Mark, first), gl::Per::Instance);
    gl::attribute(1, 3, sizeof(Mark), offsetof(Mark, second), gl::Per::Instance);
    gl::attribute(2, 3, sizeof(Mark), offsetof(Mark, third), gl::Per::Instance);
    gl::attribute(3, 4, sizeof(Mark), offsetof(Mark, color), gl::Per::Instance);
}

int MarkPass::draw(const Picture& picture, const glm::ivec2& size) {
    for (const gl::Program* program : {&triangles_, &lines_, &points_}) {
        program->use();
        program->set("uClipFromEye", glm::mat4(picture.camera.clipFromEye(static_cast<double>(size.x) / size.y)));
        program->set("uHalfViewport", glm::vec2(size) / 2.0F);
        program->set("uPixelScale", picture.pixelScale);
    }
    glBindVertexArray(layout_);
    glEnable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_FALSE);

    const Vec3 eye = picture.camera.eye();
    int drawCalls = 0;
    for (const Marks& marks : picture.marks) {
        for (const Marks::Triangle& triangle : marks.triangles) {
            marks_.push_back({triangle.a - eye, triangle.b - eye, triangle.c - eye, triangle.color});
        }
        drawCalls += flush(triangles_, 3, marks.hiddenOpacity);
        for (const Marks::Line& line : marks.lines) {
            marks_.push_back({line.from - eye, line.to - eye, {line.width, line.arrow ? 1 : 0, 0}, line.color});
        }
        drawCalls += flush(lines_, 9, marks.hiddenOpacity);
        for (const Marks::Point& point : marks.points) {
            marks_.push_back({point.at - eye, glm::vec3{0}, {point.diameter, 0, 0}, point.color});
        }
        drawCalls += flush(points_, 6, marks.hiddenOpacity);
    }
    return drawCalls;
}

int MarkPass::flush(const gl::Program& program, int vertices, float hiddenOpacity) {
    if (marks_.empty()) return 0;
    gl::fill(GL_ARRAY_BUFFER, buffer_, marks_);
    program.use();
    for (const bool hidden : {true, false}) {
        glDepthFunc(hidden ? GL_GREATER : GL_LEQUAL);
        program.set("uOpacity", hidden ? hiddenOpacity : 1.0F);
        glDrawArraysInstanced(GL_TRIANGLES, 0, vertices, static_cast<GLsizei>(marks_.size()));
    }
    marks_.clear();
    return 2;
}

}  // namespace sinew::viewer
