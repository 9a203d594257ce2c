# Makes one program from the C++ blocks of the Markdown file PAGE, in their order.
cmake_minimum_required(VERSION 3.22)
project(manual LANGUAGES CXX)

file(READ ${PAGE} rest)
set(code "")
while(rest MATCHES "```cpp\n([^`]*)```(.*)")
  string(APPEND code "${CMAKE_MATCH_1}")
  set(rest "${CMAKE_MATCH_2}")
endwhile()
if(NOT code)
  message(FATAL_ERROR "${PAGE} has no C++")
endif()
file(CONFIGURE OUTPUT manual.cpp @ONLY
     CONTENT "#include <iostream>\n#include <sinew/sinew.hpp>\nint main() {\n@code@}\n")

find_package(sinew 0.1 REQUIRED)
add_executable(manual ${PROJECT_BINARY_DIR}/manual.cpp)
target_link_libraries(manual PRIVATE sinew::sinew)
