add_library(sinew_models STATIC models.cpp)
target_include_directories(sinew_models PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(sinew_models PUBLIC sinew_core)
sinew_warnings(sinew_models)
