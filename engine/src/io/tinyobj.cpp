// Compiles tinyobjloader's functions, which its header holds.
#define TINYOBJLOADER_IMPLEMENTATION
#include "io/tinyobj.hpp"
