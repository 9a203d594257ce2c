// Rotates a vector by a unit quaternion (x, y, z, w).
vec3 rotate(vec4 quaternion, vec3 v) {
    return v + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v);
}
