find_package(glfw3 3.3 REQUIRED)
find_package(Fontconfig REQUIRED)
find_package(Threads REQUIRED)

# Debian describes Dear ImGui to pkg-config, and conda-forge and vcpkg to CMake.
find_package(imgui CONFIG QUIET)
if(NOT TARGET imgui::imgui)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
  add_library(imgui::imgui ALIAS PkgConfig::imgui)
endif()

file(GLOB_RECURSE ui_sources CONFIGURE_DEPENDS *.cpp ../window/*.cpp)
add_library(sinew_ui STATIC ${ui_sources})
target_include_directories(sinew_ui PUBLIC ..)
target_compile_definitions(sinew_ui PUBLIC GLFW_INCLUDE_NONE)
target_link_libraries(sinew_ui PUBLIC sinew_demos sinew_render glfw Threads::Threads imgui::imgui
                      PRIVATE Fontconfig::Fontconfig)
# The time goes to the engine and the renderer, so optimising this further would only slow the build.
target_compile_options(sinew_ui PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
sinew_compile_options(sinew_ui)
