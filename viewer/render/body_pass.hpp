// Draws a stage: its shadows first, then its floor, sky and bodies, and the outline of the selection.
#pragma once

#include "render/draw_list.hpp"

namespace sinew::viewer {

class BodyPass {
public:
    explicit BodyPass(Feedback feedback);

    /// Draws into the corner of `framebuffer`, whose depth is clear. `mask` is scratch space at least as large.
    /// Returns the number of draw calls.
    int draw(const Picture& picture, const glm::ivec2& size, GLuint framebuffer, const gl::Canvas& mask);

private:
    /// One fragment shader, for rigid and for skinned meshes.
    struct Programs {
        explicit Programs(std::string_view fragment)
            : rigid("body.vert", fragment), skinned("body.vert", fragment, "SKINNED") {}
        gl::Program rigid;
        gl::Program skinned;
    };

    /// The cascades of the shadow map: a sharp one round the camera's target, and a wide one if bodies lie beyond it.
    struct Shadows {
        std::array<glm::mat4, 2> fromEye{};
        glm::vec2 texel{0};  ///< m
        int cascades = 1;
    };

    /// The ground, and where its shade was drawn.
    struct Floor {
        const Actor* actor = nullptr;
        Pose pose{};
        Vec3 halfSize{0};
        double height = 0;       ///< m, of its top above the eye
        double shadeHeight = 0;  ///< m above it, within which bodies shade it and it shades them
        glm::mat4 shadeFromEye{1};
    };

    enum class Which : std::uint8_t { Shapes, SelectedShapes, Painted };

    void upload(const DrawList& list);
    /// `prepare` sets the uniforms of each program that is needed.
    void drawBatches(const DrawList& list, const Programs& programs, Which which,
                     const std::function<void(const gl::Program&)>& prepare);
    Shadows drawShadows(const DrawList& list, const Camera& camera);
    std::optional<Floor> drawShade(const DrawList& list, const Picture& picture);
    void drawFloor(const Floor& floor, const Camera& camera);
    void drawSky(const Camera& camera, double aspect);
    void drawScreen();
    static void light(const gl::Program& program, const Shadows& shadows, const glm::mat4& clipFromEye);

    MeshLibrary library_;
    Programs lit_{"body.frag"};
    Programs depth_{"depth.frag"};
    Programs cover_{"cover.frag"};
    gl::Program floor_{"body.vert", "floor.frag"};
    gl::Program sky_{"screen.vert", "sky.frag"};
    gl::Program blur_{"screen.vert", "blur.frag"};
    gl::Program outline_{"screen.vert", "outline.frag"};
    gl::Canvas shadowMap_;
    std::array<gl::Canvas, 2> shade_;
    gl::Buffer instances_;
    gl::Buffer floorInstance_;
    gl::Buffer deformations_;
    gl::Texture deformationTexture_;
    gl::VertexArray noVertices_;
    int drawCalls_ = 0;
};

}  // namespace sinew::viewer
