// The direction of the viewer, in either projection.
uniform vec4 uProjectionCenter;  // As `Camera::projectionCenter`.

bool isOrthographic() { return uProjectionCenter.w == 0.0; }

// From an eye-relative position: all the way to the eye or, if orthographic, one unit backward.
vec3 toViewer(vec3 position) { return uProjectionCenter.xyz - uProjectionCenter.w * position; }
