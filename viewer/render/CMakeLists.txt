file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/shader_files.cpp)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/shaders -DOUTPUT=${embedded}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_shaders.cmake
  DEPENDS ${shaders} embed_shaders.cmake
  COMMENT "Embedding the shaders"
  VERBATIM)

set_source_files_properties(${embedded} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB render_sources CONFIGURE_DEPENDS *.cpp ${SINEW_PLATFORM}/*.cpp)
add_library(sinew_render STATIC ${render_sources} ${embedded})
target_include_directories(sinew_render PUBLIC .. ${SINEW_PLATFORM})
target_link_libraries(sinew_render PUBLIC sinew_media)
sinew_compile_options(sinew_render)
if(NOT EMSCRIPTEN)
  add_subdirectory(desktop)
endif()
