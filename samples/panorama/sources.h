/* Where a panorama comes from. */
#ifndef FRISKET_PANORAMA_SOURCES_H
#define FRISKET_PANORAMA_SOURCES_H

#include "sheet.h"

/* Reads the sample's one or six files. One of the wrong shape ends the run. */
sheet read_panorama(const sample *app);

/* Paints a mountain lake at dusk, on the GPU. */
sheet paint_panorama(const sample *app);

#endif
