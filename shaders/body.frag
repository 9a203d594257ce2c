// Shades a body: its base colour and pattern, lit by the sun (Blinn-Phong, with shadows) and the sky.
#include "alpha.glsl"
#include "lighting.glsl"
#include "rotate.glsl"
#include "viewer.glsl"

in vec3 vPosition;
in vec3 vNormal;
in vec3 vLocal;
in vec3 vColor;
flat in vec4 vOrientation;
flat in vec4 vPattern;

// The values of `Pattern` in render/gpu_mesh.hpp.
const int kPatternBevels = 1, kPatternQuarters = 2, kPatternStripes = 3, kPatternCloth = 4;

uniform int uHasColor;  // 0 if the material leaves the colour to the instance
uniform int uVertexColors;
uniform int uBlends;  // 0 if its alpha only masks
uniform vec2 uFloor;  // m: the floor's height, and the range of its ambient occlusion
uniform float uOpacity;

out vec4 oColor;

// A broken face is paler than the outside.
vec3 baseColor(vec3 material) {
    if (uVertexColors == 1) material *= vColor;
    vec3 color = mix(material, vInstanceColor.rgb, uHasColor == 1 ? vInstanceColor.a : 1.0);
    return toLinear(uInside == 1 ? mix(color, vec3(0.86, 0.84, 0.8), 0.4) : color);
}

// Shades a box as if its edges were bevelled, so that adjacent boxes can be told apart.
void bevel(vec3 pixel, inout vec3 normal, inout vec3 albedo) {
    vec3 halfSize = vPattern.xyz;
    float width = 0.11 * min(halfSize.x, min(halfSize.y, halfSize.z));
    vec3 drawnWidth = max(vec3(width), 1.3 * pixel);  // At least 1.3 pixels, to avoid aliasing.
    vec3 gap = halfSize - abs(vLocal);
    vec3 across = vec3(greaterThan(pixel, vec3(1e-3 * max(pixel.x, max(pixel.y, pixel.z)))));
    vec3 edge = clamp(1.0 - gap / drawnWidth, 0.0, 1.0) * sqrt(width / drawnWidth) * across;
    normal = normalize(normal + 0.8 * rotate(vOrientation, sign(vLocal) * edge));
    float nearest = max(edge.x, max(edge.y, edge.z));
    albedo *= 1.0 - 0.4 * nearest * nearest;
}

// Darkens the albedo at a `tone` of -1, and lightens it at 1.
vec3 twoTone(vec3 albedo, float tone) {
    return mix(albedo * 0.8, albedo * 0.8 + 0.2 * sqrt(albedo) + 0.04, 0.5 + 0.5 * tone);
}

void main() {
    vec3 pixel = fwidth(vLocal) + 1e-9;
    vec3 toEye = normalize(toViewer(vPosition));
    vec3 smoothNormal = normalize(vNormal) * (gl_FrontFacing ? 1.0 : -1.0);
    vec3 normal = smoothNormal;
    vec4 material = materialColor();
    vec3 albedo = baseColor(material.rgb);
    float gloss = uInside == 1 ? 0.1 : 1.0;

    int pattern = uInside == 1 ? 0 : int(vPattern.w);
    if (pattern == kPatternBevels) bevel(pixel, normal, albedo);
    vec3 side = clamp(vLocal / pixel, -1.0, 1.0);
    if (pattern == kPatternQuarters) albedo = twoTone(albedo, side.x * side.y * side.z);
    if (pattern == kPatternStripes) albedo = twoTone(albedo, 0.6 * side.x * side.z);
    if (pattern == kPatternCloth) {
        gloss = 0.15;
        if (!gl_FrontFacing) albedo = mix(albedo, vec3(0.85), 0.3);
    }

    float nDotL = dot(normal, uToSun);
    float sun = nDotL > 0.0 ? nDotL * sunVisibility(vPosition, smoothNormal * (kPenumbra + 0.4)) : 0.0;
    float ambientVisibility = mix(0.72, 1.0, min(abs(vPosition.y - uFloor.x) / uFloor.y, 1.0));
    float nDotV = clamp(dot(normal, toEye), 0.0, 1.0);
    vec3 light = (ambientLight(normal) * (0.82 + 0.3 * nDotV)) * ambientVisibility + kSunlight * sun;
    float specular = pow(max(dot(normal, normalize(uToSun + toEye)), 0.0), 70.0) * sun;
    float fresnel = 0.015 + 0.22 * pow(1.0 - nDotV, 4.0);
    vec3 reflection = fresnel * ambientVisibility * sky(reflect(-toEye, normal));
    vec3 color = albedo * light + gloss * (0.32 * specular * kSunlight + reflection);
    float opacity = mix(uOpacity, min(1.0, 2.2 * uOpacity), pow(1.0 - nDotV, 2.0));
    oColor = vec4(toDisplay(color), uBlends == 1 ? opacity * material.a : opacity);
}
