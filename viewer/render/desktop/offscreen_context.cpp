#include "render/offscreen_context.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <span>
#include <vector>

#include "gl_api.hpp"

namespace sinew::viewer {
namespace {

/// In the order to try them: Mesa's display-less platform, each device (as NVIDIA's driver needs), and the default.
std::vector<EGLDisplay> displays() {
    std::vector<EGLDisplay> found{eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)};
    if (const auto listDevices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"))) {
        std::array<EGLDeviceEXT, 16> devices{};
        EGLint count = 0;
        listDevices(devices.size(), devices.data(), &count);
        for (EGLDeviceEXT device : std::span(devices).first(static_cast<std::size_t>(count))) {
            found.push_back(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
        }
    }
    found.push_back(eglGetDisplay(EGL_DEFAULT_DISPLAY));
    return found;
}

}  // namespace

OffscreenContext::OffscreenContext() {
    for (EGLDisplay display : displays()) {
        if (open(display)) return;
    }
    throw Error(
        "no EGL driver offers OpenGL 3.3, so nothing can be drawn; install Mesa's (on Debian, libegl-mesa0 and "
        "libgl1-mesa-dri), or use `sinew run`, which needs no graphics");
}

bool OffscreenContext::open(void* display) {
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return false;
    constexpr std::array kWanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
    constexpr std::array kVersion{
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    eglChooseConfig(display, kWanted.data(), &config, 1, &count);
    eglBindAPI(EGL_OPENGL_API);
    EGLContext context = count > 0 ? eglCreateContext(display, config, EGL_NO_CONTEXT, kVersion.data()) : nullptr;
    if (context == nullptr || eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE) {
        eglTerminate(display);
        return false;
    }
    display_ = display;
    context_ = context;
    gl::load(eglGetProcAddress);
    return true;
}

OffscreenContext::~OffscreenContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
    eglTerminate(display_);
}

}  // namespace sinew::viewer
