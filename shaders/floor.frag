// The ground slab: a grid that adapts to the zoom, ambient occlusion, and a fade into the sky.
#include "lighting.glsl"
#include "viewer.glsl"

in vec3 vPosition;
in vec3 vNormal;
in vec3 vLocal;
flat in vec4 vInstanceColor;

uniform sampler2D uOcclusion;
uniform mat4 uOcclusionFromEye;  // To clip space.
uniform vec4 uGrid;          // m: the eye's x and z within the grid, and the fine spacing; the fine grid's opacity
uniform vec4 uFade;          // m: the fade's centre (x, z), start radius and end radius
uniform vec4 uSlab;          // m: the drawn patch's centre (x, z) on the slab; 1 / half extents, or 0 for no edge fade
uniform vec2 uGroundLine;    // m: the height of the top face, and the width of the line along its edge

out vec4 oColor;

float gridLines(vec2 coord, vec2 pixel, float spacing) {
    vec2 gap = abs(fract(coord / spacing + 0.5) - 0.5) * spacing / pixel;
    vec2 line = clamp(1.1 - gap, 0.0, 1.0) * clamp(spacing / pixel / 14.0 - 0.2, 0.0, 1.0);
    return max(line.x, line.y);
}

void main() {
    vec2 coord = vPosition.xz + uGrid.xy;
    vec2 pixel = fwidth(vPosition.xz) + 1e-9;
    float top = step(0.5, vNormal.y);
    float grid = max(gridLines(coord, pixel, uGrid.z) * uGrid.w, gridLines(coord, pixel, 10.0 * uGrid.z));
    vec3 albedo = toLinear(vInstanceColor.rgb) * (1.0 - 0.26 * grid * top);

    vec2 occlusionClip = (uOcclusionFromEye * vec4(vPosition, 1.0)).xy;
    float inside = clamp(5.0 * (1.0 - max(abs(occlusionClip.x), abs(occlusionClip.y))), 0.0, 1.0);
    float occlusion = textureLod(uOcclusion, occlusionClip * 0.5 + 0.5, 0.0).r * inside * top;
    float sun = max(dot(vNormal, uToSun), 0.0) * sunVisibility(vPosition, vec3(0.0));
    vec3 color =
        albedo * (ambientLight(vNormal) * (1.0 - 0.8 * occlusion) + kSunlight * sun * (1.0 - 0.45 * occlusion));

    float fade;
    if (isOrthographic()) {
        // The ground fades only with depth. Its near side is a cross-section, which is all that a level view shows.
        fade = top * smoothstep(uFade.z, uFade.w, dot(uFade.xy - vPosition.xz, uProjectionCenter.xz));
        float belowLine = clamp((uGroundLine.x - vPosition.y) / uGroundLine.y - 0.5, 0.0, 1.0);
        if (top == 0.0) color = albedo * mix(0.12, 0.62, belowLine);
    } else {
        vec2 onSlab = abs(vLocal.xz + uSlab.xy) * uSlab.zw;
        fade = max(smoothstep(uFade.z, uFade.w, distance(vPosition.xz, uFade.xy)),
                   smoothstep(0.7, 1.0, max(onSlab.x, onSlab.y)));
    }
    oColor = vec4(toDisplay(mix(color, sky(-normalize(toViewer(vPosition))), fade)), 1.0);
}
