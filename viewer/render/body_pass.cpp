#include "render/body_pass.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <sinew/internal/vectors.hpp>

#include "stage/palette.hpp"

namespace sinew::viewer {
namespace {

constexpr int kShadowSize = 1536;  // texels a side, in each cascade
constexpr int kOcclusionSize = 320;
constexpr std::size_t kDeformationWidth = 2046;  // texels: a whole number of particles, within what any driver takes
constexpr float kSeeThroughOpacity = 0.22F;
constexpr double kGroundLineWidth = 1.5;  // pixels
/// A slab at least this wide (m) is drawn as endless ground, with its edges faded out.
constexpr double kEndlessWidth = 100;
/// A view that looks upward by less than this counts as level.
constexpr double kLevelSine = 1e-6;

// Lengths as multiples of the camera's distance from its target, so that scenes of any size look alike.
constexpr double kNearCascadeRadius = 0.85;
constexpr double kFarCascadeRadius = 8;
constexpr double kOcclusionRadius = 1.3;
constexpr double kOcclusionRange = 0.09;
constexpr double kFadeStart = 0.7;
constexpr double kFadeEnd = 6;

/// The direction of the sun: high, left of the default view and a little in front, so that shadows are visible.
Vec3 toSun() { return glm::normalize(Vec3{-0.42, 0.74, 0.56}); }

/// Rounds up to a power of 2^(1/4), so that shadow texels do not shimmer during a zoom.
double quantized(double length) { return std::exp2(std::ceil(4 * std::log2(length)) / 4); }

/// An orthographic eye-to-clip matrix, looking along -`backward` at a square around the camera's target. It is snapped
/// to whole texels, so that shadows do not shimmer as the camera moves.
glm::dmat4 orthographicView(const Camera& camera, const Vec3& backward, double radius, int texels) {
    const glm::dmat4 rotation = glm::lookAt(Vec3{0}, -backward, Vec3{0, 0, -1});
    const double texel = 2 * radius / texels;
    const Vec3 center = glm::round(Mat3(rotation) * camera.target() / texel) * texel - Mat3(rotation) * camera.eye();
    return glm::ortho(center.x - radius, center.x + radius, center.y - radius, center.y + radius,
                      -center.z - 4 * radius, -center.z + 4 * radius) *
           rotation;
}

void bindAndClear(const gl::RenderTexture& target, const glm::ivec2& size) {
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer());
    glViewport(0, 0, size.x, size.y);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

}  // namespace

BodyPass::BodyPass(Feedback feedback)
    : meshes_(std::move(feedback)),
      shadowMap_(GL_DEPTH_COMPONENT24, {2 * kShadowSize, kShadowSize}),
      occlusion_{gl::RenderTexture(GL_R8, glm::ivec2{kOcclusionSize}),
                 gl::RenderTexture(GL_R8, glm::ivec2{kOcclusionSize})} {}

Projection BodyPass::draw(const RenderView& view, const glm::ivec2& size, GLuint framebuffer,
                          const gl::RenderTexture& mask) {
    drawCalls_ = 0;
    meshes_.evictUnused();
    const DrawList list(view, meshes_);
    upload(list);
    const double aspect = static_cast<double>(size.x) / size.y;

    const Shadows shadows = drawShadows(list, view.camera);
    const std::optional<Floor> floor = drawOcclusion(list, view);
    const Projection projection(view, size, std::max(list.boundingRadius(), floor ? kFadeEnd * floor->scale : 0));
    const bool outlined = std::ranges::any_of(list.batches(), &DrawList::Batch::selected);
    if (outlined) {
        bindAndClear(mask, size);
        drawBatches(list, coverage_, BatchMode::SelectedGeometry, [&](const gl::Program& program) {
            projection.apply(program);
            program.set("uFloor", glm::vec2{0});
        });
    }

    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, size.x, size.y);
    gl::bind(gl::Unit::ShadowMap, shadowMap_.texture());
    const auto drawBodies = [&](BatchMode mode, float opacity) {
        drawBatches(list, lit_, mode, [&](const gl::Program& program) {
            setLighting(program, shadows, projection);
            program.set("uFloor", floor ? glm::vec2{floor->height, floor->occlusionRange} : glm::vec2{1e20F, 1});
            program.set("uOpacity", opacity);
        });
    };
    if (!view.seeThrough) drawBodies(BatchMode::Opaque, 1);
    if (floor) {
        floor_.use();
        setLighting(floor_, shadows, projection);
        drawFloor(*floor, view.camera, kGroundLineWidth * view.pixelScale / size.y);
    }
    glDepthMask(GL_FALSE);
    drawSky(view.camera, aspect);
    glEnable(GL_BLEND);
    drawBodies(view.seeThrough ? BatchMode::SeenThrough : BatchMode::Translucent,
               view.seeThrough ? kSeeThroughOpacity : 1);
    drawBodies(BatchMode::Sensors, kSensorOpacity);
    if (outlined) {
        glDisable(GL_DEPTH_TEST);
        outline_.use();
        outline_.set("uWidth", 2.5F * view.pixelScale);
        gl::bind(gl::Unit::Mask, mask.texture());
        drawFullScreen();
    }
    return projection;
}

void BodyPass::upload(const DrawList& list) {
    std::vector<Instance> all;
    for (const DrawList::Batch& batch : list.batches()) {
        all.insert(all.end(), batch.instances.begin(), batch.instances.end());
    }
    gl::fill(GL_ARRAY_BUFFER, instances_, all);
    if (list.deformations().empty()) return;
    std::vector<glm::vec4> texels = list.deformations();
    const std::size_t rows = (texels.size() + kDeformationWidth - 1) / kDeformationWidth;
    texels.resize(rows * kDeformationWidth, glm::vec4{0});
    glBindTexture(GL_TEXTURE_2D, deformations_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, kDeformationWidth, static_cast<GLsizei>(rows), 0, GL_RGBA, GL_FLOAT,
                 texels.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl::bind(gl::Unit::Deformation, deformations_);
}

const gl::Program& BodyPass::Programs::of(const GpuMesh& mesh) {
    std::optional<gl::Program>& program = variants[(mesh.skinned() ? 1 : 0) + (mesh.hasAlpha() ? 2 : 0)];
    if (!program)
        program.emplace("body.vert", fragment,
                        std::string(macros) + (mesh.skinned() ? " SKINNED" : "") + (mesh.hasAlpha() ? " ALPHA" : ""));
    return *program;
}

void BodyPass::drawBatches(const DrawList& list, Programs& programs, BatchMode mode,
                           const std::function<void(const gl::Program&)>& prepare) {
    const auto isWanted = [mode](const DrawList::Batch& batch) {
        if (mode == BatchMode::SelectedGeometry) return batch.selected;
        return batch.sensor == (mode == BatchMode::Sensors) &&
               (mode != BatchMode::Translucent || batch.mesh->hasAlpha());
    };
    const Layer layer = mode == BatchMode::Shadows       ? Layer::Shadow
                        : mode == BatchMode::Opaque      ? Layer::Opaque
                        : mode == BatchMode::Translucent ? Layer::Translucent
                                                         : Layer::Visible;
    const gl::Program* current = nullptr;
    std::size_t end = 0;
    for (const DrawList::Batch& batch : list.batches()) {
        const std::size_t first = std::exchange(end, end + batch.instances.size());
        if (!isWanted(batch)) continue;
        const gl::Program& program = programs.of(*batch.mesh);
        if (std::exchange(current, &program) != &program) {
            program.use();
            prepare(program);
        }
        const bool hasMaterials = &programs == &lit_ || (layer == Layer::Shadow && batch.mesh->hasAlpha());
        drawCalls_ +=
            batch.mesh->draw(instances_, first, batch.instances.size(), hasMaterials ? &program : nullptr, layer);
    }
}

BodyPass::Shadows BodyPass::drawShadows(const DrawList& list, const Camera& camera) {
    const double nearRadius = quantized(kNearCascadeRadius * camera.distance());
    const double farRadius =
        quantized(std::clamp(list.boundingRadius() * 1.05, nearRadius, kFarCascadeRadius * camera.distance()));
    Shadows shadows{.cascades = list.boundingRadius() > 0.97 * nearRadius ? 2 : 1};
    bindAndClear(shadowMap_, {2 * kShadowSize, kShadowSize});
    for (int cascade = 0; cascade < shadows.cascades; ++cascade) {
        const double radius = cascade == 0 ? nearRadius : farRadius;
        const glm::dmat4 view = orthographicView(camera, toSun(), radius, kShadowSize);
        glViewport(cascade * kShadowSize, 0, kShadowSize, kShadowSize);
        drawBatches(list, depth_, BatchMode::Shadows,
                    [&view](const gl::Program& program) { program.set("uClipFromEye", glm::mat4(view)); });
        shadows.fromEye[static_cast<std::size_t>(cascade)] =
            glm::scale(glm::translate(glm::dmat4{1}, Vec3{0.5}), Vec3{0.5}) * view;
        shadows.texel[cascade] = static_cast<float>(2 * radius / kShadowSize);
    }
    return shadows;
}

/// Approximates the floor's ambient occlusion by a blurred top-down view of the bodies, darker where they are lower.
std::optional<BodyPass::Floor> BodyPass::drawOcclusion(const DrawList& list, const RenderView& view) {
    const std::vector<Entity>& entities = view.stage->entities();
    const auto ground = std::ranges::find_if(entities, &Entity::ground);
    if (ground == entities.end()) return std::nullopt;
    const Camera& camera = view.camera;
    const Aabb bounds = boundsOf(ground->shape);
    Floor floor{.entity = &*ground, .pose = view.stage->world().pose(ground->id), .halfSize = bounds.high};
    floor.height = floor.pose.position.y + floor.halfSize.y - camera.eye().y;
    // An orthographic view does not depend on where along its axis the eye is.
    const double targetHeight = camera.target().y - camera.eye().y - floor.height;
    floor.scale = std::max(camera.distance(), camera.orthographic ? std::abs(targetHeight) : -floor.height);
    floor.occlusionRange = kOcclusionRange * camera.distance();
    floor.occlusionFromEye =
        orthographicView(camera, {0, 1, 0}, quantized(kOcclusionRadius * camera.distance()), kOcclusionSize);

    bindAndClear(occlusion_[0], glm::ivec2{kOcclusionSize});
    glEnable(GL_BLEND);
    glBlendEquation(GL_MAX);
    glFrontFace(GL_CW);  // The view is from above, but occlusion depends on the height of the undersides.
    drawBatches(list, coverage_, BatchMode::Geometry, [&floor](const gl::Program& program) {
        program.set("uClipFromEye", floor.occlusionFromEye);
        program.set("uFloor", glm::vec2{floor.height, 1 / floor.occlusionRange});
    });
    glFrontFace(GL_CCW);
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_BLEND);
    blur_.use();
    for (std::size_t axis = 0; axis < 2; ++axis) {
        glBindFramebuffer(GL_FRAMEBUFFER, occlusion_[1 - axis].framebuffer());
        gl::bind(gl::Unit::Source, occlusion_[axis].texture());
        blur_.set("uTexel", glm::vec2{1 - axis, axis} / float{kOcclusionSize});
        drawFullScreen();
    }
    return floor;
}

/// Draws only the patch of the slab within the fade radius, so that single precision is enough for a huge slab.
/// `lineWidth`, of an orthographic view's ground line, is in viewport heights.
void BodyPass::drawFloor(const Floor& floor, const Camera& camera, double lineWidth) {
    const bool endless = 2 * std::min(floor.halfSize.x, floor.halfSize.z) >= kEndlessWidth;
    const bool fromBelow = camera.orthographic ? camera.axes()[2].y < -kLevelSine : floor.height > 0;
    if (endless && fromBelow) return;  // It would hide everything.
    const double scale = floor.scale;
    const Vec3 target = toLocal(floor.pose, camera.target());
    const Vec3 radius = Vec3{1, 0, 1} * kFadeEnd * scale;
    Vec3 low = glm::clamp(target - radius, -floor.halfSize, floor.halfSize);
    Vec3 high = glm::clamp(target + radius, -floor.halfSize, floor.halfSize);
    // The cross-section of endless ground fills the bottom of an orthographic view.
    low.y = endless && camera.orthographic ? floor.halfSize.y - 2 * scale
                                           : std::max(-floor.halfSize.y, floor.halfSize.y - scale);
    high.y = floor.halfSize.y;
    const Vec3 center = (low + high) / 2.0;
    const Vec3 eye = camera.eye();
    const Instance patch{.scale = (high - low) / 2.0, .color = toRgba(floor.entity->color)};
    gl::fill(GL_ARRAY_BUFFER, floorInstance_, std::array{withPose(patch, toWorld(floor.pose, Pose{center}), eye)});

    // Grid spacings are powers of ten, and the finer grid fades out as the camera zooms out.
    const double decade = std::log10((camera.orthographic ? camera.distance() : scale) / 3);
    const double spacing = std::pow(10, std::floor(decade));
    const double strength = std::min(1.0, 2.5 * (1 - glm::fract(decade)));
    floor_.set("uGrid", glm::vec4{std::fmod(eye.x, 10 * spacing), std::fmod(eye.z, 10 * spacing), spacing, strength});
    const Vec3 ahead = camera.target() - eye;
    floor_.set("uFade", glm::vec4{ahead.x, ahead.z, kFadeStart * scale, kFadeEnd * scale});
    const Vec3 edgeFade = endless ? 1.0 / floor.halfSize : Vec3{0};
    floor_.set("uSlab", glm::vec4{center.x, center.z, edgeFade.x, edgeFade.z});
    floor_.set("uGroundLine", glm::vec2{floor.height, lineWidth * camera.viewHeightAt(camera.target())});
    floor_.set("uOcclusionFromEye", floor.occlusionFromEye);
    gl::bind(gl::Unit::Occlusion, occlusion_[0].texture());
    drawCalls_ += meshes_.box().draw(floorInstance_, 0, 1, nullptr);
}

void BodyPass::drawSky(const Camera& camera, double aspect) {
    const double tanHalfFov = camera.orthographic ? 0 : camera.viewHeightAt(camera.target()) / camera.distance() / 2;
    const Mat3 axes = camera.axes();
    sky_.use();
    sky_.set("uRayFromClip", glm::mat3(Mat3{axes[0] * tanHalfFov * aspect, axes[1] * tanHalfFov, -axes[2]}));
    drawFullScreen();
}

void BodyPass::drawFullScreen() {
    glBindVertexArray(noVertices_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    ++drawCalls_;
}

void BodyPass::setLighting(const gl::Program& program, const Shadows& shadows, const Projection& projection) {
    projection.apply(program);
    program.set("uToSun", glm::vec3(toSun()));
    program.set("uShadowFromEye[0]", shadows.fromEye[0]);
    program.set("uShadowFromEye[1]", shadows.fromEye[1]);
    program.set("uShadowTexel", shadows.texel);
    program.set("uCascades", shadows.cascades);
}

}  // namespace sinew::viewer
