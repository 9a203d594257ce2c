// Shadow maps need only depth.
void main() {}
