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

#ifdef SKINNED
layout(location = 9) in uvec4 aParticles[2];
layout(location = 11) in vec4 aWeights[2];

// Three texels a particle: the columns of its deformation gradient in xyz, and its offset in the three w.
uniform samplerBuffer uDeformation;

void skin(inout vec3 position, inout vec3 normal) {
    mat3x4 sum = mat3x4(0.0);
    for (int i = 0; i < 8; ++i) {
        int first = 3 * (int(aTranslation.w) + int(aParticles[i / 4][i % 4]));
        for (int column = 0; column < 3; ++column) {
            sum[column] += aWeights[i / 4][i % 4] * texelFetch(uDeformation, first + column);
        }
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
}
