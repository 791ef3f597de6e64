/* Walks a <text>: collapses its white space, and hands out its lists of positions a character at a time. */
#include "text_runs.h"

#include <math.h>

/* What counts against the limit on text besides its bytes: a run becomes a node, and each open list is asked in turn.
 */
enum { BYTES_PER_RUN = 32, LISTS_PER_BYTE = 8 };

/* What is left of the lists of an open element that has any. */
typedef struct lists {
    const svg_item *item;
    svg_units units;
    const char *texts[SVG_RUN_NUMBERS];
    float last_rotation;
    struct lists *outer;
} lists;

typedef struct run_finder {
    svg_loader *loader;
    svg_text_runs runs;
    lists *lists;
    size_t list_count;
    bool after_space; /* A space here would collapse. */
    bool must_break;
} run_finder;

static float take_listed(lists *from, int which) {
    const char **text = &from->texts[which];
    svg_length length;
    if (*text && !fski_svg_take_length(text, &from->units, &length)) *text = NULL;
    if (!*text) return which == SVG_RUN_ROTATE ? from->last_rotation : NAN;
    fski_svg_take(text, ",");
    if (which == SVG_RUN_ROTATE) return from->last_rotation = length.value;
    return fski_svg_resolve(length, from->item->viewport, which % 2 ? SVG_DOWN : SVG_ACROSS);
}

/* Every open list gives up a value, and the innermost wins. Returns whether the character has a place of its own. */
static bool take_numbers(run_finder *self, float given[SVG_RUN_NUMBERS]) {
    bool placed = false;
    for (int i = 0; i < SVG_RUN_NUMBERS; i++) {
        given[i] = NAN;
        for (lists *from = self->lists; from; from = from->outer) {
            float value = take_listed(from, i);
            if (isnan(given[i])) given[i] = value;
        }
        if (i >= SVG_RUN_DX && isnan(given[i])) given[i] = 0;
        placed |= i >= SVG_RUN_DX ? given[i] != 0 : !isnan(given[i]);
    }
    return placed;
}

static void add_characters(run_finder *self, svg_text_span *span, const char *text) {
    const svg_style *style = &span->item.style;
    uint32_t line = span->item.element->line;
    if (text)
        fski_svg_spend(self->loader, SVG_LIMIT_TEXT, strlen(text) * (1 + self->list_count / LISTS_PER_BYTE), line);
    for (; text && *text && svg_ok(self->loader); text++) {
        char byte = (char)(svg_is_space(*text) ? ' ' : *text);
        bool collapses = byte == ' ' && !style->keeps_spaces;
        if (collapses && self->after_space) continue;
        self->after_space = collapses;

        if ((byte & 0xC0) != 0x80) {
            svg_text_run run = {span};
            bool placed = take_numbers(self, run.given);
            bool breaks = placed || self->must_break || self->runs.items[self->runs.count - 1].span != span;
            if (breaks && !(fski_svg_spend(self->loader, SVG_LIMIT_TEXT, BYTES_PER_RUN, line) &&
                            SVG_PUSH(self->loader, self->runs, run)))
                return;
            /* A turned character stands alone, and the space between words is widened between runs. */
            self->must_break = run.given[SVG_RUN_ROTATE] != 0 || (byte == ' ' && style->word_spacing.value != 0);
        }
        svg_text_run *last = &self->runs.items[self->runs.count - 1];
        if (SVG_ROOM(self->loader, last->text, last->text.count ? 2 : 15)) last->text.items[last->text.count++] = byte;
    }
}

static void open_span(svg_text_span *span, const svg_text_span *outer) {
    const svg_style *style = &span->item.style;
    const svg_element *element = span->item.element;
    span->opacity = outer ? outer->opacity * style->own.opacity : 1;
    if (outer) {
        svg_length shift = style->own.baseline_shift;
        span->shift = outer->shift + shift.value * (shift.relative ? style->font.size : 1);
        if (style->own.clip_path || style->own.mask || style->own.filter)
            fski_svg_unsupported(element, "a clip, mask or filter on <tspan>");
    }
    for (int i = 0; i < 3; i++)
        span->decorators[i] = style->own.decoration >> i & 1 ? span : outer ? outer->decorators[i] : NULL;
    if (fski_svg_attribute(element, "textLength")) fski_svg_unsupported(element, "textLength");
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth is limited. */
static void walk(run_finder *self, svg_text_span *span) {
    static const char *const NAMES[SVG_RUN_NUMBERS] = {"x", "y", "dx", "dy", "rotate"};
    svg_element *element = span->item.element;
    lists own = {&span->item, svg_units_of(element, &span->item.style), .last_rotation = NAN, .outer = self->lists};
    for (int i = 0; i < SVG_RUN_NUMBERS; i++)
        if ((own.texts[i] = fski_svg_attribute(element, NAMES[i]))) self->lists = &own;
    self->list_count += self->lists == &own;

    add_characters(self, span, element->text);
    for (svg_element *child = element->first_child; child; child = child->next) {
        if (child->tag == SVG_UNKNOWN) fski_svg_unsupported_element(child);
        bool is_span = (child->tag == SVG_TSPAN || child->tag == SVG_A) && child->conditions_hold;
        svg_text_span *inner = is_span ? fski_svg_allocate(self->loader, 1, sizeof *inner) : NULL;
        if (inner && fski_svg_begin(&inner->item, &span->item, child) && !inner->item.style.own.not_displayed) {
            open_span(inner, span);
            walk(self, inner);
        }
        add_characters(self, span, child->tail);
    }
    self->list_count -= self->lists == &own;
    self->lists = own.outer;
}

svg_text_runs fski_svg_find_runs(const svg_item *text, svg_text_span *span) {
    run_finder self = {text->loader, .after_space = true, .must_break = true};
    *span = (svg_text_span){*text};
    open_span(span, NULL);
    walk(&self, span);
    if (!svg_ok(self.loader)) return (svg_text_runs){0};

    if (self.after_space && self.runs.count) {
        svg_text_run *last = &self.runs.items[self.runs.count - 1];
        last->text.items[--last->text.count] = 0;
        self.runs.count -= !last->text.count;
    }
    return self.runs;
}
