cmake_minimum_required(VERSION 3.22)
project(drop LANGUAGES CXX)

find_package(sinew REQUIRED)
add_executable(drop main.cpp)
target_link_libraries(drop PRIVATE sinew::sinew)
