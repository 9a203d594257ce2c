// Shadow maps need only depth.
#include "alpha.glsl"

in float vDepth;

void main() {
    gl_FragDepth = clamp(vDepth, 0.0, 1.0);
#ifdef ALPHA
    materialColor();
#endif
}
