/* The kernels for every processor that the build is for. */
#include "geometry/kernels/all.h"

const fski_kernels *fski_baseline_kernels(void) { return &KERNELS; }
