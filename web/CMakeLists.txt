# The viewer as a static site, in the build folder's site/.

add_executable(sinew_web main.cpp)
target_link_libraries(sinew_web PRIVATE sinew_ui embind)
target_compile_options(sinew_web PRIVATE -Oz)
target_link_options(sinew_web PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sEXPORTED_RUNTIME_METHODS=FS,canPauseTask)
set_target_properties(sinew_web PROPERTIES OUTPUT_NAME viewer LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/tasks.js)
sinew_compile_options(sinew_web)

set(site ${PROJECT_BINARY_DIR}/site)
file(GLOB pages CONFIGURE_DEPENDS site/*)
add_custom_command(
  OUTPUT ${site}/index.html
  COMMAND ${CMAKE_COMMAND} -DSITE=${site} -DPROJECT=${PROJECT_SOURCE_DIR} -DLIBRARIES=${SINEW_LIBRARY_SOURCES}
          -DEMSCRIPTEN=${EMSCRIPTEN_ROOT_PATH} -DVIEWER=$<TARGET_FILE_DIR:sinew_web>
          -DIMPORTER=$<TARGET_FILE_DIR:sinew_importer> -P ${CMAKE_CURRENT_SOURCE_DIR}/assemble_site.cmake
  COMMAND ${CMAKE_COMMAND} -E touch ${site}/index.html
  DEPENDS ${pages} assemble_site.cmake sinew_web sinew_importer
  COMMENT "Writing ${site}"
  VERBATIM)
add_custom_target(site ALL DEPENDS ${site}/index.html)
