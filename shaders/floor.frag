// The ground slab: a grid that suits the zoom, shade under what is near it, and a fade into the haze.
#include "lighting.glsl"

in vec3 vPosition;
in vec3 vNormal;
in vec3 vLocal;
flat in vec4 vPaint;

uniform sampler2D uShade;
uniform mat4 uShadeFromEye;  // To clip space.
uniform vec4 uGrid;          // m: x and z of the eye on it, and the finest spacing; then that grid's strength
uniform vec4 uFade;          // m: x and z of its middle, where it starts, and where it ends
uniform vec4 uSlab;          // m: x and z of the drawn piece's middle on the slab, and 1 / the half sizes that fade

out vec4 oColor;

float gridLines(vec2 place, vec2 pixel, float spacing) {
    vec2 gap = abs(fract(place / spacing + 0.5) - 0.5) * spacing / pixel;
    vec2 line = clamp(1.1 - gap, 0.0, 1.0) * clamp(spacing / pixel / 14.0 - 0.2, 0.0, 1.0);
    return max(line.x, line.y);
}

void main() {
    vec2 place = vPosition.xz + uGrid.xy;
    vec2 pixel = fwidth(vPosition.xz) + 1e-9;
    float top = step(0.5, vNormal.y);
    float grid = max(gridLines(place, pixel, uGrid.z) * uGrid.w, gridLines(place, pixel, 10.0 * uGrid.z));
    vec3 albedo = toLinear(vPaint.rgb) * (1.0 - 0.26 * grid * top);

    vec2 onShade = (uShadeFromEye * vec4(vPosition, 1.0)).xy;
    float inside = clamp(5.0 * (1.0 - max(abs(onShade.x), abs(onShade.y))), 0.0, 1.0);
    float shade = textureLod(uShade, onShade * 0.5 + 0.5, 0.0).r * inside * top;
    float sun = max(dot(vNormal, uToSun), 0.0) * sunShare(vPosition, vec3(0.0));
    vec3 color = albedo * (ambientLight(vNormal) * (1.0 - 0.8 * shade) + kSunlight * sun * (1.0 - 0.45 * shade));

    vec2 onSlab = abs(vLocal.xz + uSlab.xy) * uSlab.zw;
    float fade = max(smoothstep(uFade.z, uFade.w, distance(vPosition.xz, uFade.xy)),
                     smoothstep(0.7, 1.0, max(onSlab.x, onSlab.y)));
    oColor = vec4(toDisplay(mix(color, sky(normalize(vPosition)), fade)), 1.0);
}
