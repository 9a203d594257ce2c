add_library(sinew_models STATIC models.cpp modelling.cpp)
target_include_directories(sinew_models PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(sinew_models PUBLIC sinew_core)
sinew_compile_options(sinew_models)

add_executable(sinew_generate_models generate.cpp)
target_link_libraries(sinew_generate_models PRIVATE sinew_models sinew::sinew)
sinew_compile_options(sinew_generate_models)
