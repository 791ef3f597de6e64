#ifndef FRISKET_GPU_RESULT_H
#define FRISKET_GPU_RESULT_H

#include <frisket/base.h>

/* Returns from the calling function with the result of a call that failed, and has sent its message. */
#define FSKI_TRY(call)                                                                                                 \
    do {                                                                                                               \
        fsk_result tried = (call);                                                                                     \
        if (tried < FSK_OK) return tried;                                                                              \
    } while (0)

#endif
