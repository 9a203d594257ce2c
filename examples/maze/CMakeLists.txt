cmake_minimum_required(VERSION 3.22)
project(maze LANGUAGES CXX)

find_package(sinew REQUIRED)
add_executable(maze main.cpp)
target_link_libraries(maze PRIVATE sinew::sinew)
