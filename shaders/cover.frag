// Marks where bodies are: fully for the selection's outline, or by their nearness to the floor for its shade.

in vec3 vPosition;

uniform vec2 uFloor;  // m: its height, and 1 / how far above it a body still counts

out vec4 oCover;

void main() {
    float nearness = max(1.0 - abs(vPosition.y - uFloor.x) * uFloor.y, 0.0);
    oCover = vec4(nearness * nearness);
}
