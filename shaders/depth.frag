// Shadow maps need only depth.
#include "alpha.glsl"

void main() {
#ifdef ALPHA
    materialColor();
#endif
}
