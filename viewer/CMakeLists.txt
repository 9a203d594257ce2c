find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# Demos, and a running scene with its looks. No graphics.
file(GLOB_RECURSE stage_sources CONFIGURE_DEPENDS stage/*.cpp demos/*.cpp)
add_library(sinew_stage STATIC ${stage_sources})
target_include_directories(sinew_stage PUBLIC .)
target_link_libraries(sinew_stage PUBLIC sinew::sinew sinew_models)
sinew_compile_options(sinew_stage)

# The commands that need no graphics.
file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS commands/*.cpp)
add_library(sinew_commands STATIC ${command_sources})
target_link_libraries(sinew_commands PUBLIC sinew_stage PRIVATE nlohmann_json::nlohmann_json)
sinew_compile_options(sinew_commands)

add_executable(sinew main.cpp)
set_target_properties(sinew PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(sinew PRIVATE sinew_commands CLI11::CLI11)
target_compile_definitions(sinew PRIVATE SINEW_VERSION="${PROJECT_VERSION}" SINEW_VIEWER=$<BOOL:${SINEW_VIEWER}>)
sinew_compile_options(sinew)

if(SINEW_VIEWER)
  add_subdirectory(render)
  add_subdirectory(ui)
  target_link_libraries(sinew PRIVATE sinew_render sinew_ui)
endif()
