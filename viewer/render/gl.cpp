#include "render/gl.hpp"

#include <array>
#include <glm/gtc/type_ptr.hpp>
#include <sinew/error.hpp>
#include <sinew/internal/enum_table.hpp>
#include <sinew/internal/text.hpp>
#include <string>

#include "render/shader_files.hpp"

namespace sinew::viewer::gl {
namespace {

constexpr EnumTable<Unit, const char*> kSamplers{
    {Unit::ColorMap, "uColorMap"},   {Unit::ShadowMap, "uShadowMap"},
    {Unit::Occlusion, "uOcclusion"}, {Unit::Deformation, "uDeformation"},
    {Unit::Source, "uSource"},       {Unit::Mask, "uMask"},
    {Unit::Depth, "uDepth"},
};

/// Compiles a shader and attaches it to the program. Returns the compiler's log.
std::string attach(GLuint program, GLenum stage, std::string_view file, std::string_view macros) {
    std::string text = std::string(kShaderVersion) + '\n';
    for (const char* type : {"float", "int", "sampler2D", "sampler2DShadow"})
        text.append("precision highp ").append(type) += ";\n";
    for (const std::string_view macro : split(macros, " ")) {
        if (!macro.empty()) text.append("#define ").append(macro) += '\n';
    }
    text += shaderFile(file);
    const char* source = text.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    std::array<char, 2048> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return log.data();
}

}  // namespace

void attribute(GLuint location, int floats, std::size_t stride, std::size_t start, Per per) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, static_cast<GLsizei>(stride), offset(start));
    glVertexAttribDivisor(location, per == Per::Instance ? 1 : 0);
}

void bind(Unit unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(GL_TEXTURE_2D, texture);
    glActiveTexture(GL_TEXTURE0);
}

Program::Program(std::string_view vertex, std::string_view fragment, std::string_view macros)
    : name_(glCreateProgram()) {
    const std::string compileLog =
        attach(name_, GL_VERTEX_SHADER, vertex, macros) + attach(name_, GL_FRAGMENT_SHADER, fragment, macros);
    glLinkProgram(name_);
    GLint linked = GL_FALSE;
    glGetProgramiv(name_, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::array<char, 2048> log{};
        glGetProgramInfoLog(name_, log.size(), nullptr, log.data());
        glDeleteProgram(name_);
        throw Error("the graphics driver refused the shaders " + std::string(vertex) + " and " + std::string(fragment) +
                    ": " + compileLog + log.data());
    }
    use();
    for (const Unit unit : kEnumValues<Unit>) set(kSamplers[unit], static_cast<int>(unit));
}

Program::~Program() { glDeleteProgram(name_); }

void Program::use() const { glUseProgram(name_); }

void Program::set(const char* uniform, int value) const { glUniform1i(glGetUniformLocation(name_, uniform), value); }

void Program::set(const char* uniform, float value) const { glUniform1f(glGetUniformLocation(name_, uniform), value); }

void Program::set(const char* uniform, const glm::vec2& value) const {
    glUniform2fv(glGetUniformLocation(name_, uniform), 1, glm::value_ptr(value));
}

void Program::set(const char* uniform, const glm::vec3& value) const {
    glUniform3fv(glGetUniformLocation(name_, uniform), 1, glm::value_ptr(value));
}

void Program::set(const char* uniform, const glm::vec4& value) const {
    glUniform4fv(glGetUniformLocation(name_, uniform), 1, glm::value_ptr(value));
}

void Program::set(const char* uniform, const glm::mat3& value) const {
    glUniformMatrix3fv(glGetUniformLocation(name_, uniform), 1, GL_FALSE, glm::value_ptr(value));
}

void Program::set(const char* uniform, const glm::mat4& value) const {
    glUniformMatrix4fv(glGetUniformLocation(name_, uniform), 1, GL_FALSE, glm::value_ptr(value));
}

RenderTexture::RenderTexture(GLenum format, const glm::ivec2& size) {
    const bool depth = format == GL_DEPTH_COMPONENT24;
    glBindTexture(GL_TEXTURE_2D, texture_);
    const GLenum channels = depth ? GL_DEPTH_COMPONENT : format == GL_R8 ? GL_RED : GL_RGBA;
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), size.x, size.y, 0, channels,
                 depth ? GL_UNSIGNED_INT : GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glFramebufferTexture2D(GL_FRAMEBUFFER, depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_,
                           0);
    if (depth) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        const GLenum none = GL_NONE;
        glDrawBuffers(1, &none);
        glReadBuffer(GL_NONE);
    }
    glBindTexture(GL_TEXTURE_2D, 0);
    requireComplete(size);
}

void requireComplete(const glm::ivec2& size) {
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return;
    throw Error("the graphics driver cannot make a picture of " + std::to_string(size.x) + 'x' +
                std::to_string(size.y) + " pixels; try a smaller one");
}

GLint integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

void enable(GLenum capability, bool on) { (on ? glEnable : glDisable)(capability); }

}  // namespace sinew::viewer::gl
