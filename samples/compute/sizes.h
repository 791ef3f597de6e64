/* Shared by the C program and its shaders. */
#define STEPS 48
#define WORKGROUP_SIDE 8
