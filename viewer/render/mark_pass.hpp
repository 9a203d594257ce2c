// Draws marks over what is already in the bound framebuffer.
#pragma once

#include "render/gl.hpp"
#include "render/renderer.hpp"

namespace sinew::viewer {

class MarkPass {
public:
    MarkPass();

    /// Returns the number of draw calls.
    int draw(const Picture& picture, const glm::ivec2& size);

private:
    /// One mark of any kind, as mark.vert reads it.
    struct Mark {
        glm::vec3 first;
        glm::vec3 second;
        glm::vec3 third;
        Rgba color;
    };

    /// Draws `marks_` and empties it.
    int flush(const gl::Program& program, int vertices, float hiddenOpacity);

    gl::Program triangles_{"mark.vert", "mark.frag", "TRIANGLES"};
    gl::Program lines_{"mark.vert", "mark.frag", "LINES"};
    gl::Program points_{"mark.vert", "mark.frag", "POINTS"};
    gl::VertexArray layout_;
    gl::Buffer buffer_;
    std::vector<Mark> marks_;
};

}  // namespace sinew::viewer
