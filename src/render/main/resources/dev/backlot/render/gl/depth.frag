// A surface of which only the depth is wanted.

void main() {}
