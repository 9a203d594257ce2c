// Dear ImGui's OpenGL back end, wherever the package put it, and what differs between its versions.
#pragma once

#include <GLFW/glfw3.h>  // For its codes of keys and buttons, which every platform uses.
#include <imgui.h>

#if __has_include(<backends/imgui_impl_opengl3.h>)
#include <backends/imgui_impl_opengl3.h>
#else
#include <imgui_impl_opengl3.h>
#endif

#define SINEW_IMGUI_QUEUES_INPUT (IMGUI_VERSION_NUM >= 18700)
#define SINEW_IMGUI_SCALES_FONTS (IMGUI_VERSION_NUM >= 19200)
