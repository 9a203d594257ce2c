// Draws debug geometry over what is already in the bound framebuffer.
#pragma once

#include "render/gl.hpp"
#include "render/renderer.hpp"

namespace sinew::viewer {

class DebugPass {
public:
    DebugPass();

    /// Returns the number of draw calls.
    int draw(const RenderView& view, const glm::ivec2& size);

private:
    /// A line, point or triangle, laid out as debug.vert reads it.
    struct Primitive {
        glm::vec3 first;
        glm::vec3 second;
        glm::vec3 third;
        Rgba color;
    };

    /// Draws `primitives_` twice, for the occluded and the visible fragments, and clears it. Returns the draw calls.
    int flush(const gl::Program& program, int vertices, float occludedOpacity);

    gl::Program triangles_{"debug.vert", "debug.frag", "TRIANGLES"};
    gl::Program lines_{"debug.vert", "debug.frag", "LINES"};
    gl::Program points_{"debug.vert", "debug.frag", "POINTS"};
    gl::VertexArray vertexArray_;
    gl::Buffer buffer_;
    std::vector<Primitive> primitives_;
};

}  // namespace sinew::viewer
