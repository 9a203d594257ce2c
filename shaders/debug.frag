// Unlit colour for debug geometry. With POINTS, an anti-aliased disc.
flat in vec4 vColor;
in vec3 vDisc;

uniform float uOpacity;

out vec4 oColor;

void main() {
    oColor = vec4(vColor.rgb, vColor.a * uOpacity);
#ifdef POINTS
    // A dark rim keeps a point visible on any colour.
    float inside = vDisc.z - length(vDisc.xy);
    oColor.rgb *= mix(0.25, 1.0, clamp(inside - 0.6, 0.0, 1.0));
    oColor.a *= clamp(inside + 0.5, 0.0, 1.0);
#endif
}
