#ifndef FRISKET_SVG_XML_MEMORY_H
#define FRISKET_SVG_XML_MEMORY_H

#include "loader.h"

#define XML_DTD /* Declares the calls that limit entities. */
#include <expat.h>

/* A parser of namespaces whose memory is the loader's. It must be freed on this thread, before the next is made. */
XML_Parser fski_svg_create_parser(svg_loader *loader, const char *separator);

#endif
