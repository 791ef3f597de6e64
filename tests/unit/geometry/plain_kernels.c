/* The kernels as processors other than x86 get them: from the compiler's operators alone. */
#include "kit.h"

#define FSKI_NO_INTRINSICS
#include "geometry/kernels/all.h"

const fski_kernels *plain_kernels(void) { return &KERNELS; }
