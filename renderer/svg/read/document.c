/* Makes a tree of XML, with expat, which decodes the text and expands internal entities. */
#include "document.h"
#include "system.h"

#include "xml_memory.h"

#include <stdio.h>

/* Expat puts the separator between a namespace and a name. */
#define SEPARATOR "\n"
#define SVG_NAMESPACE "http://www.w3.org/2000/svg" SEPARATOR
#define XLINK_NAMESPACE "http://www.w3.org/1999/xlink" SEPARATOR
#define XML_NAMESPACE "http://www.w3.org/XML/1998/namespace" SEPARATOR

static const struct {
    const char *name;
    svg_tag tag;
} TAGS[] = {
    {"path", SVG_PATH},
    {"g", SVG_G},
    {"rect", SVG_RECT},
    {"use", SVG_USE},
    {"circle", SVG_CIRCLE},
    {"stop", SVG_STOP},
    {"ellipse", SVG_ELLIPSE},
    {"line", SVG_LINE},
    {"polyline", SVG_POLYLINE},
    {"polygon", SVG_POLYGON},
    {"text", SVG_TEXT},
    {"tspan", SVG_TSPAN},
    {"image", SVG_IMAGE},
    {"a", SVG_A},
    {"switch", SVG_SWITCH},
    {"svg", SVG_SVG},
    {"symbol", SVG_SYMBOL},
    {"clipPath", SVG_CLIP_PATH},
    {"mask", SVG_MASK},
    {"marker", SVG_MARKER},
    {"pattern", SVG_PATTERN},
    {"linearGradient", SVG_LINEAR_GRADIENT},
    {"radialGradient", SVG_RADIAL_GRADIENT},
    {"filter", SVG_FILTER},
    {"style", SVG_STYLE},
    {"defs", SVG_SILENT},
    {"title", SVG_SILENT},
    {"desc", SVG_SILENT},
    {"metadata", SVG_SILENT},
    {"view", SVG_SILENT},
    {"cursor", SVG_SILENT},
    {"color-profile", SVG_SILENT},
};

/* Text costs far more to lay out and to keep than attributes do, so it counts as more bytes. */
enum { BYTES_PER_TEXT = 8 * SVG_BYTES_PER_COPY, BYTES_PER_CHARACTER = 16 };

typedef struct tree_builder {
    svg_loader *loader;
    svg_document *document;
    XML_Parser parser;
    svg_element *open, *closed; /* The innermost open element, and its last child so far. */
    size_t depth, text_depth;
    size_t bytes_left; /* That the tree may still take. */
    bool no_namespace; /* The root has none, so elements with none are taken to be SVG's. */
    const char *wrong_root;
    const char *plain_start,
        *counted; /* Of a file whose lines all end in the byte 10; and the place of `line` in it. */
    uint32_t line;
    FSKI_ARRAY(char) characters;
} tree_builder;

static uint32_t line_of(const tree_builder *self) {
    return self->document->image_line ? self->document->image_line : (uint32_t)XML_GetCurrentLineNumber(self->parser);
}

/* Expat would decode every character again to count the lines, where memchr() is enough for most files. */
static uint32_t line_of_element(tree_builder *self) {
    if (!self->plain_start) return line_of(self);
    const char *here = self->plain_start + XML_GetCurrentByteIndex(self->parser);
    for (const char *at = self->counted; at < here && (at = memchr(at, '\n', (size_t)(here - at))); at++) self->line++;
    if (here > self->counted) self->counted = here;
    return self->line;
}

static const char *after(const char *name, const char *prefix) {
    return strncmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : NULL;
}

/* Expat limits what entities add, but not what default attributes do. */
static char *keep(tree_builder *self, svg_span text) {
    if (text.length > self->bytes_left) fski_svg_refuse(self->loader, SVG_LIMIT_ENTITY_BYTES, line_of(self));
    else self->bytes_left -= text.length;
    return fski_svg_copy_text(self->loader, text);
}

static void keep_characters(tree_builder *self) {
    if (!self->characters.count) return;
    char *text = keep(self, (svg_span){self->characters.items, self->characters.count});
    *(self->closed ? &self->closed->tail : &self->open->text) = text;
    self->open->bytes += BYTES_PER_TEXT + BYTES_PER_CHARACTER * self->characters.count;
    self->characters.count = 0;
}

static void name_element(tree_builder *self, svg_element *element, const char *name) {
    const char *separator = strrchr(name, SEPARATOR[0]), *local = separator ? separator + 1 : name;
    if (!element->parent) self->no_namespace = !separator;
    bool ours = separator ? after(name, SVG_NAMESPACE) != NULL : self->no_namespace;
    element->tag = ours ? SVG_UNKNOWN : SVG_SILENT;
    for (size_t i = 0; ours && i < SVG_COUNT(TAGS); i++) {
        if (local[0] != TAGS[i].name[0] || strcmp(local, TAGS[i].name) != 0) continue;
        element->tag = TAGS[i].tag;
        element->name = TAGS[i].name;
        return;
    }
    element->name = keep(self, svg_span_of(local));
}

/* The name under which an attribute is kept, or NULL for one of another namespace. */
static const char *name_attribute(tree_builder *self, const char *name, const char **all) {
    if (!strchr(name, SEPARATOR[0])) return keep(self, svg_span_of(name));
    if (strcmp(name, XML_NAMESPACE "space") == 0) return "xml:space";
    if (strcmp(name, XML_NAMESPACE "lang") == 0) return "lang";
    if (strcmp(name, XLINK_NAMESPACE "href") != 0) return NULL;
    for (; *all; all += 2)
        if (strcmp(*all, "href") == 0) return NULL;
    return "href";
}

static void keep_attributes(tree_builder *self, svg_element *element, const char **pairs) {
    size_t count = 0;
    while (pairs[2 * count]) count++;
    element->attributes = fski_svg_allocate(self->loader, count, sizeof *element->attributes);
    for (size_t i = 0; i < count && element->attributes; i++) {
        const char *name = name_attribute(self, pairs[2 * i], pairs);
        if (!name) continue;
        svg_span value = svg_span_of(pairs[2 * i + 1]);
        svg_attribute attribute = {name, keep(self, value)};
        if (!attribute.value) return;
        element->attributes[element->attribute_count++] = attribute;
        /* An image is decoded once, however often it is drawn. */
        if (element->tag != SVG_IMAGE || strcmp(name, "href") != 0) element->bytes += value.length + 4;
    }
    element->id = fski_svg_attribute(element, "id");
    void **place =
        element->id ? fski_svg_map_place(self->loader, &self->document->ids, svg_span_of(element->id)) : NULL;
    if (place && !*place) *place = element;
}

static bool has_characters(const svg_element *element) { return element->tag == SVG_TEXT || element->tag == SVG_STYLE; }

static bool stop_if_failed(tree_builder *self) {
    if (svg_ok(self->loader) && !self->wrong_root) return false;
    XML_StopParser(self->parser, XML_FALSE);
    return true;
}

static void on_start(void *user, const char *name, const char **attributes) {
    tree_builder *self = user;
    svg_document *document = self->document;
    uint32_t line = line_of_element(self);
    keep_characters(self);
    fski_svg_afford(self->loader, SVG_LIMIT_DEPTH, ++self->depth, line);
    fski_svg_spend(self->loader, SVG_LIMIT_ELEMENTS, 1, line);
    svg_element *element = fski_svg_allocate(self->loader, 1, sizeof *element);
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers. */
    if (element && SVG_PUSH(self->loader, document->elements, element)) {
        *element = (svg_element){.document = document,
                                 .parent = self->open,
                                 .previous = self->closed,
                                 .line = line,
                                 .index = (uint32_t)document->elements.count - 1};
        name_element(self, element, name);
        keep_attributes(self, element, attributes);
        if (self->closed) self->closed->next = element;
        else if (self->open) self->open->first_child = element;
        else if (element->tag != SVG_SVG) self->wrong_root = element->name;
        element->in_resource = svg_is_resource(element->tag) || (self->open && self->open->in_resource);
        self->text_depth += has_characters(element);
        self->open = element;
        self->closed = NULL;
    }
    stop_if_failed(self);
}

static void on_end(void *user, const char *name) {
    (void)name;
    tree_builder *self = user;
    if (stop_if_failed(self)) return;
    keep_characters(self);
    svg_element *element = self->open;
    element->descendant_count = (uint32_t)self->document->elements.count - 1 - element->index;
    if (element->parent) element->parent->bytes += 8; /* Even a child that draws nothing has to be passed over. */
    self->depth--;
    self->text_depth -= has_characters(element);
    self->closed = element;
    self->open = element->parent;
}

static void on_characters(void *user, const char *text, int length) {
    tree_builder *self = user;
    if (!self->text_depth || !length || !SVG_ROOM(self->loader, self->characters, (size_t)length)) return;
    memcpy(self->characters.items + self->characters.count, text, (size_t)length);
    self->characters.count += (size_t)length;
}

/* Some versions of expat recurse once for each level of entities. */
static void on_entity(void *user, const char *name, int is_parameter, const char *value, int length, const char *base,
                      const char *system_id, const char *public_id, const char *notation) {
    (void)name, (void)is_parameter, (void)base, (void)system_id, (void)public_id, (void)notation;
    tree_builder *self = user;
    if (value && memchr(value, '&', (size_t)length))
        fski_svg_spend(self->loader, SVG_LIMIT_NESTING_ENTITIES, 1, line_of(self));
    stop_if_failed(self);
}

static int on_external_entity(XML_Parser parser, const char *context, const char *base, const char *system_id,
                              const char *public_id) {
    (void)context, (void)base, (void)public_id;
    tree_builder *self = XML_GetUserData(parser);
    fski_svg_warn(self->loader, line_of(self), "the external entity \"%.80s\" is not read", system_id);
    return XML_STATUS_OK;
}

static void on_skipped_entity(void *user, const char *name, int is_parameter) {
    tree_builder *self = user;
    if (!is_parameter) fski_svg_warn(self->loader, line_of(self), "the entity &%.80s; is not defined here", name);
}

static void on_instruction(void *user, const char *target, const char *data) {
    (void)data;
    tree_builder *self = user;
    if (strcmp(target, "xml-stylesheet") == 0)
        fski_svg_warn(self->loader, line_of(self), "<?xml-stylesheet?> is not supported");
}

static int on_encoding(void *user, const char *name, XML_Encoding *encoding) {
    (void)user;
    return fski_svg_map_encoding(name, encoding->map) ? XML_STATUS_OK : XML_STATUS_ERROR;
}

static void reject(const tree_builder *self, const char *problem) {
    svg_loader *loader = self->loader;
    if (self->document->image_line) fski_svg_warn(loader, line_of(self), "an image is left out: %s", problem);
    else if (svg_ok(loader))
        loader->result = fsk_host_fail(loader->host, FSK_ERROR_BAD_DATA, "%s:%s", loader->options.name, problem);
}

static void explain_failure(const tree_builder *self) {
    enum XML_Error error = XML_GetErrorCode(self->parser);
    if (error == XML_ERROR_NO_MEMORY) fski_svg_out_of_memory(self->loader);
    if (error == XML_ERROR_AMPLIFICATION_LIMIT_BREACH)
        fski_svg_refuse(self->loader, SVG_LIMIT_ENTITY_BYTES, line_of(self));
    char problem[256];
    int used = snprintf(problem, sizeof problem, "%lu:%lu: ", (unsigned long)XML_GetCurrentLineNumber(self->parser),
                        (unsigned long)XML_GetCurrentColumnNumber(self->parser) + 1);
    char *rest = problem + used;
    size_t room = sizeof problem - (size_t)used;
    if (self->wrong_root) snprintf(rest, room, "the root <%.60s> is not <svg> in SVG's namespace", self->wrong_root);
    else if (error == XML_ERROR_NO_ELEMENTS && self->open)
        snprintf(rest, room, "malformed XML: the file ends inside <%.60s>", self->open->name);
    else snprintf(rest, room, "malformed XML: %s", XML_ErrorString(error));
    reject(self, problem);
}

static bool parse_xml(tree_builder *self, fsk_data xml) {
    if (!fski_svg_spend(self->loader, SVG_LIMIT_BYTES, xml.size, self->document->image_line)) return false;
    XML_Parser parser = self->parser = fski_svg_create_parser(self->loader, SEPARATOR);
    if (!parser) return fski_svg_out_of_memory(self->loader);
    size_t extra = fski_svg_left(self->loader, SVG_LIMIT_ENTITY_BYTES);
    self->bytes_left = 3 * xml.size + extra; /* A byte can become three in UTF-8. */
    XML_SetBillionLaughsAttackProtectionActivationThreshold(parser, xml.size + extra + 1);
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(parser, 1);
    if (xml.size && !self->document->image_line && !memchr(xml.bytes, '\r', xml.size) &&
        !memchr(xml.bytes, 0, xml.size))
        self->plain_start = self->counted = xml.bytes;
    self->line = 1;
    XML_SetUserData(parser, self);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_characters);
    XML_SetEntityDeclHandler(parser, on_entity);
    XML_SetExternalEntityRefHandler(parser, on_external_entity);
    XML_SetSkippedEntityHandler(parser, on_skipped_entity);
    XML_SetProcessingInstructionHandler(parser, on_instruction);
    XML_SetUnknownEncodingHandler(parser, on_encoding, NULL);

    bool parsed = XML_Parse(parser, xml.bytes, (int)xml.size, XML_TRUE) == XML_STATUS_OK;
    if (!parsed) explain_failure(self);
    XML_ParserFree(parser);
    /* What this document added is not there for the next image to add. */
    if (self->bytes_left < extra) fski_svg_spend(self->loader, SVG_LIMIT_ENTITY_BYTES, extra - self->bytes_left, 0);
    return parsed && svg_ok(self->loader);
}

svg_document *fski_svg_parse(svg_loader *loader, fsk_data data, uint32_t image_line) {
    tree_builder self = {.loader = loader, .document = fski_svg_allocate(loader, 1, sizeof *self.document)};
    if (!self.document) return NULL;
    *self.document = (svg_document){.loader = loader, .image_line = image_line};
    if (!fski_svg_is_gzip(data)) return parse_xml(&self, data) ? self.document : NULL;

    fsk_file xml;
    if (!fski_svg_gunzip(loader, data, image_line, &xml)) {
        reject(&self, " the gzip data is damaged or cut short");
        return NULL;
    }
    bool parsed = parse_xml(&self, (fsk_data){xml.bytes, xml.size});
    fsk_host_free(loader->host, xml.bytes);
    return parsed ? self.document : NULL;
}

/* ---- Asking about elements ---- */

const char *fski_svg_attribute(const svg_element *element, const char *name) {
    for (uint32_t i = 0; i < element->attribute_count; i++) {
        const svg_attribute *attribute = &element->attributes[i];
        if (attribute->name[0] == name[0] && strcmp(attribute->name, name) == 0) return attribute->value;
    }
    return NULL;
}

svg_element *fski_svg_follow(const svg_element *from, svg_span url) {
    if (!url.length) return NULL;
    if (url.start[0] == '#') return fski_svg_map_get(&from->document->ids, (svg_span){url.start + 1, url.length - 1});
    fski_svg_unsupported(from, "a reference to an element of another file");
    return NULL;
}

void fski_svg_unsupported(const svg_element *element, const char *what) {
    fski_svg_warn(element->document->loader, element->line, "%s is not supported", what);
}

void fski_svg_unsupported_element(const svg_element *element) {
    fski_svg_warn(element->document->loader, element->line, "<%.60s> is not supported", element->name);
}
