#include "render/body_pass.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <sinew/internal/vectors.hpp>

namespace sinew::viewer {
namespace {

constexpr int kShadowSize = 1536;  // texels a side, in each cascade
constexpr int kShadeSize = 320;
constexpr float kSeeThroughOpacity = 0.22F;
/// A slab at least this wide (m) stands for endless ground, so its edges fade away.
constexpr double kEndlessWidth = 100;

// Lengths as multiples of the camera's distance from its target, so that scenes of any size look alike.
constexpr double kSharpShadowReach = 0.85;
constexpr double kWideShadowReach = 8;
constexpr double kShadeReach = 1.3;
constexpr double kShadeHeight = 0.09;
constexpr double kFadeStart = 0.7;
constexpr double kFadeEnd = 6;

/// High, to the left of the usual view and a little in front, so that shadows fall where they can be seen.
Vec3 toSun() { return glm::normalize(Vec3{-0.42, 0.74, 0.56}); }

/// The next of a ladder of sizes, so that a slow zoom does not make shadows crawl.
double roundedUp(double length) { return std::exp2(std::ceil(4 * std::log2(length)) / 4); }

/// To clip space, looking along -`backward` at a square round the camera's target. It moves by whole texels.
glm::dmat4 squareView(const Camera& camera, const Vec3& backward, double reach, int texels) {
    const glm::dmat4 turn = glm::lookAt(Vec3{0}, -backward, Vec3{0, 0, -1});
    const double texel = 2 * reach / texels;
    const Vec3 middle = glm::round(Mat3(turn) * camera.target() / texel) * texel - Mat3(turn) * camera.eye();
    return glm::ortho(middle.x - reach, middle.x + reach, middle.y - reach, middle.y + reach, -middle.z - 4 * reach,
                      -middle.z + 4 * reach) *
           turn;
}

void clearTo(const gl::Canvas& canvas, const glm::ivec2& size) {
    glBindFramebuffer(GL_FRAMEBUFFER, canvas.framebuffer());
    glViewport(0, 0, size.x, size.y);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

}  // namespace

BodyPass::BodyPass(Feedback feedback)
    : library_(std::move(feedback)),
      shadowMap_(GL_DEPTH_COMPONENT24, {2 * kShadowSize, kShadowSize}),
      shade_{gl::Canvas(GL_R8, glm::ivec2{kShadeSize}), gl::Canvas(GL_R8, glm::ivec2{kShadeSize})} {}

int BodyPass::draw(const Picture& picture, const glm::ivec2& size, GLuint framebuffer, const gl::Canvas& mask) {
    drawCalls_ = 0;
    library_.sweep();
    const DrawList list(picture, library_);
    upload(list);
    const double aspect = static_cast<double>(size.x) / size.y;
    const glm::mat4 clipFromEye = picture.camera.clipFromEye(aspect);

    const Shadows shadows = drawShadows(list, picture.camera);
    const std::optional<Floor> floor = drawShade(list, picture);
    const bool outlined = std::ranges::any_of(list.batches(), &DrawList::Batch::selected);
    if (outlined) {
        clearTo(mask, size);
        drawBatches(list, cover_, Which::SelectedShapes, [&](const gl::Program& program) {
            program.set("uClipFromEye", clipFromEye);
            program.set("uFloor", glm::vec2{0});
        });
    }

    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, size.x, size.y);
    gl::bind(gl::Unit::ShadowMap, shadowMap_.texture());
    const auto drawBodies = [&](float opacity) {
        drawBatches(list, lit_, Which::Painted, [&](const gl::Program& program) {
            light(program, shadows, clipFromEye);
            program.set("uFloor", floor ? glm::vec2{floor->height, floor->shadeHeight} : glm::vec2{1e20F, 1});
            program.set("uOpacity", opacity);
        });
    };
    if (!picture.seeThrough) drawBodies(1);
    if (floor) {
        floor_.use();
        light(floor_, shadows, clipFromEye);
        drawFloor(*floor, picture.camera);
    }
    glDepthMask(GL_FALSE);
    drawSky(picture.camera, aspect);
    glEnable(GL_BLEND);
    if (picture.seeThrough) drawBodies(kSeeThroughOpacity);
    if (outlined) {
        glDisable(GL_DEPTH_TEST);
        outline_.use();
        outline_.set("uWidth", 2.5F * picture.pixelScale);
        gl::bind(gl::Unit::Mask, mask.texture());
        drawScreen();
    }
    return drawCalls_;
}

void BodyPass::upload(const DrawList& list) {
    std::vector<Instance> all;
    for (const DrawList::Batch& batch : list.batches()) {
        all.insert(all.end(), batch.instances.begin(), batch.instances.end());
    }
    gl::fill(GL_ARRAY_BUFFER, instances_, all);
    if (list.deformations().empty()) return;
    gl::fill(GL_TEXTURE_BUFFER, deformations_, list.deformations());
    glBindTexture(GL_TEXTURE_BUFFER, deformationTexture_);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, deformations_);
    gl::bind(gl::Unit::Deformation, deformationTexture_, GL_TEXTURE_BUFFER);
}

void BodyPass::drawBatches(const DrawList& list, const Programs& programs, Which which,
                           const std::function<void(const gl::Program&)>& prepare) {
    for (const gl::Program* program : {&programs.rigid, &programs.skinned}) {
        program->use();
        prepare(*program);
        std::size_t first = 0;
        for (const DrawList::Batch& batch : list.batches()) {
            const bool wanted = batch.selected || which != Which::SelectedShapes;
            if (wanted && batch.mesh->skinned() == (program == &programs.skinned)) {
                drawCalls_ += batch.mesh->draw(instances_, first, batch.instances.size(),
                                               which == Which::Painted ? program : nullptr);
            }
            first += batch.instances.size();
        }
    }
}

BodyPass::Shadows BodyPass::drawShadows(const DrawList& list, const Camera& camera) {
    const double sharp = roundedUp(kSharpShadowReach * camera.distance());
    const double wide = roundedUp(std::clamp(list.reach() * 1.05, sharp, kWideShadowReach * camera.distance()));
    Shadows shadows{.cascades = list.reach() > 0.97 * sharp ? 2 : 1};
    clearTo(shadowMap_, {2 * kShadowSize, kShadowSize});
    glEnable(GL_DEPTH_CLAMP);  // A body nearer the sun than the cascade still casts its shadow.
    for (int cascade = 0; cascade < shadows.cascades; ++cascade) {
        const double reach = cascade == 0 ? sharp : wide;
        const glm::dmat4 view = squareView(camera, toSun(), reach, kShadowSize);
        glViewport(cascade * kShadowSize, 0, kShadowSize, kShadowSize);
        drawBatches(list, depth_, Which::Shapes,
                    [&view](const gl::Program& program) { program.set("uClipFromEye", glm::mat4(view)); });
        shadows.fromEye[static_cast<std::size_t>(cascade)] =
            glm::scale(glm::translate(glm::dmat4{1}, Vec3{0.5}), Vec3{0.5}) * view;
        shadows.texel[cascade] = static_cast<float>(2 * reach / kShadowSize);
    }
    glDisable(GL_DEPTH_CLAMP);
    return shadows;
}

/// Bodies near the floor shut out some of the sky. A blurred plan of them, darker where they are lower, stands for it.
std::optional<BodyPass::Floor> BodyPass::drawShade(const DrawList& list, const Picture& picture) {
    const std::vector<Actor>& actors = picture.stage->actors();
    const auto ground = std::ranges::find_if(actors, &Actor::ground);
    if (ground == actors.end()) return std::nullopt;
    const Camera& camera = picture.camera;
    const Aabb bounds = boundsOf(ground->shape);
    Floor floor{.actor = &*ground, .pose = picture.stage->world().pose(ground->id), .halfSize = bounds.high};
    floor.height = floor.pose.position.y + floor.halfSize.y - camera.eye().y;
    floor.shadeHeight = kShadeHeight * camera.distance();
    floor.shadeFromEye = squareView(camera, {0, 1, 0}, roundedUp(kShadeReach * camera.distance()), kShadeSize);

    clearTo(shade_[0], glm::ivec2{kShadeSize});
    glEnable(GL_BLEND);
    glBlendEquation(GL_MAX);
    glFrontFace(GL_CW);  // The plan is seen from above, but it is the undersides that count.
    drawBatches(list, cover_, Which::Shapes, [&floor](const gl::Program& program) {
        program.set("uClipFromEye", floor.shadeFromEye);
        program.set("uFloor", glm::vec2{floor.height, 1 / floor.shadeHeight});
    });
    glFrontFace(GL_CCW);
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_BLEND);
    blur_.use();
    for (std::size_t axis = 0; axis < 2; ++axis) {
        glBindFramebuffer(GL_FRAMEBUFFER, shade_[1 - axis].framebuffer());
        gl::bind(gl::Unit::Source, shade_[axis].texture());
        blur_.set("uTexel", glm::vec2{1 - axis, axis} / float{kShadeSize});
        drawScreen();
    }
    return floor;
}

/// Draws only the piece of the slab that has not faded away, which keeps even a huge one precise.
void BodyPass::drawFloor(const Floor& floor, const Camera& camera) {
    const bool endless = 2 * std::min(floor.halfSize.x, floor.halfSize.z) >= kEndlessWidth;
    if (endless && floor.height > 0) return;  // From below, it would hide everything.
    const double scale = std::max(camera.distance(), -floor.height);
    const Vec3 target = toLocal(floor.pose, camera.target());
    const Vec3 reach = Vec3{1, 0, 1} * kFadeEnd * scale;
    Vec3 low = glm::clamp(target - reach, -floor.halfSize, floor.halfSize);
    Vec3 high = glm::clamp(target + reach, -floor.halfSize, floor.halfSize);
    low.y = std::max(-floor.halfSize.y, floor.halfSize.y - scale);
    high.y = floor.halfSize.y;
    const Vec3 middle = (low + high) / 2.0;
    const Vec3 eye = camera.eye();
    const Instance piece{.scale = (high - low) / 2.0, .color = toRgba(floor.actor->color)};
    gl::fill(GL_ARRAY_BUFFER, floorInstance_, std::array{placed(piece, toWorld(floor.pose, Pose{middle}), eye)});

    // Lines a power of ten apart; the finer ones fade as the camera draws back.
    const double decade = std::log10(scale / 3);
    const double spacing = std::pow(10, std::floor(decade));
    const double strength = std::min(1.0, 2.5 * (1 - glm::fract(decade)));
    floor_.set("uGrid", glm::vec4{std::fmod(eye.x, 10 * spacing), std::fmod(eye.z, 10 * spacing), spacing, strength});
    const Vec3 ahead = camera.target() - eye;
    floor_.set("uFade", glm::vec4{ahead.x, ahead.z, kFadeStart * scale, kFadeEnd * scale});
    const Vec3 edgeFade = endless ? 1.0 / floor.halfSize : Vec3{0};
    floor_.set("uSlab", glm::vec4{middle.x, middle.z, edgeFade.x, edgeFade.z});
    floor_.set("uShadeFromEye", floor.shadeFromEye);
    gl::bind(gl::Unit::Shade, shade_[0].texture());
    drawCalls_ += library_.box().draw(floorInstance_, 0, 1, nullptr);
}

void BodyPass::drawSky(const Camera& camera, double aspect) {
    const double halfSpan = camera.spanAt(camera.target()) / camera.distance() / 2;
    const Mat3 axes = camera.axes();
    sky_.use();
    sky_.set("uRayFromClip", glm::mat3(Mat3{axes[0] * halfSpan * aspect, axes[1] * halfSpan, -axes[2]}));
    drawScreen();
}

void BodyPass::drawScreen() {
    glBindVertexArray(noVertices_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    ++drawCalls_;
}

void BodyPass::light(const gl::Program& program, const Shadows& shadows, const glm::mat4& clipFromEye) {
    program.set("uClipFromEye", clipFromEye);
    program.set("uToSun", glm::vec3(toSun()));
    program.set("uShadowFromEye[0]", shadows.fromEye[0]);
    program.set("uShadowFromEye[1]", shadows.fromEye[1]);
    program.set("uShadowTexel", shadows.texel);
    program.set("uCascades", shadows.cascades);
}

}  // namespace sinew::viewer
