// The sky gradient, behind everything else.
#include "lighting.glsl"

in vec2 vClip;

uniform mat3 uRayFromClip;

out vec4 oColor;

void main() { oColor = vec4(toDisplay(sky(normalize(uRayFromClip * vec3(vClip, 1.0)))), 1.0); }
