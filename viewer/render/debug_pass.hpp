// Draws debug geometry over what is already in the bound framebuffer.
#pragma once

#include "render/projection.hpp"

namespace sinew::viewer {

class DebugPass {
public:
    DebugPass();

    /// `framebuffer` is the bound one. Returns the number of draw calls.
    int draw(const RenderView& view, const Projection& projection, GLuint framebuffer);

private:
    /// A line, point or triangle, laid out as debug.vert reads it.
    struct Primitive {
        glm::vec3 first;
        glm::vec3 second;
        glm::vec3 third;
        Rgba color;
    };

    /// Copies the framebuffer's depth to the texture that points test their centres against.
    void copyDepth(GLuint framebuffer, const glm::ivec2& size);
    /// Draws `primitives_`, and clears it. Returns the number of draw calls.
    int flush(const gl::Program& program, int vertices, float occludedOpacity);

    gl::Program triangles_{"debug.vert", "debug.frag", "TRIANGLES"};
    gl::Program lines_{"debug.vert", "debug.frag", "LINES"};
    gl::Program points_{"debug.vert", "debug.frag", "POINTS"};
    gl::VertexArray vertexArray_;
    gl::Buffer buffer_;
    std::vector<Primitive> primitives_;
    std::optional<gl::RenderTexture> depth_;
    glm::ivec2 depthSize_{0};
};

}  // namespace sinew::viewer
