/*
 * Expat's memory, through the host. Its allocator takes no pointer of the caller's, so the loader waits in a
 * thread-local variable for as long as a parser lives. Parsers never overlap, since a tree is whole before it is used.
 */
#include "xml_memory.h"

static _Thread_local svg_loader *parsing;

/* Reports at once, because expat puts some failures down to the document. */
static void *reallocate(void *block, size_t size) {
    size_t capacity = 0;
    if (fsk_host_reserve(parsing->host, &block, &capacity, size ? size : 1, 1)) return block;
    fski_svg_out_of_memory(parsing);
    return NULL;
}

static void *allocate(size_t size) { return reallocate(NULL, size); }

static void release(void *block) { fsk_host_free(parsing->host, block); }

XML_Parser fski_svg_create_parser(svg_loader *loader, const char *separator) {
    static const XML_Memory_Handling_Suite suite = {allocate, reallocate, release};
    parsing = loader;
    return XML_ParserCreate_MM(NULL, &suite, separator);
}
