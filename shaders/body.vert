// Transforms one instance of a mesh. With SKINNED, the body's particles deform its vertices first.
#include "rotate.glsl"

layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec2 aUv;
layout(location = 3) in vec3 aColor;
// The fields of `Instance` in render/gpu_mesh.hpp.
layout(location = 4) in vec4 aTranslation;  // position, first particle
layout(location = 5) in vec4 aOrientation;
layout(location = 6) in vec4 aScale;  // scale, stretch
layout(location = 7) in vec4 aInstanceColor;  // colour, whether it overrides the material
layout(location = 8) in vec4 aPattern;   // half sizes, pattern

uniform mat4 uClipFromEye;

out vec3 vPosition;
out vec3 vNormal;
out vec3 vLocal;
out vec2 vUv;
out vec3 vColor;
flat out vec4 vOrientation;
flat out vec4 vInstanceColor;
flat out vec4 vPattern;
#ifdef SHADOW
out float vDepth;
#endif

#ifdef SKINNED
layout(location = 9) in uvec4 aFirstParticles;
layout(location = 10) in uvec4 aLastParticles;
layout(location = 11) in vec4 aFirstWeights;
layout(location = 12) in vec4 aLastWeights;

// Three texels a particle: the columns of its deformation gradient in xyz, and its offset in the three w.
uniform sampler2D uDeformation;

mat3x4 deformationOf(uint particle) {
    int first = 3 * (int(aTranslation.w) + int(particle));
    int width = textureSize(uDeformation, 0).x;
    ivec2 at = ivec2(first % width, first / width);
    return mat3x4(texelFetch(uDeformation, at, 0), texelFetch(uDeformation, at + ivec2(1, 0), 0),
                  texelFetch(uDeformation, at + ivec2(2, 0), 0));
}

void skin(inout vec3 position, inout vec3 normal) {
    mat3x4 sum = mat3x4(0.0);
    for (int i = 0; i < 4; ++i) {
        sum += aFirstWeights[i] * deformationOf(aFirstParticles[i]) + aLastWeights[i] * deformationOf(aLastParticles[i]);
    }
    position += vec3(sum[0].w, sum[1].w, sum[2].w);
    mat3 gradient = mat3(sum);
    mat3 cofactor =
        mat3(cross(gradient[1], gradient[2]), cross(gradient[2], gradient[0]), cross(gradient[0], gradient[1]));
    normal = cofactor * normal;
}
#endif

void main() {
    vLocal = aPosition * aScale.xyz + vec3(0.0, clamp(aPosition.y, -1.0, 1.0) * aScale.w, 0.0);
    vec3 position = vLocal;
    vec3 normal = aNormal;  // The shared meshes are only scaled in ways that keep their normals.
#ifdef SKINNED
    skin(position, normal);
#endif
    vPosition = aTranslation.xyz + rotate(aOrientation, position);
    vNormal = rotate(aOrientation, normal);
    vUv = aUv;
    vColor = aColor;
    vOrientation = aOrientation;
    vInstanceColor = aInstanceColor;
    vPattern = aPattern;
    gl_Position = uClipFromEye * vec4(vPosition, 1.0);
#ifdef SHADOW
    // Casters beyond the near and far planes must not be clipped, and WebGL has no depth clamp.
    vDepth = gl_Position.z * 0.5 + 0.5;
    gl_Position.z = 0.0;
#endif
}
