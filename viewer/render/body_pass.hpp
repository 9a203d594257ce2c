// Draws a stage: its shadows first, then its floor, sky and bodies, and the outline of the selection.
#pragma once

#include "render/draw_list.hpp"
#include "render/projection.hpp"

namespace sinew::viewer {

class BodyPass {
public:
    explicit BodyPass(Feedback feedback);

    /// Draws into the bottom left of `framebuffer`, whose depth must be cleared. `mask` is a scratch target at least as
    /// large. Returns the projection that it fitted to the stage.
    Projection draw(const RenderView& view, const glm::ivec2& size, GLuint framebuffer, const gl::RenderTexture& mask);
    /// Of the last `draw`.
    [[nodiscard]] int drawCalls() const { return drawCalls_; }

private:
    /// One fragment shader, for meshes that are rigid or skinned, with alpha or without. Each is compiled on first use.
    struct Programs {
        std::string_view fragment;
        std::string_view macros{};
        std::array<std::optional<gl::Program>, 4> variants{};

        const gl::Program& of(const GpuMesh& mesh);
    };

    /// The cascades of the shadow map: a near one around the camera's target, and a far one if bodies lie beyond that.
    struct Shadows {
        std::array<glm::mat4, 2> fromEye{};
        glm::vec2 texel{0};  ///< m
        int cascades = 1;
    };

    /// The ground body, and the projection of its ambient occlusion map.
    struct Floor {
        const Entity* entity = nullptr;
        Pose pose{};
        Vec3 halfSize{0};
        double height = 0;          ///< m, of its top face relative to the eye
        double scale = 0;           ///< m; the drawn patch and its fade are multiples of this
        double occlusionRange = 0;  ///< m above the floor, within which it and the bodies occlude each other
        glm::mat4 occlusionFromEye{1};
    };

    enum class BatchMode : std::uint8_t {
        Geometry,
        SelectedGeometry,
        Shadows,
        Opaque,
        Translucent,
        SeenThrough,
        Sensors
    };

    void upload(const DrawList& list);
    /// `prepare` sets the uniforms of each program that is needed.
    void drawBatches(const DrawList& list, Programs& programs, BatchMode mode,
                     const std::function<void(const gl::Program&)>& prepare);
    Shadows drawShadows(const DrawList& list, const Camera& camera);
    std::optional<Floor> drawOcclusion(const DrawList& list, const RenderView& view);
    void drawFloor(const Floor& floor, const Camera& camera, double lineWidth);
    void drawSky(const Camera& camera, double aspect);
    void drawFullScreen();
    static void setLighting(const gl::Program& program, const Shadows& shadows, const Projection& projection);

    GpuMeshCache meshes_;
    Programs lit_{"body.frag"};
    Programs depth_{"depth.frag", "SHADOW"};
    Programs coverage_{"coverage.frag"};
    gl::Program floor_{"body.vert", "floor.frag"};
    gl::Program sky_{"screen.vert", "sky.frag"};
    gl::Program blur_{"screen.vert", "blur.frag"};
    gl::Program outline_{"screen.vert", "outline.frag"};
    gl::RenderTexture shadowMap_;
    std::array<gl::RenderTexture, 2> occlusion_;
    gl::Buffer instances_;
    gl::Buffer floorInstance_;
    gl::Texture deformations_;
    gl::VertexArray noVertices_;
    int drawCalls_ = 0;
};

}  // namespace sinew::viewer
