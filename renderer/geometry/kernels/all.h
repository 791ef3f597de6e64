/* Every kernel, for a file that has chosen an instruction set. */
#ifndef FRISKET_GEOMETRY_KERNELS_ALL_H
#define FRISKET_GEOMETRY_KERNELS_ALL_H

#include "geometry/kernels/blur.h"
#include "geometry/kernels/chords.h"
#include "geometry/kernels/distances.h"
#include "geometry/kernels/product.h"
#include "geometry/kernels/slab.h"
#include "geometry/kernels/survey.h"

static const fski_kernels KERNELS = {flatten, survey, write_slab, write_field, write_product, blur_band};

#endif
