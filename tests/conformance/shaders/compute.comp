// The compute programs. Their workgroups are 2x2x1 unless SIDE says otherwise.
#version 450
#ifndef SIDE
#define SIDE 2
#endif
layout(local_size_x = SIDE, local_size_y = SIDE) in;

uint place() {
    uvec3 size = gl_NumWorkGroups * gl_WorkGroupSize;
    return (gl_GlobalInvocationID.z * size.y + gl_GlobalInvocationID.y) * size.x + gl_GlobalInvocationID.x;
}

#if defined(NUMBER) // Each invocation notes where it is, one digit for each axis.
layout(std430, binding = 0) writeonly buffer Results { uint results[]; };
void main() { results[place()] = 1000u + gl_GlobalInvocationID.z * 100u + gl_GlobalInvocationID.y * 10u + gl_GlobalInvocationID.x; }

#elif defined(SCALE)
layout(push_constant) uniform Step { uint add; } draw;
layout(binding = 1) uniform Factor { uint factor; };
layout(std430, binding = 3) readonly buffer Inputs { uint inputs[]; };
layout(std430, binding = 6) writeonly buffer Results { uint results[]; };
void main() { results[place()] = inputs[place()] * factor + draw.add; }

#elif defined(TALLY)
layout(std430, binding = 0) buffer Results { uint invocations; uint spare; uint rest[]; };
void main() {
    atomicAdd(invocations, 1u);
    if (place() == 0u) spare = uint(rest.length());
}

#elif defined(STORE) // STORE is the format, IMAGE the type, VALUE the type of a texel and PLACE that of a position.
layout(push_constant) uniform Paint { vec4 value; } draw;
layout(STORE, binding = 0) uniform writeonly IMAGE canvas;
void main() { imageStore(canvas, PLACE(gl_GlobalInvocationID), VALUE(draw.value)); }

#elif defined(LOAD)
layout(rgba8, binding = 0) uniform readonly image2D stored;
layout(binding = 1) uniform sampler2D sampled;
layout(std430, binding = 2) writeonly buffer Results { uint results[]; };
void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    results[place()] = packUnorm4x8(imageLoad(stored, texel));
    results[place() + 4u] = packUnorm4x8(texelFetch(sampled, texel, 0));
}
#endif
