/* What a document may spend. */
#include "loader.h"

static const struct {
    size_t most;
    const char *what;
} LIMITS[SVG_LIMIT_COUNT] = {
    [SVG_LIMIT_BYTES] = {FSK_SVG_MAX_BYTES, "bytes of XML"},
    [SVG_LIMIT_ENTITY_BYTES] = {FSK_SVG_MAX_ENTITY_BYTES, "bytes from entities and default attributes"},
    [SVG_LIMIT_NESTING_ENTITIES] = {FSK_SVG_MAX_NESTING_ENTITIES, "entities that refer to others"},
    [SVG_LIMIT_ELEMENTS] = {FSK_SVG_MAX_ELEMENTS, "elements"},
    [SVG_LIMIT_DEPTH] = {FSK_SVG_MAX_DEPTH, "levels of nested elements and references"},
    [SVG_LIMIT_COPIES] = {FSK_SVG_MAX_COPIES, "elements copied by <use> and other references"},
    [SVG_LIMIT_CSS_STEPS] = {FSK_SVG_MAX_CSS_STEPS, "steps to match the style sheets"},
    [SVG_LIMIT_PIXELS] = {FSK_SVG_MAX_PIXELS, "pixels of images"},
    [SVG_LIMIT_FONTS] = {FSK_SVG_MAX_FONTS, "fonts"},
    [SVG_LIMIT_TEXT] = {FSK_SVG_MAX_TEXT_BYTES, "bytes of text, where each piece counts as 32 more"},
};

bool fski_svg_refuse(svg_loader *loader, svg_limit limit, uint32_t line) {
    return fski_svg_fail(loader, FSK_ERROR_LIMIT, line, "past the limit of %zu %s", LIMITS[limit].most,
                         LIMITS[limit].what);
}

size_t fski_svg_left(const svg_loader *loader, svg_limit limit) { return LIMITS[limit].most - loader->spent[limit]; }

bool fski_svg_afford(svg_loader *loader, svg_limit limit, size_t amount, uint32_t line) {
    return amount <= fski_svg_left(loader, limit) ? svg_ok(loader) : fski_svg_refuse(loader, limit, line);
}

bool fski_svg_spend(svg_loader *loader, svg_limit limit, size_t amount, uint32_t line) {
    if (!fski_svg_afford(loader, limit, amount, line)) return false;
    loader->spent[limit] += amount;
    return true;
}
