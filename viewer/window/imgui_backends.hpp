// Dear ImGui's GLFW and OpenGL back ends, wherever the package put them, and what differs between its versions.
#pragma once

#include <GLFW/glfw3.h>
#include <imgui.h>

#if __has_include(<backends/imgui_impl_glfw.h>)
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#else
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#endif

#define SINEW_IMGUI_QUEUES_INPUT (IMGUI_VERSION_NUM >= 18700)
#define SINEW_IMGUI_SCALES_FONTS (IMGUI_VERSION_NUM >= 19200)
