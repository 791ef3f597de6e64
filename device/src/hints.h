/* Hints that keep the path of a draw short. They change no behaviour. */
#ifndef FRISKET_DEVICE_HINTS_H
#define FRISKET_DEVICE_HINTS_H

#ifdef __GNUC__
#define FSKI_COLD __attribute__((cold, noinline))
#define FSKI_NOINLINE __attribute__((noinline))
#define FSKI_INLINE inline __attribute__((always_inline))
#else
#define FSKI_COLD
#define FSKI_NOINLINE
#define FSKI_INLINE inline
#endif

#endif
