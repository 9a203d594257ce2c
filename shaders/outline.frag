// Outlines and tints the selection, from a mask of where it is.

uniform sampler2D uMask;
uniform float uWidth;  // pixels

out vec4 oColor;

void main() {
    vec2 texel = 1.0 / vec2(textureSize(uMask, 0));
    float around = 0.0;
    for (int i = 0; i < 8; ++i) {
        float angle = 0.785398 * float(i);
        around += texture(uMask, (gl_FragCoord.xy + uWidth * vec2(cos(angle), sin(angle))) * texel).r;
    }
    float inside = texture(uMask, gl_FragCoord.xy * texel).r;
    oColor = mix(vec4(1.0, 0.5, 0.05, min(around * 0.7, 1.0)), vec4(1.0, 0.9, 0.7, 0.14), inside);
}
