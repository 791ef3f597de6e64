#include "effects/parser.h"

#include "basics.h"

typedef struct parser {
    const fsk_host *host;
    const char *path;
    fski_effect *effect;
    fski_scanner scanner;
    size_t texture_count;
} parser;

/* One `uniform TYPE NAME, NAME;` as far as it has been read. */
typedef struct declaration {
    fsk_transition_parameter blank;                               /* of its type */
    fsk_transition_parameter *waiting[FSK_MAX_EFFECT_PARAMETERS]; /* its new names that have no default yet */
    size_t waiting_count;
    bool last_is_waiting;
} declaration;

static fsk_result refuse(const parser *p, fsk_result result, fski_token at, const char *cause) {
    int line = 1 + fski_count_line_ends(p->effect->text.at, at.begin), length = fski_token_length(at);
    if (at.kind == FSKI_TOKEN_END) return fsk_host_fail(p->host, result, "%s:%d: error: %s", p->path, line, cause);
    int shown = 0;
    while (shown < length && shown < FSK_MAX_EFFECT_NAME && at.begin[shown] >= ' ' && at.begin[shown] <= '~') shown++;
    return fsk_host_fail(p->host, result, "%s:%d: error: '%.*s' : %s", p->path, line, shown, at.begin, cause);
}

static fsk_result add_cut(parser *p, fski_token at, const fsk_transition_parameter *parameter) {
    fski_effect *effect = p->effect;
    if (effect->cut_count == FSKI_MAX_EFFECT_CUTS)
        return refuse(p, FSK_ERROR_LIMIT, at, "an effect can have 256 uniforms and #extension lines, counting repeats");
    effect->cuts[effect->cut_count++] = (fski_effect_cut){at.begin, at.end, parameter};
    return FSK_OK;
}

/* ---- Defaults ---- */

/* Whether what follows a value carries it on, as in 1.0/3.0, 2.0*PI or 0,5, and so is no remark. */
static bool continues_value(fski_scanner rest) {
    fski_token mark = fski_token_next(&rest), next = fski_token_next(&rest);
    if (fski_token_is(mark, "*") || fski_token_is(mark, "/")) return true;
    bool joins = fski_token_is(mark, "+") || fski_token_is(mark, "-") || fski_token_is(mark, ",");
    return joins && next.kind == FSKI_TOKEN_NUMBER;
}

/* Gives the value at `scanner` to the last name that is waiting for one, or with `all` to each. */
static fsk_result read_default(parser *p, declaration *d, fski_scanner *scanner, fski_token at, bool all) {
    fsk_transition_parameter read = d->blank;
    const char *problem = fski_parameter_read(&read, scanner, false);
    if (!problem && continues_value(*scanner))
        problem = "a default is one value with no arithmetic, and a point before its decimals; put a ; before a remark";
    if (problem) return refuse(p, FSK_ERROR_BAD_DATA, at, problem);
    for (; all ? d->waiting_count > 0 : d->last_is_waiting; d->last_is_waiting = false)
        memcpy(d->waiting[--d->waiting_count]->value, read.value, sizeof read.value);
    return FSK_OK;
}

static fsk_result read_comment(parser *p, declaration *d, fski_token comment, bool all) {
    fski_scanner inside = {comment.begin + 2, comment.end};
    if (comment.begin[1] == '*' && inside.end - inside.at >= 2) inside.end -= 2;
    /* A texture's default would be a file's name, and a row of signs is a rule. */
    bool is_default = d->blank.count && fski_token_take(&inside, "=") && !fski_token_take(&inside, "=");
    return is_default ? read_default(p, d, &inside, comment, all) : FSK_OK;
}

/* The next token of a declaration that is not a comment. */
static fsk_result next_part(parser *p, declaration *d, fski_token *token) {
    while ((*token = fski_token_next(&p->scanner)).kind == FSKI_TOKEN_COMMENT)
        FSKI_TRY(read_comment(p, d, *token, false));
    return FSK_OK;
}

/* ---- Declarations ---- */

static fsk_result add_name(parser *p, declaration *d, fski_token name) {
    fski_effect *effect = p->effect;
    d->last_is_waiting = false;
    if (name.kind != FSKI_TOKEN_WORD) return refuse(p, FSK_ERROR_BAD_DATA, name, "a uniform's name is missing");
    if (fski_token_is(name, "progress") || fski_token_is(name, "ratio")) return add_cut(p, name, NULL);
    for (const fsk_transition_parameter *old = effect->parameters; old < effect->parameters + effect->parameter_count;
         old++)
        if (fski_token_is(name, old->name))
            return old->type == d->blank.type
                       ? add_cut(p, name, old)
                       : refuse(p, FSK_ERROR_BAD_DATA, name, "it was declared with another type");

    if (fski_token_length(name) > FSK_MAX_EFFECT_NAME)
        return refuse(p, FSK_ERROR_LIMIT, name, "a parameter's name can have 63 letters");
    p->texture_count += d->blank.kind == FSK_PARAMETER_TEXTURE;
    if (effect->parameter_count == FSK_MAX_EFFECT_PARAMETERS || p->texture_count > FSK_MAX_EFFECT_TEXTURES)
        return refuse(p, FSK_ERROR_LIMIT, name, "an effect can have 64 parameters, of which 8 can be textures");
    fsk_transition_parameter *parameter = &effect->parameters[effect->parameter_count++];
    *parameter = d->blank;
    memcpy(parameter->name, name.begin, (size_t)fski_token_length(name));
    d->waiting[d->waiting_count++] = parameter;
    d->last_is_waiting = true;
    return add_cut(p, name, parameter);
}

static fsk_result read_declaration(parser *p, fski_token keyword) {
    declaration d = {0};
    fski_token token;
    do FSKI_TRY(next_part(p, &d, &token));
    while (fski_token_is(token, "lowp") || fski_token_is(token, "mediump") || fski_token_is(token, "highp"));
    if (!fski_parameter_set_type(&d.blank, token))
        return refuse(p, FSK_ERROR_BAD_DATA, token,
                      "a parameter is a float, an int, a bool, a vector of those, a square matrix or a sampler2D");

    size_t first_cut = p->effect->cut_count;
    do {
        fski_token name;
        FSKI_TRY(next_part(p, &d, &name));
        FSKI_TRY(add_name(p, &d, name));
        FSKI_TRY(next_part(p, &d, &token));
        if (fski_token_is(token, "=")) {
            FSKI_TRY(read_default(p, &d, &p->scanner, name, false));
            FSKI_TRY(next_part(p, &d, &token));
        }
        if (fski_token_is(token, "[")) return refuse(p, FSK_ERROR_BAD_DATA, name, "a parameter cannot be an array");
        if (!fski_token_is(token, ",") && !fski_token_is(token, ";"))
            return refuse(p, FSK_ERROR_BAD_DATA, name, "a ; is missing after this uniform");
    } while (fski_token_is(token, ","));
    for (fski_effect_cut *cut = p->effect->cuts + first_cut; cut < p->effect->cuts + p->effect->cut_count; cut++)
        *cut = (fski_effect_cut){keyword.begin, token.end, cut->parameter};

    while ((token = fski_token_peek(p->scanner)).kind == FSKI_TOKEN_COMMENT && !token.starts_line)
        FSKI_TRY(read_comment(p, &d, fski_token_next(&p->scanner), true));
    return FSK_OK;
}

/* These could only come first, and what they ask for is there anyway. */
static bool is_needless(fski_token directive) {
    fski_scanner inside = {directive.begin + 1, directive.end};
    return fski_token_take(&inside, "version") || fski_token_take(&inside, "extension");
}

fsk_result fski_effect_parse(const fsk_host *host, const char *path, fsk_data bytes, fski_effect *effect) {
    const char *text = bytes.size ? bytes.bytes : "";
    if (bytes.size > FSK_MAX_EFFECT_BYTES)
        return fsk_host_fail(host, FSK_ERROR_LIMIT, "%s: the effect is too large: the limit is %d bytes", path,
                             FSK_MAX_EFFECT_BYTES);
    if (memchr(text, 0, bytes.size))
        return fsk_host_fail(host, FSK_ERROR_BAD_DATA, "%s: this is not GLSL text in UTF-8", path);
    bool marked = bytes.size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0;
    effect->text = (fski_scanner){text + (marked ? 3 : 0), text + bytes.size};
    effect->parameter_count = effect->cut_count = 0;

    parser p = {host, path, effect, effect->text};
    bool has_function = false;
    for (fski_token token; (token = fski_token_next(&p.scanner)).kind != FSKI_TOKEN_END;) {
        if (fski_token_is(token, "uniform")) FSKI_TRY(read_declaration(&p, token));
        if (token.kind == FSKI_TOKEN_DIRECTIVE && is_needless(token)) FSKI_TRY(add_cut(&p, token, NULL));
        has_function |= fski_token_is(token, "transition");
    }
    if (has_function) return FSK_OK;
    return fsk_host_fail(host, FSK_ERROR_BAD_DATA, "%s: error: an effect defines `vec4 transition(vec2 uv)`", path);
}
