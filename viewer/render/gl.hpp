// RAII wrappers for OpenGL objects.
#pragma once

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <span>
#include <string_view>
#include <utility>

#include "gl_api.hpp"

namespace sinew::viewer::gl {

/// `Generate` and `Delete` are a pair such as glGenBuffers and glDeleteBuffers.
template <auto& Generate, auto& Delete>
class Object {
public:
    Object() { Generate(1, &name_); }
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~Object() { Delete(1, &name_); }

    operator GLuint() const { return name_; }

private:
    GLuint name_ = 0;
};

using Buffer = Object<glGenBuffers, glDeleteBuffers>;
using VertexArray = Object<glGenVertexArrays, glDeleteVertexArrays>;
using Texture = Object<glGenTextures, glDeleteTextures>;
using Renderbuffer = Object<glGenRenderbuffers, glDeleteRenderbuffers>;
using Framebuffer = Object<glGenFramebuffers, glDeleteFramebuffers>;

/// Binds the buffer and replaces its contents.
template <class Range>
void fill(GLenum target, const Buffer& buffer, const Range& items, GLenum usage = GL_STREAM_DRAW) {
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(std::span(items).size_bytes()), items.data(), usage);
}

/// OpenGL takes offsets into buffers as pointers.
inline const void* offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

enum class Per : bool { Vertex, Instance };

/// Points a vertex attribute at floats in the bound array buffer.
void attribute(GLuint location, int floats, std::size_t stride, std::size_t start, Per per = Per::Vertex);

/// What each texture unit holds. A sampler of the same name, such as `uShadowMap`, reads it in any program.
enum class Unit : std::uint8_t { ColorMap, ShadowMap, Occlusion, Deformation, Source, Mask, Depth, Count };

void bind(Unit unit, GLuint texture);

/// A vertex and a fragment shader from shaders/, compiled with some macros defined.
class Program {
public:
    /// `macros` are names with spaces between them.
    Program(std::string_view vertex, std::string_view fragment, std::string_view macros = {});
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program();

    /// Makes it current, which `set` needs.
    void use() const;
    void set(const char* uniform, int value) const;
    void set(const char* uniform, float value) const;
    void set(const char* uniform, const glm::vec2& value) const;
    void set(const char* uniform, const glm::vec3& value) const;
    void set(const char* uniform, const glm::vec4& value) const;
    void set(const char* uniform, const glm::mat3& value) const;
    void set(const char* uniform, const glm::mat4& value) const;

private:
    GLuint name_;
};

/// A texture with a framebuffer that renders to it. GL_DEPTH_COMPONENT24 makes a shadow map.
class RenderTexture {
public:
    RenderTexture(GLenum format, const glm::ivec2& size);

    [[nodiscard]] GLuint texture() const { return texture_; }
    [[nodiscard]] GLuint framebuffer() const { return framebuffer_; }

private:
    Texture texture_;
    Framebuffer framebuffer_;
};

/// Throws `Error` if the bound framebuffer is incomplete. `size` is for the message.
void requireComplete(const glm::ivec2& size);

GLint integer(GLenum name);
void enable(GLenum capability, bool on);

}  // namespace sinew::viewer::gl
