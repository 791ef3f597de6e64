/* The attributes that decide whether an element is drawn. */
#include "document.h"

#define LIST_SEPARATORS "," SVG_SPACES

/* A language matches itself, and any narrower tag: "en" matches "en-GB". */
static bool is_preferred(const char *languages, svg_span tag) {
    for (svg_span language; fski_svg_take_token(&languages, LIST_SEPARATORS, &language);)
        if (language.length <= tag.length && fski_svg_starts_with(tag.start, language) &&
            (language.length == tag.length || tag.start[language.length] == '-'))
            return true;
    return false;
}

static bool has_language(const svg_element *element, const char *tags) {
    for (svg_span tag; fski_svg_take_token(&tags, LIST_SEPARATORS, &tag);)
        if (is_preferred(element->document->loader->options.languages, tag)) return true;
    return false;
}

static bool has_features(const char *features) {
    static const char SUPPORTED[] =
        "SVG SVG-static CoreAttribute Structure BasicStructure ContainerAttribute ConditionalProcessing Image Style "
        "ViewportAttribute Shape Text BasicText PaintAttribute BasicPaintAttribute OpacityAttribute GraphicsAttribute "
        "BasicGraphicsAttribute Marker Gradient Pattern Clip BasicClip Mask Filter BasicFilter XlinkAttribute";
    do {
        if (!fski_svg_take(&features, "http://www.w3.org/TR/SVG11/feature#")) return false;
        if (fski_svg_take_choice(&features, SUPPORTED) < 0) return false;
    } while (!svg_at_end(features));
    return true;
}

bool fski_svg_conditions_hold(const svg_element *element) {
    const char *languages = fski_svg_attribute(element, "systemLanguage");
    const char *features = fski_svg_attribute(element, "requiredFeatures");
    return !fski_svg_attribute(element, "requiredExtensions") && (!languages || has_language(element, languages)) &&
           (!features || has_features(features));
}
