# Writes OUTPUT, a C++ file that holds every shader in FOLDER, with the files that it includes put in place.
file(GLOB names RELATIVE ${FOLDER} ${FOLDER}/*.vert ${FOLDER}/*.frag)
set(cases "")
foreach(name ${names})
  file(READ ${FOLDER}/${name} text)
  while(text MATCHES "#include \"([^\"]+)\"")
    set(directive "${CMAKE_MATCH_0}")
    file(READ ${FOLDER}/${CMAKE_MATCH_1} included)
    string(REPLACE "${directive}" "${included}" text "${text}")
  endwhile()
  string(APPEND cases "    if (name == \"${name}\") return R\"glsl(${text})glsl\";\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"render/shader_files.hpp\"
std::string_view sinew::viewer::shaderFile(std::string_view name) {
${cases}    return {};
}
")
