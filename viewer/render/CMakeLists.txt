find_package(OpenGL REQUIRED COMPONENTS EGL)
find_program(GLAD_PROGRAM glad REQUIRED)

# The OpenGL loader. --reproducible uses the specification that glad ships with, so nothing is fetched.
set(glad_dir ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
  COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${glad_dir} c
  COMMENT "Generating the OpenGL loader"
  VERBATIM)
add_library(sinew_glad STATIC ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h)
target_include_directories(sinew_glad SYSTEM PUBLIC ${glad_dir}/include)

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/shader_files.cpp)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/shaders -DOUTPUT=${embedded}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_shaders.cmake
  DEPENDS ${shaders} embed_shaders.cmake
  COMMENT "Embedding the shaders"
  VERBATIM)

file(GLOB render_sources CONFIGURE_DEPENDS *.cpp)
add_library(sinew_render STATIC ${render_sources} ${embedded})
target_include_directories(sinew_render PUBLIC ..)
target_link_libraries(sinew_render PUBLIC sinew_media sinew_glad PRIVATE OpenGL::EGL)
target_compile_options(sinew_render PRIVATE -ffp-contract=off) # It sorts by distance, as the engine does.
sinew_compile_options(sinew_render)
