extern "C" bool spinsRightly();

int main() { return spinsRightly() ? 0 : 1; }
