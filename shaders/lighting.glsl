// Sky, sun, shadows and tone mapping. Positions are eye-relative, in world axes. Colours are linear until `toDisplay`.

uniform vec3 uToSun;
uniform sampler2DShadow uShadowMap;  // The cascades, side by side.
uniform mat4 uShadowFromEye[2];      // To each cascade's texture coordinates.
uniform vec2 uShadowTexel;           // m, in each cascade
uniform int uCascades;

const vec3 kSunlight = vec3(0.95, 0.85, 0.69);
const vec3 kSkylight = vec3(0.47, 0.53, 0.65);
const vec3 kBounceLight = vec3(0.36, 0.34, 0.34);
const vec3 kHaze = vec3(0.76, 0.82, 0.90);
const vec3 kZenith = vec3(0.13, 0.36, 0.84);
const float kPenumbra = 3.4;  // texels
const vec2 kTaps[16] = vec2[](vec2(0.92, 0.38), vec2(-0.38, 0.92), vec2(-0.92, -0.38), vec2(0.38, -0.92),
                              vec2(0.34, 0.81), vec2(-0.81, 0.34), vec2(-0.34, -0.81), vec2(0.81, -0.34),
                              vec2(0.58, 0.06), vec2(-0.06, 0.58), vec2(-0.58, -0.06), vec2(0.06, -0.58),
                              vec2(0.19, 0.23), vec2(-0.23, 0.19), vec2(-0.19, -0.23), vec2(0.23, -0.19));

vec3 toLinear(vec3 color) { return pow(max(color, 0.0), vec3(2.2)); }

// Tone mapping and gamma: the identity below the knee, and a hue-preserving roll-off above it.
vec3 toDisplay(vec3 color) {
    const float knee = 0.8;
    float peak = max(max(color.r, color.g), max(color.b, knee));
    float rolled = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return pow(max(color, 0.0) * rolled / peak, vec3(1.0 / 2.2));
}

vec3 sky(vec3 direction) {
    float height = max(direction.y, 0.0);
    return mix(kHaze, kZenith, height / (height + 0.22));
}

// 0 at the centre of a cascade, and 1 at its edge.
float distanceFromCenter(vec3 coord) { return 2.0 * max(abs(coord.x - 0.5), abs(coord.y - 0.5)); }

// Percentage-closer filtering: 0 in shadow, 1 in sunlight. `normalOffset` is in shadow-map texels.
float sunVisibility(vec3 position, vec3 normalOffset) {
    vec3 coord = (uShadowFromEye[0] * vec4(position + normalOffset * uShadowTexel.x, 1.0)).xyz;
    float cascade = 0.0;
    if (uCascades > 1 && distanceFromCenter(coord) > 0.98) {
        coord = (uShadowFromEye[1] * vec4(position + normalOffset * uShadowTexel.y, 1.0)).xyz;
        cascade = 1.0;
    }
    if (distanceFromCenter(coord) > 0.99) return 1.0;
    coord = vec3((coord.x + cascade) / 2.0, coord.y, min(coord.z, 0.9999));
    vec2 radius = kPenumbra / vec2(textureSize(uShadowMap, 0));
    // Stops early if the first four taps agree, as they do outside a penumbra.
    float lit = 0.0;
    int taps = 0;
    do {
        lit += textureLod(uShadowMap, coord + vec3(kTaps[taps] * radius, 0.0), 0.0);
        ++taps;
    } while (taps < kTaps.length() && (taps != 4 || (lit > 0.0 && lit < 4.0)));
    return lit / float(taps);
}

vec3 ambientLight(vec3 normal) { return mix(kBounceLight, kSkylight, normal.y * 0.5 + 0.5); }
