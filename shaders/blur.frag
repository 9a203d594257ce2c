// A Gaussian blur along one axis. Each tap lies between two texels, so linear filtering reads both.

in vec2 vClip;

uniform sampler2D uSource;
uniform vec2 uTexel;

out vec4 oColor;

void main() {
    const float weights[3] = float[](0.29, 0.155, 0.055);
    oColor = vec4(0.0);
    for (int i = 0; i < 3; ++i) {
        vec2 offset = uTexel * (0.67 + 1.9 * float(i));
        vec2 coord = vClip * 0.5 + 0.5;
        oColor += weights[i] * (texture(uSource, coord + offset) + texture(uSource, coord - offset));
    }
}
