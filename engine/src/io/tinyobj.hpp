// tinyobjloader, under a name of our own. A host may have a copy of another version, or with other options, whose
// functions have the same symbols and whose structs differ.
#pragma once

#undef TINYOBJLOADER_USE_DOUBLE
#undef TINYOBJLOADER_USE_MAPBOX_EARCUT

#define tinyobj sinew_tinyobj
#include <tiny_obj_loader.h>
#undef tinyobj

namespace sinew {
namespace tinyobj = sinew_tinyobj;
}
