#include "window/platform.hpp"

#include <GLFW/glfw3.h>

#include <sinew/internal/path_text.hpp>

#include "render/renderer.hpp"

namespace sinew::viewer::ui {
namespace {

constexpr glm::ivec2 kMinWindowSize{480, 320};

/// Terminates GLFW, and throws an `Error` that includes its last error.
[[noreturn]] void failToOpen(const std::string& what) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    const std::string message = "cannot open the viewer: " + what +
                                (cause != nullptr ? " (" + std::string(cause) + ")" : "") +
                                ".\nWithout a window, `sinew run SCENE --steps N` prints the motion, and "
                                "`sinew render SCENE --steps N -o OUT.png` draws it.";
    glfwTerminate();
    throw Error(message);
}

/// Leaves room for the desktop's own bars on a small screen.
glm::ivec2 fitToMonitor(const glm::ivec2& size) {
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    if (monitor == nullptr) return size;
    glm::ivec2 workArea{0};
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &workArea.x, &workArea.y);
    glm::vec2 scale{1};
    glfwGetMonitorContentScale(monitor, &scale.x, &scale.y);
    return glm::max(glm::min(size, glm::ivec2(glm::vec2(workArea) / scale)), kMinWindowSize);
}

void post(GLFWwindow* window, Event event) {
    static_cast<Platform*>(glfwGetWindowUserPointer(window))->events.push_back(std::move(event));
}

}  // namespace

Platform::Platform(const glm::ivec2& size) {
    if (glfwInit() == GLFW_FALSE) failToOpen("there is no display");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    const glm::ivec2 wanted = fitToMonitor(size);
    window_ = glfwCreateWindow(wanted.x, wanted.y, "Sinew", nullptr, nullptr);
    if (window_ == nullptr) failToOpen("the display has no OpenGL 3.3");
    glfwMakeContextCurrent(window_);
    try {
        loadOpenGl(glfwGetProcAddress);
    } catch (const Error& error) {
        failToOpen(error.what());
    }
    glfwSwapInterval(1);
    glfwSetWindowSizeLimits(window_, kMinWindowSize.x, kMinWindowSize.y, GLFW_DONT_CARE, GLFW_DONT_CARE);
    installCallbacks();
}

Platform::~Platform() { glfwTerminate(); }

void Platform::installCallbacks() {
    glfwSetWindowUserPointer(window_, this);
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int scancode, int action, int mods) {
        post(window, KeyEvent{key, scancode, action, mods});
    });
    glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned codepoint) { post(window, TextEvent{codepoint}); });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int mods) {
        post(window, ButtonEvent{button, action, mods});
    });
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) { post(window, MoveEvent{{x, y}}); });
    glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) { post(window, ScrollEvent{{x, y}}); });
    glfwSetCursorEnterCallback(window_,
                               [](GLFWwindow* window, int entered) { post(window, EnterEvent{entered != 0}); });
    glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { post(window, RefreshEvent{}); });
    glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* window, int, int) { post(window, RefreshEvent{}); });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
        DropEvent drop;
        for (const char* path : std::span(paths, static_cast<std::size_t>(count)))
            drop.files.push_back(pathFromUtf8(path));
        post(window, std::move(drop));
    });
}

void Platform::pollEvents(double seconds) {
    if (seconds > 0 && events.empty()) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
}

void Platform::present() { glfwSwapBuffers(window_); }

void Platform::setTitle(const std::string& title) {
    if (title == title_) return;
    title_ = title;
    glfwSetWindowTitle(window_, title.c_str());
}

void Platform::close() { glfwSetWindowShouldClose(window_, GLFW_TRUE); }

void Platform::cancelClose() {
    glfwSetWindowShouldClose(window_, GLFW_FALSE);
    if (glfwGetWindowAttrib(window_, GLFW_ICONIFIED) != 0) glfwRestoreWindow(window_);
    events.emplace_back(RefreshEvent{});
}

bool Platform::closed() const { return glfwWindowShouldClose(window_) != 0; }

glm::ivec2 Platform::size() const {
    glm::ivec2 size{0};
    if (glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == 0) glfwGetWindowSize(window_, &size.x, &size.y);
    return size;
}

float Platform::density() const {
    int pixels = 0;
    int units = 0;
    glfwGetFramebufferSize(window_, &pixels, nullptr);
    glfwGetWindowSize(window_, &units, nullptr);
    return pixels > 0 && units > 0 ? static_cast<float>(pixels) / static_cast<float>(units) : 1;
}

float Platform::contentScale() const {
    float scale = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    return scale > 0 ? scale : 1;
}

}  // namespace sinew::viewer::ui
