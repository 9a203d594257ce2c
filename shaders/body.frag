#include "lighting.glsl"
#include "rotate.glsl"

in vec3 vPosition;
in vec3 vNormal;
in vec3 vLocal;
in vec2 vUv;
in vec3 vColor;
flat in vec4 vOrientation;
flat in vec4 vPaint;
flat in vec4 vLook;

// As `Paint` and `Pattern` in the C++.
const int kPaintMaterial = 1, kPaintVertices = 2, kPaintTexture = 3;
const int kPatternBevels = 1, kPatternQuarters = 2, kPatternStripes = 3, kPatternCloth = 4;

uniform int uPaint;
uniform vec3 uMaterialColor;
uniform sampler2D uPaintMap;
uniform vec2 uFloor;  // m: its height, and how far above it light is still shut out
uniform float uOpacity;

out vec4 oColor;

vec3 paint() {
    vec3 own = vPaint.rgb;
    if (uPaint == kPaintMaterial) own = uMaterialColor;
    if (uPaint == kPaintVertices) own = vColor;
    if (uPaint == kPaintTexture) own = texture(uPaintMap, vec2(vUv.x, 1.0 - vUv.y)).rgb;
    return toLinear(mix(own, vPaint.rgb, vPaint.a));
}

// Rounds a box's edges in the shading, so that boxes side by side can be told apart.
void bevel(vec3 pixel, inout vec3 normal, inout vec3 albedo) {
    vec3 halfSize = vLook.xyz;
    float width = 0.11 * min(halfSize.x, min(halfSize.y, halfSize.z));
    vec3 drawn = max(vec3(width), 1.3 * pixel);  // A narrower one would flicker, so it is wider and fainter.
    vec3 gap = halfSize - abs(vLocal);
    vec3 across = vec3(greaterThan(pixel, vec3(1e-3 * max(pixel.x, max(pixel.y, pixel.z)))));
    vec3 edge = clamp(1.0 - gap / drawn, 0.0, 1.0) * sqrt(width / drawn) * across;
    normal = normalize(normal + 0.8 * rotate(vOrientation, sign(vLocal) * edge));
    float nearest = max(edge.x, max(edge.y, edge.z));
    albedo *= 1.0 - 0.4 * nearest * nearest;
}

// Darker at -1 and paler at 1.
vec3 twoTone(vec3 albedo, float tone) { return mix(albedo * 0.8, albedo * 0.8 + 0.2 * sqrt(albedo) + 0.04, 0.5 + 0.5 * tone); }

void main() {
    vec3 pixel = fwidth(vLocal) + 1e-9;
    vec3 toEye = normalize(-vPosition);
    vec3 smoothNormal = normalize(vNormal) * (gl_FrontFacing ? 1.0 : -1.0);
    vec3 normal = smoothNormal;
    vec3 albedo = paint();
    float gloss = 1.0;

    int pattern = int(vLook.w);
    if (pattern == kPatternBevels) bevel(pixel, normal, albedo);
    vec3 side = clamp(vLocal / pixel, -1.0, 1.0);
    if (pattern == kPatternQuarters) albedo = twoTone(albedo, side.x * side.y * side.z);
    if (pattern == kPatternStripes) albedo = twoTone(albedo, 0.6 * side.x * side.z);
    if (pattern == kPatternCloth) {
        gloss = 0.15;
        if (!gl_FrontFacing) albedo = mix(albedo, vec3(0.85), 0.3);
    }

    float facing = dot(normal, uToSun);
    float sun = facing > 0.0 ? facing * sunShare(vPosition, smoothNormal * (kPenumbra + 0.4)) : 0.0;
    float openness = mix(0.72, 1.0, min(abs(vPosition.y - uFloor.x) / uFloor.y, 1.0));
    float headOn = clamp(dot(normal, toEye), 0.0, 1.0);
    vec3 light = (ambientLight(normal) * (0.82 + 0.3 * headOn)) * openness + kSunlight * sun;
    float glint = pow(max(dot(normal, normalize(uToSun + toEye)), 0.0), 70.0) * sun;
    float fresnel = 0.015 + 0.22 * pow(1.0 - headOn, 4.0);
    vec3 color = albedo * light + gloss * (0.32 * glint * kSunlight + fresnel * openness * sky(reflect(-toEye, normal)));
    oColor = vec4(toDisplay(color), mix(uOpacity, min(1.0, 2.2 * uOpacity), pow(1.0 - headOn, 2.0)));
}
