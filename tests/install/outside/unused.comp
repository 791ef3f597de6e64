// Compiling this shows that the installed frisket_add_shaders() finds its tool.
#version 450
layout(local_size_x = 1) in;
void main() {}
