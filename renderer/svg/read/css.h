/* Style sheets and selectors. */
#ifndef FRISKET_SVG_CSS_H
#define FRISKET_SVG_CSS_H

#include "document.h"

typedef enum svg_test_kind {
    SVG_TEST_TYPE,
    SVG_TEST_CLASS,
    SVG_TEST_ID,
    SVG_TEST_ATTRIBUTE,
    SVG_TEST_ANY,
    SVG_TEST_FIRST_CHILD,
    SVG_TEST_LAST_CHILD,
    SVG_TEST_ROOT,
    SVG_TEST_NEVER, /* A state that a picture is never in, such as :hover. */
} svg_test_kind;

/* The kinds of test before this one are keys, by which elements can be listed. */
enum { SVG_KEY_KINDS = SVG_TEST_ATTRIBUTE };

/* One simple selector. */
typedef struct svg_test {
    svg_test_kind kind;
    char combinator; /* What comes before it: ' ', '>', '+' or '~'; 0 if it tests the same element as the last. */
    char comparison; /* For an attribute: 0, '=', or what comes before the '='. */
    bool negated;
    const char *name, *value;
} svg_test;

/* A rule has one selector. */
typedef struct svg_rule {
    FSKI_ARRAY(svg_test) tests;
    svg_declarations declarations;
    uint64_t rank; /* Specificity, and then order. */
    uint32_t line;
} svg_rule;

typedef FSKI_ARRAY(svg_rule) svg_rules;

/* ---- css.c. These write into the text, and keep pointers to it. ---- */

void fski_svg_read_sheet(const svg_element *element, char *text, svg_rules *rules);
void fski_svg_read_style_attribute(const svg_element *element, char *text, svg_declarations *declarations);

/* ---- selectors.c ---- */

/* Reads a selector into the rule's tests and rank, and stops at a comma or the end. */
bool fski_svg_take_selector(svg_loader *loader, const char **text, svg_rule *rule);

bool fski_svg_matches(const svg_rule *rule, const svg_element *element);

#endif
