#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Counter { uint counter; };
layout(binding = 1, rgba8) uniform writeonly image2D image;
void main() {
    counter += 7u;
    imageStore(image, ivec2(0, 0), vec4(1.0));
}
