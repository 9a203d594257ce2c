// Expands debug geometry to screen-space triangles: LINES (9 vertices an instance), POINTS (6) or TRIANGLES (3).
#include "viewer.glsl"

layout(location = 0) in vec3 aFirst;
layout(location = 1) in vec3 aSecond;
layout(location = 2) in vec3 aThird;  // Lines and points: the size in pixels, then whether it is an arrow.
layout(location = 3) in vec4 aColor;

uniform mat4 uClipFromEye;
uniform vec2 uHalfViewport;  // pixels
uniform float uPixelScale;
uniform float uPixelSize;  // In lengths of `toViewer`.
uniform sampler2DShadow uDepth;
uniform float uOccludedOpacity;

flat out vec4 vColor;
out vec3 vDisc;  // pixels: the offset from a point's centre, and its radius

const vec2 kQuad[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));

// The depth bias, in pixel widths. It keeps a mark in front of the surface that it lies on, and behind a thin wall.
const float kBias = 2.0;

vec4 toClip(vec3 position) { return uClipFromEye * vec4(position + toViewer(position) * kBias * uPixelSize, 1.0); }

// Whether the surface is no nearer than this in some pixel about it. Each tap compares four.
bool isVisible(vec4 clip) {
    vec3 window = clip.xyz / clip.w * 0.5 + 0.5;
    vec2 viewport = 2.0 * uHalfViewport;
    float passed = 0.0;
    for (int i = 0; i < 4; ++i) {
        vec2 pixel = clamp(round(window.xy * viewport) + vec2(i & 1, i >> 1) * 2.0 - 1.0, vec2(1.0), viewport - 1.0);
        passed += textureLod(uDepth, vec3(pixel / vec2(textureSize(uDepth, 0)), window.z), 0.0);
    }
    return passed > 0.1;
}

vec4 shifted(vec4 clip, vec2 pixels) { return clip + vec4(pixels / uHalfViewport * clip.w, 0.0, 0.0); }

// Clips one end of a line to the near plane.
vec4 clipToNearPlane(vec4 end, vec4 other) {
    float depth = end.z + end.w;
    return depth < 0.0 ? mix(end, other, depth / (depth - other.z - other.w)) : end;
}

vec4 lineVertex() {
    vec4 first = toClip(aFirst);
    vec4 second = toClip(aSecond);
    if (first.z < -first.w && second.z < -second.w) return vec4(0.0, 0.0, 2.0, 1.0);
    vec4 from = clipToNearPlane(first, second);
    vec4 to = clipToNearPlane(second, first);
    vec2 span = (to.xy / to.w - from.xy / from.w) * uHalfViewport;
    vec2 along = length(span) > 1e-4 ? normalize(span) : vec2(1.0, 0.0);
    vec2 across = vec2(-along.y, along.x);
    float width = aThird.x * uPixelScale;
    float head = aThird.y * min(4.0 * width + 2.0, 0.6 * length(span));
    if (gl_VertexID == 6) return to;
    vec4 neck = head > 0.0 ? mix(to / to.w, from / from.w, head / length(span)) : to;
    if (gl_VertexID > 6) return shifted(neck, head * across * (gl_VertexID == 7 ? 0.42 : -0.42));
    vec2 corner = kQuad[gl_VertexID];
    return shifted(corner.x < 0.0 ? from : neck, across * corner.y * width / 2.0);
}

void main() {
    vColor = aColor;
    vDisc = vec3(0.0);
#if defined(LINES)
    gl_Position = lineVertex();
#elif defined(POINTS)
    float radius = aThird.x * uPixelScale / 2.0;
    vDisc = vec3(kQuad[gl_VertexID] * (radius + 1.0), radius);
    vec4 center = toClip(aFirst);
    if (uOccludedOpacity < 1.0 && !isVisible(center)) vColor.a *= uOccludedOpacity;
    gl_Position = shifted(center, vColor.a > 0.0 ? vDisc.xy : vec2(0.0));
#else
    vec3 normal = cross(aSecond - aFirst, aThird - aFirst);
    float nDotV = abs(dot(normal, normalize(toViewer(aFirst + aSecond + aThird)))) / max(length(normal), 1e-30);
    vColor.rgb *= 0.65 + 0.35 * nDotV;
    gl_Position = toClip(gl_VertexID == 0 ? aFirst : gl_VertexID == 1 ? aSecond : aThird);
#endif
}
