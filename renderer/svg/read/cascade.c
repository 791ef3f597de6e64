/*
 * Gives each element its declarations, from the weakest to the strongest: attributes, rules, and then `style`.
 *
 * A rule is not tried on every element. Elements are listed by type, class and id, and each rule takes the shortest
 * list that must hold its matches: that of a key in its subject, or the descendants of those with an ancestor's key.
 */
#include "css.h"
#include "style.h"

#include <stdlib.h>

enum { STEPS_PER_DECLARATION = 4 };

typedef struct holders {
    FSKI_ARRAY(svg_element *) elements;
    size_t descendant_count;
} holders;

static bool is_key(const svg_test *test) { return (int)test->kind < SVG_KEY_KINDS && !test->negated; }

static void add_holder(const svg_map *keys, svg_span key, svg_element *element) {
    holders *list = fski_svg_map_get(keys, key);
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers. */
    if (list && SVG_PUSH(element->document->loader, list->elements, element))
        list->descendant_count += element->descendant_count;
}

/* Lists the holders of only those keys that some rule has. */
static bool list_holders(svg_document *document, const svg_rules *rules, svg_map keys[SVG_KEY_KINDS]) {
    svg_loader *loader = document->loader;
    for (const svg_rule *rule = rules->items; rule < rules->items + rules->count; rule++) {
        for (const svg_test *test = rule->tests.items; test < rule->tests.items + rule->tests.count; test++) {
            void **place = is_key(test) ? fski_svg_map_place(loader, &keys[test->kind], svg_span_of(test->name)) : NULL;
            if (place && !*place) *place = fski_svg_allocate(loader, 1, sizeof(holders));
        }
    }
    for (size_t i = 0; i < document->elements.count; i++) {
        svg_element *element = document->elements.items[i];
        add_holder(&keys[SVG_TEST_TYPE], svg_span_of(element->name), element);
        if (element->id) add_holder(&keys[SVG_TEST_ID], svg_span_of(element->id), element);
        const char *classes = fski_svg_attribute(element, "class");
        for (svg_span name; classes && fski_svg_take_token(&classes, SVG_SPACES, &name);)
            add_holder(&keys[SVG_TEST_CLASS], name, element);
    }
    return svg_ok(loader);
}

static void try_rule(const svg_rule *rule, svg_element *const *elements, size_t count) {
    const svg_declarations *added = &rule->declarations;
    size_t bytes = 0;
    for (size_t i = 0; count && i < added->count; i++) bytes += strlen(added->items[i].value) + 4;
    for (size_t i = 0; i < count && svg_ok(elements[i]->document->loader); i++) {
        svg_element *element = elements[i];
        svg_loader *loader = element->document->loader;
        if (!fski_svg_matches(rule, element) ||
            !fski_svg_spend(loader, SVG_LIMIT_CSS_STEPS, STEPS_PER_DECLARATION * added->count + bytes / 16,
                            rule->line) ||
            !SVG_ROOM(loader, element->declarations, added->count))
            continue;
        memcpy(element->declarations.items + element->declarations.count, added->items,
               added->count * sizeof *added->items);
        element->declarations.count += added->count;
        element->bytes += bytes;
    }
}

static void apply_rule(svg_document *document, const svg_rule *rule, const svg_map keys[SVG_KEY_KINDS]) {
    const holders *best = NULL;
    size_t fewest = document->elements.count;
    bool best_is_subject = false;
    char on_the_right = 0; /* The combinator after the test's compound. */
    for (size_t i = rule->tests.count; i--;) {
        const svg_test *test = &rule->tests.items[i];
        if (is_key(test) && on_the_right != '+' && on_the_right != '~') {
            const holders *list = fski_svg_map_get(&keys[test->kind], svg_span_of(test->name));
            size_t count = on_the_right ? list->descendant_count : list->elements.count;
            if (count < fewest) {
                best = list;
                fewest = count;
                best_is_subject = !on_the_right;
            }
        }
        if (test->combinator) on_the_right = test->combinator;
    }
    if (!best || best_is_subject) {
        try_rule(rule, best ? best->elements.items : document->elements.items, fewest);
        return;
    }
    for (size_t i = 0, done = 0; fewest && i < best->elements.count; i++) {
        const svg_element *holder = best->elements.items[i];
        if (holder->index < done) continue; /* It is inside the one before. */
        try_rule(rule, document->elements.items + holder->index + 1, holder->descendant_count);
        done = holder->index + 1 + holder->descendant_count;
        fski_svg_spend(document->loader, SVG_LIMIT_CSS_STEPS, 1, rule->line);
    }
}

static int compare_ranks(const void *a, const void *b) {
    uint64_t first = ((const svg_rule *)a)->rank, second = ((const svg_rule *)b)->rank;
    return (first > second) - (first < second);
}

static void add_presentation_attributes(svg_element *element) {
    const char *transform = element->tag == SVG_PATTERN     ? "patternTransform"
                            : svg_is_gradient(element->tag) ? "gradientTransform"
                                                            : NULL;
    for (uint32_t i = 0; i < element->attribute_count; i++) {
        const char *name = element->attributes[i].name;
        if (transform && strcmp(name, "transform") == 0) continue;
        if (transform && strcmp(name, transform) == 0) name = "transform";
        svg_declaration declaration = {fski_svg_find_property(name, false), element->attributes[i].value};
        if (declaration.property) (void)SVG_PUSH(element->document->loader, element->declarations, declaration);
    }
}

bool fski_svg_cascade(svg_document *document) {
    svg_loader *loader = document->loader;
    svg_rules rules = {0};
    for (size_t i = 0; i < document->elements.count; i++) {
        svg_element *element = document->elements.items[i];
        add_presentation_attributes(element);
        element->conditions_hold = fski_svg_conditions_hold(element);
        element->clips_by_box = element->tag == SVG_CLIP_PATH &&
                                fski_svg_choice(fski_svg_attribute(element, "clipPathUnits"), "objectBoundingBox") == 0;
        if (element->tag == SVG_STYLE && element->text) fski_svg_read_sheet(element, element->text, &rules);
        /* These are reported wherever they stand, since they change what is drawn elsewhere. */
        if (element->tag == SVG_UNKNOWN &&
            fski_svg_choice(element->name, "animate animateColor animateMotion animateTransform set script font") >= 0)
            fski_svg_unsupported_element(element);
    }

    svg_map keys[SVG_KEY_KINDS] = {0};
    if (rules.count && list_holders(document, &rules, keys)) {
        qsort(rules.items, rules.count, sizeof *rules.items, compare_ranks);
        for (size_t i = 0; i < rules.count && svg_ok(loader); i++) apply_rule(document, &rules.items[i], keys);
    }

    for (size_t i = 0; i < document->elements.count; i++) {
        svg_element *element = document->elements.items[i];
        const char *style = fski_svg_attribute(element, "style");
        char *text = style ? fski_svg_copy_text(loader, svg_span_of(style)) : NULL;
        if (text) fski_svg_read_style_attribute(element, text, &element->declarations);
    }
    return svg_ok(loader);
}
