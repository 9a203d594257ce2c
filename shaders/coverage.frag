// Writes coverage, (1 - height / range)², for the floor's ambient occlusion.
// An infinite range gives the selection mask.

in vec3 vPosition;

uniform vec2 uFloor;  // m: the floor's height, and 1 / range

out vec4 oCoverage;

void main() {
    float nearness = max(1.0 - abs(vPosition.y - uFloor.x) * uFloor.y, 0.0);
    oCoverage = vec4(nearness * nearness);
}
