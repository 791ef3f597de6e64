/* A document's tree, and the passes that prepare it. */
#ifndef FRISKET_SVG_DOCUMENT_H
#define FRISKET_SVG_DOCUMENT_H

#include "values.h"

#include <frisket/file.h>

/* The order makes ranges, which the functions below test. */
typedef enum svg_tag {
    SVG_PATH,
    SVG_RECT,
    SVG_CIRCLE,
    SVG_ELLIPSE,
    SVG_LINE,
    SVG_POLYLINE,
    SVG_POLYGON,
    SVG_TEXT,
    SVG_USE,
    SVG_IMAGE,
    SVG_G,
    SVG_A,
    SVG_SWITCH,
    SVG_SVG,

    SVG_SYMBOL,
    SVG_CLIP_PATH,
    SVG_MASK,
    SVG_MARKER,
    SVG_PATTERN,
    SVG_LINEAR_GRADIENT,
    SVG_RADIAL_GRADIENT,
    SVG_FILTER,

    SVG_STOP,
    SVG_STYLE,
    SVG_TSPAN,
    SVG_SILENT,  /* Draws nothing where it stands: <defs>, <title>, and the elements of other namespaces. */
    SVG_UNKNOWN, /* Any other, which is reported if it would have been drawn. */
} svg_tag;

static inline bool svg_is_shape(svg_tag tag) { return tag <= SVG_POLYGON; }
static inline bool svg_is_drawn(svg_tag tag) { return tag <= SVG_SVG; }
static inline bool svg_is_resource(svg_tag tag) { return tag >= SVG_SYMBOL && tag <= SVG_FILTER; }
static inline bool svg_is_gradient(svg_tag tag) { return tag == SVG_LINEAR_GRADIENT || tag == SVG_RADIAL_GRADIENT; }

typedef struct svg_attribute {
    const char *name, *value;
} svg_attribute;

typedef struct svg_declaration {
    const struct svg_property *property;
    const char *value;
    bool important;
} svg_declaration;

typedef FSKI_ARRAY(svg_declaration) svg_declarations;

typedef struct svg_element {
    struct svg_document *document;
    struct svg_element *parent, *first_child, *previous, *next;
    const char *name, *id;
    svg_attribute *attributes;
    char *text, *tail; /* In <text> and <style>: the characters before its first child, and those after its end. */
    uint32_t attribute_count, line;
    uint32_t index, descendant_count; /* Its descendants follow it in the document's list. */
    svg_tag tag;
    size_t bytes; /* Of all that is read each time that it is drawn. */

    svg_declarations declarations; /* From the weakest to the strongest. */
    /* Read once, in cascade.c, since asking costs no copy however long the attributes are. */
    bool conditions_hold, clips_by_box;

    /* For references.c. */
    struct svg_element *target; /* What its href names, unless that makes a cycle or is of the wrong kind. */
    uint32_t expanded, height, open;
    bool in_resource;

    /* For building. */
    bool active; /* As a resource, it is being built. */
    const struct svg_style *style;
    struct svg_template *template;
    struct svg_shared *shared;
    const struct svg_picture *picture;
} svg_element;

typedef struct svg_document {
    svg_loader *loader;
    FSKI_ARRAY(svg_element *) elements; /* In the order of the file. The first is the root. */
    svg_map ids, pictures;
    uint32_t image_line; /* For an SVG image, the line of the outermost <image>, at which all of it is reported. */
    svg_units units;     /* The root's. */
} svg_document;

/* ---- document.c ---- */

/* Reads XML, which may be gzipped. If an image's is malformed, that is a warning and the result is NULL. */
svg_document *fski_svg_parse(svg_loader *loader, fsk_data data, uint32_t image_line);

/* An attribute's value, or NULL. xlink:href is called href. */
const char *fski_svg_attribute(const svg_element *element, const char *name);

/* The element that "#id" names in the document of `from`, or NULL. A URL of another file is reported. */
svg_element *fski_svg_follow(const svg_element *from, svg_span url);

/* Reports that `element` has something that is not supported. */
void fski_svg_unsupported(const svg_element *element, const char *what);
void fski_svg_unsupported_element(const svg_element *element);

/* ---- cascade.c, references.c, conditions.c ---- */

bool fski_svg_cascade(svg_document *document);
bool fski_svg_check_references(svg_document *document);

/* Whether systemLanguage, requiredExtensions and requiredFeatures let it be drawn. */
bool fski_svg_conditions_hold(const svg_element *element);

/* ---- sources.c. Files are for fsk_host_free(). Where these set a complaint, the load can go on. ---- */

bool fski_svg_is_gzip(fsk_data data);
bool fski_svg_gunzip(svg_loader *loader, fsk_data data, uint32_t line, fsk_file *file);

/* Reads what an <image> names: a data: URL, or a file within the folder. */
bool fski_svg_fetch(const svg_element *element, const char *url, fsk_file *file);

#endif
