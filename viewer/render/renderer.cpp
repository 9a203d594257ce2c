#include "render/renderer.hpp"

#include <algorithm>

#include "render/body_pass.hpp"
#include "render/debug_pass.hpp"

namespace sinew::viewer {
namespace {

constexpr int kSamples = 4;
/// Multisampling is off above this many pixels, where its buffers would take gigabytes.
constexpr double kMaxMultisampledPixels = 20e6;

double area(const glm::ivec2& size) { return static_cast<double>(size.x) * size.y; }

/// The multisampled framebuffer that a view is drawn into, and the texture that it is resolved to.
struct MultisampleTarget {
    explicit MultisampleTarget(const glm::ivec2& pixels)
        : size(pixels), resolved(GL_RGBA8, pixels), mask(GL_R8, pixels) {
        const int samples = area(size) > kMaxMultisampledPixels ? 0 : std::min(kSamples, gl::integer(GL_MAX_SAMPLES));
        glBindFramebuffer(GL_FRAMEBUFFER, multisampled);
        const auto attach = [&](const gl::Renderbuffer& buffer, GLenum format, GLenum attachment) {
            glBindRenderbuffer(GL_RENDERBUFFER, buffer);
            glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
        };
        attach(color, GL_RGBA8, GL_COLOR_ATTACHMENT0);
        attach(depth, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
        gl::requireComplete(size);
    }

    /// A target up to 20% too large is reused, so that views of nearly the same size can share it.
    [[nodiscard]] bool fits(const glm::ivec2& wanted) const {
        return wanted.x <= size.x && wanted.y <= size.y && area(size) < 1.2 * area(wanted);
    }

    glm::ivec2 size;
    gl::RenderTexture resolved;
    gl::RenderTexture mask;
    gl::Renderbuffer color;
    gl::Renderbuffer depth;
    gl::Framebuffer multisampled;
};

void blit(GLuint from, GLuint to, const Viewport& into) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, into.width, into.height, into.x, into.y, into.x + into.width, into.y + into.height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

/// Sets the OpenGL state that the passes assume, which ImGui or another pass may have changed.
void resetState() {
    glActiveTexture(GL_TEXTURE0);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
}

}  // namespace

struct Renderer::Passes {
    explicit Passes(Feedback feedback) : bodyPass(std::move(feedback)) {}

    /// Returns the framebuffer that holds the image, at its bottom left.
    GLuint draw(const RenderView& view, const glm::ivec2& size) {
        resetState();
        if (!target || !target->fits(size)) target.emplace(size);
        glBindFramebuffer(GL_FRAMEBUFFER, target->multisampled);
        glViewport(0, 0, size.x, size.y);
        glClearColor(0.09F, 0.105F, 0.135F, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        const bool hasStage = view.stage != nullptr;
        const Projection projection =
            hasStage ? bodyPass.draw(view, size, target->multisampled, target->mask) : Projection(view, size, 0);
        drawCalls = (hasStage ? bodyPass.drawCalls() : 0) + debugPass.draw(view, projection, target->multisampled);
        resetState();
        blit(target->multisampled, target->resolved.framebuffer(), {0, 0, size.x, size.y});
        return target->resolved.framebuffer();
    }

    BodyPass bodyPass;
    DebugPass debugPass;
    std::optional<MultisampleTarget> target;
    int drawCalls = 0;
};

Renderer::Renderer(Feedback feedback) : passes_(std::make_unique<Passes>(std::move(feedback))) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

Renderer::~Renderer() = default;

void Renderer::draw(const RenderView& view, const Viewport& viewport, unsigned framebuffer) {
    if (viewport.width > 0 && viewport.height > 0) {
        blit(passes_->draw(view, {viewport.width, viewport.height}), framebuffer, viewport);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

Image Renderer::capture(const RenderView& view, int width, int height) {
    if (width <= 0 || height <= 0) throw Error("a picture must be at least one pixel wide and high");
    Image image = readPixels({0, 0, width, height}, passes_->draw(view, {width, height}));
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return image;
}

int Renderer::drawCalls() const { return passes_->drawCalls; }

Image readPixels(const Viewport& viewport, unsigned framebuffer) {
    const auto width = static_cast<std::size_t>(viewport.width);
    const auto height = static_cast<std::size_t>(viewport.height);
    std::vector<std::array<std::uint8_t, 4>> read(width * height);  // RGBA is the one format that WebGL promises.
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glReadPixels(viewport.x, viewport.y, viewport.width, viewport.height, GL_RGBA, GL_UNSIGNED_BYTE, read.data());
    Image image{viewport.width, viewport.height};
    image.pixels.resize(3 * read.size());
    auto next = image.pixels.begin();
    for (std::size_t y = height; y-- > 0;) {  // OpenGL's rows go from the bottom up.
        for (std::size_t x = 0; x < width; ++x) next = std::copy_n(read[y * width + x].begin(), 3, next);
    }
    return image;
}

}  // namespace sinew::viewer
