#include "window/platform.hpp"

#include <GLFW/glfw3.h>

#include <glm/common.hpp>
#include <sinew/internal/path_text.hpp>
#include <span>

#include "gl_api.hpp"

namespace sinew::viewer::ui {
namespace {

constexpr glm::ivec2 kMinWindowSize{480, 320};

GLFWwindow* mainWindow() { return glfwGetCurrentContext(); }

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

void installCallbacks(Platform& platform) {
    glfwSetWindowUserPointer(mainWindow(), &platform);
    glfwSetKeyCallback(mainWindow(), [](GLFWwindow* window, int key, int scancode, int action, int mods) {
        post(window, KeyEvent{key, scancode, action, mods});
    });
    glfwSetCharCallback(mainWindow(),
                        [](GLFWwindow* window, unsigned codepoint) { post(window, TextEvent{codepoint}); });
    glfwSetMouseButtonCallback(mainWindow(), [](GLFWwindow* window, int button, int action, int mods) {
        post(window, ButtonEvent{button, action, mods});
    });
    glfwSetCursorPosCallback(mainWindow(),
                             [](GLFWwindow* window, double x, double y) { post(window, MoveEvent{{x, y}}); });
    glfwSetScrollCallback(mainWindow(),
                          [](GLFWwindow* window, double x, double y) { post(window, ScrollEvent{{x, y}}); });
    glfwSetCursorEnterCallback(mainWindow(),
                               [](GLFWwindow* window, int entered) { post(window, EnterEvent{entered != 0}); });
    glfwSetWindowRefreshCallback(mainWindow(), [](GLFWwindow* window) { post(window, RefreshEvent{}); });
    glfwSetFramebufferSizeCallback(mainWindow(), [](GLFWwindow* window, int, int) { post(window, RefreshEvent{}); });
    glfwSetDropCallback(mainWindow(), [](GLFWwindow* window, int count, const char** paths) {
        DropEvent drop;
        for (const char* path : std::span(paths, static_cast<std::size_t>(count)))
            drop.files.push_back(pathFromUtf8(path));
        post(window, std::move(drop));
    });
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
    GLFWwindow* created = glfwCreateWindow(wanted.x, wanted.y, "Sinew", nullptr, nullptr);
    if (created == nullptr) failToOpen("the display has no OpenGL 3.3");
    glfwMakeContextCurrent(created);
    try {
        gl::load(glfwGetProcAddress);
    } catch (const Error& error) {
        failToOpen(error.what());
    }
    glfwSwapInterval(1);
    glfwSetWindowSizeLimits(mainWindow(), kMinWindowSize.x, kMinWindowSize.y, GLFW_DONT_CARE, GLFW_DONT_CARE);
    installCallbacks(*this);
}

Platform::~Platform() { glfwTerminate(); }

void Platform::pollEvents(double seconds) {
    if (seconds > 0 && events.empty()) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
}

void Platform::present() { glfwSwapBuffers(mainWindow()); }

void Platform::setTitle(const std::string& title) {
    if (title == title_) return;
    title_ = title;
    glfwSetWindowTitle(mainWindow(), title.c_str());
}

void Platform::close() { glfwSetWindowShouldClose(mainWindow(), GLFW_TRUE); }

void Platform::cancelClose() {
    glfwSetWindowShouldClose(mainWindow(), GLFW_FALSE);
    if (glfwGetWindowAttrib(mainWindow(), GLFW_ICONIFIED) != 0) glfwRestoreWindow(mainWindow());
    events.emplace_back(RefreshEvent{});
}

bool Platform::closed() const { return glfwWindowShouldClose(mainWindow()) != 0; }

glm::ivec2 Platform::size() const {
    glm::ivec2 size{0};
    if (glfwGetWindowAttrib(mainWindow(), GLFW_ICONIFIED) == 0) glfwGetWindowSize(mainWindow(), &size.x, &size.y);
    return size;
}

float Platform::density() const {
    int pixels = 0;
    int units = 0;
    glfwGetFramebufferSize(mainWindow(), &pixels, nullptr);
    glfwGetWindowSize(mainWindow(), &units, nullptr);
    return pixels > 0 && units > 0 ? static_cast<float>(pixels) / static_cast<float>(units) : 1;
}

float Platform::contentScale() const {
    float scale = 1;
    glfwGetWindowContentScale(mainWindow(), &scale, nullptr);
    return scale > 0 ? scale : 1;
}

std::string keyLabel(const KeyEvent& key) {
    const char* label = key.key <= 0 ? nullptr : glfwGetKeyName(key.key, key.scancode);
    return label != nullptr ? label : "";
}

bool isKeyDown(int key) { return glfwGetKey(mainWindow(), key) != GLFW_RELEASE; }

}  // namespace sinew::viewer::ui
