file(GLOB_RECURSE ui_sources CONFIGURE_DEPENDS *.cpp ../window/*.cpp)
sinew_keep_this_platform(ui_sources)
add_library(sinew_ui STATIC ${ui_sources})
target_include_directories(sinew_ui PUBLIC ..)
target_compile_definitions(sinew_ui PUBLIC GLFW_INCLUDE_NONE)

if(NOT EMSCRIPTEN)
  find_package(glfw3 3.3 REQUIRED)
  find_package(Fontconfig REQUIRED)
  find_package(Threads REQUIRED)
  target_link_libraries(sinew_ui PUBLIC glfw Threads::Threads PRIVATE Fontconfig::Fontconfig)
  # Debian describes Dear ImGui to pkg-config, and conda-forge and vcpkg to CMake.
  find_package(imgui CONFIG QUIET)
endif()
if(NOT TARGET imgui::imgui)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
  add_library(imgui::imgui ALIAS PkgConfig::imgui)
endif()
target_link_libraries(sinew_ui PUBLIC sinew_demos sinew_render imgui::imgui)

# The time goes to the engine and the renderer, so optimising this further would only slow the build, or the download.
target_compile_options(sinew_ui PRIVATE $<$<NOT:$<CONFIG:Debug>>:$<IF:$<BOOL:${EMSCRIPTEN}>,-Oz,-O1>>)
sinew_compile_options(sinew_ui)
