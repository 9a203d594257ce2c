find_package(CLI11 REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_library(STB_LIBRARY stb)

# A running scene with its appearance. No graphics.
file(GLOB_RECURSE stage_sources CONFIGURE_DEPENDS stage/*.cpp)
add_library(sinew_stage STATIC ${stage_sources})
target_include_directories(sinew_stage PUBLIC .)
target_link_libraries(sinew_stage PUBLIC sinew::sinew)
sinew_compile_options(sinew_stage)

# Pictures, clips and recordings. No graphics.
file(GLOB media_sources CONFIGURE_DEPENDS media/*.cpp media/${SINEW_PLATFORM}/*.cpp)
add_library(sinew_media STATIC ${media_sources})
target_include_directories(sinew_media SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(sinew_media PUBLIC sinew_stage)
if(STB_LIBRARY)
  target_link_libraries(sinew_media PRIVATE ${STB_LIBRARY})
else() # Some distributions ship only the headers.
  set_source_files_properties(media/image.cpp PROPERTIES COMPILE_DEFINITIONS
                                                         "STB_IMAGE_IMPLEMENTATION;STB_IMAGE_WRITE_IMPLEMENTATION")
endif()
sinew_compile_options(sinew_media)

# The demos, and opening a scene by its name.
file(GLOB_RECURSE demo_sources CONFIGURE_DEPENDS demos/*.cpp)
add_library(sinew_demos STATIC ${demo_sources})
target_link_libraries(sinew_demos PUBLIC sinew_stage sinew_models)
sinew_compile_options(sinew_demos)

# The commands that open no window. Only `render` needs graphics, which Node does not have.
if(SINEW_VIEWER AND NOT EMSCRIPTEN)
  set(commands_draw ON)
endif()
file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS commands/*.cpp)
if(NOT commands_draw)
  list(FILTER command_sources EXCLUDE REGEX "/render\\.cpp$")
endif()
add_library(sinew_commands STATIC ${command_sources})
target_link_libraries(sinew_commands PUBLIC sinew_demos sinew_media)
sinew_compile_options(sinew_commands)

add_executable(sinew main.cpp)
set_target_properties(sinew PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(sinew PRIVATE sinew_commands CLI11::CLI11)
target_compile_definitions(sinew PRIVATE SINEW_VERSION="${PROJECT_VERSION}" SINEW_VIEWER=$<BOOL:${commands_draw}>)
sinew_compile_options(sinew)
if(EMSCRIPTEN) # The commands, for Node.
  set(node_support ${PROJECT_SOURCE_DIR}/web/node.js)
  target_link_options(sinew PRIVATE -sNODERAWFS -sENVIRONMENT=node -sEXIT_RUNTIME --pre-js=${node_support})
  set_target_properties(sinew PROPERTIES LINK_DEPENDS ${node_support})
  add_dependencies(sinew sinew_importer)
endif()

if(SINEW_VIEWER)
  add_subdirectory(render)
  add_subdirectory(ui)
endif()
if(commands_draw)
  target_link_libraries(sinew_commands PUBLIC sinew_render)
  target_link_libraries(sinew PRIVATE sinew_ui)
endif()
