find_package(glfw3 3.3 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

file(GLOB_RECURSE ui_sources CONFIGURE_DEPENDS *.cpp ../window/*.cpp)
add_library(sinew_ui STATIC ${ui_sources})
target_include_directories(sinew_ui PUBLIC ..)
target_link_libraries(sinew_ui PUBLIC sinew_render PRIVATE glfw PkgConfig::imgui)
sinew_warnings(sinew_ui)
