/* Takes the place of text.c in a build without frisket::text. */
#include "build.h"

void fski_svg_build_text(svg_item *item) { fski_svg_unsupported(item->element, "<text>, in a build without text,"); }

void fski_svg_release_fonts(svg_loader *loader) { (void)loader; }
